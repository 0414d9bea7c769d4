package dev.quern.session;

import dev.quern.access.LimitedWarehouse;
import dev.quern.access.User;
import dev.quern.account.QueryAccount;
import dev.quern.account.Secrets;
import dev.quern.attach.AttachedTable;
import dev.quern.catalog.Catalog;
import dev.quern.catalog.SystemSchema;
import dev.quern.hadoop.JobListener;
import dev.quern.memory.MemoryAccount;
import dev.quern.operator.Cancellation;
import dev.quern.operator.JobMetrics;
import dev.quern.plan.QueryContext;
import dev.quern.sql.CommandTags;
import dev.quern.sql.FunctionList;
import dev.quern.sql.ParallelHint;
import dev.quern.sql.Prepared;
import dev.quern.sql.Sql;
import dev.quern.sql.SqlScript;
import dev.quern.sql.SqlText;
import dev.quern.sql.Statement;
import dev.quern.statement.CheckResult;
import dev.quern.statement.Checker;
import dev.quern.statement.Dispatcher;
import dev.quern.statement.Execution;
import dev.quern.statement.Exporter;
import dev.quern.statement.JobObserver;
import dev.quern.statement.LoadProgress;
import dev.quern.statement.LoadRequest;
import dev.quern.statement.LoadResult;
import dev.quern.statement.Loader;
import dev.quern.statement.Outcome;
import dev.quern.statement.Reruns;
import dev.quern.statement.ResultSink;
import dev.quern.statement.StatementInputs;
import dev.quern.statement.StatementRunner;
import dev.quern.statement.Upkeep;
import dev.quern.statement.UserChanges;
import dev.quern.table.HeldWarehouse;
import dev.quern.table.TableName;
import dev.quern.table.Warehouse;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import dev.quern.type.QuernException.Position;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * One user's settings and statements. One thread at a time, except for {@link #cancel}. Every failure is a {@link
 * QuernException}, after which the connection can still be used.
 */
public final class Connection implements AutoCloseable {
    private static final AtomicInteger OPENED = new AtomicInteger();

    private final Engine engine;
    private final User loggedIn;
    private final SessionSettings settings;
    private final Transactions transactions;
    private final Courtesy courtesy = new Courtesy();
    private final SessionState state;
    private final int processId = OPENED.updateAndGet(last -> last % Integer.MAX_VALUE + 1);

    /** About the initial settings. The first statement delivers them. */
    private final List<String> notices;

    /** With the rights that were found when the latest statement began. */
    private volatile User acting;

    private volatile @Nullable Cancellation running;
    private long lastQueryId = -1;

    Connection(Engine engine, GlobalSettings global, User user) {
        this.engine = engine;
        this.loggedIn = user;
        this.acting = user;
        this.notices = new ArrayList<>();
        this.settings = new SessionSettings(global, this.notices::add, () -> acting);
        this.transactions = new Transactions(engine, settings, () -> acting);
        this.state = new SessionState(this, engine, settings, transactions);
        transactions.listen(state);
    }

    /** Runs one statement, whose text begins at {@code start} of its script, as errors will say. */
    public Outcome execute(String sql, Position start, ResultHandler handler) {
        return execute(new SqlText(sql, start), handler);
    }

    /** Runs one statement. {@link Prepared#with} gives the text of one that has parameters. */
    public Outcome execute(SqlText text, ResultHandler handler) {
        return cancellable(cancellation -> execute(text, handler, cancellation));
    }

    Outcome execute(SqlText text, ResultHandler handler, Cancellation cancellation) {
        return recorded(text.text(), Outcome::rowCount, handler.jobs(), cancellation, execution -> {
            notices.forEach(handler::notice);
            notices.clear();
            Outcome outcome = untilCommitted(
                    text,
                    execution.hinted(ParallelHint.in(text, handler::notice)),
                    new RepeatableResults(handler, settings::wantsNotices));
            handler.completed(outcome);
            return outcome;
        });
    }

    /**
     * Finds the types of a statement's parameters and result, and runs nothing.
     *
     * @param declared UNKNOWN where the type is to be inferred, and perhaps fewer than the statement has
     */
    public Prepared prepare(SqlText sql, List<DataType> declared) {
        return cancellable(cancellation -> {
            long now = now();
            try {
                return run(
                        now,
                        JobListener.NONE,
                        JobObserver.NONE,
                        cancellation,
                        execution -> Prepared.of(sql, declared, text -> {
                            Descriptions description = new Descriptions();
                            untilCommitted(text, execution, new RepeatableResults(description, () -> false));
                            return description.result();
                        }));
            } catch (QuernException failure) {
                // The statement will never run, so this is its only chance of a row in the log.
                engine.log().begin(loggedIn.name(), sql.text(), now).failed(failure, secrets());
                throw failure;
            }
        });
    }

    public PreparedStatements statements() {
        return state.statements();
    }

    public Portals portals() {
        return state.portals();
    }

    /** Takes the settings that a client sends as it connects, as SET would. RESET goes back to them. */
    public void startWith(Map<String, String> values) {
        state.startWith(values);
    }

    /** Whether the client has asked to hear each {@link Outcome#message}. */
    public boolean wantsOutcomes() {
        return settings.wantsOutcomes();
    }

    /** By name, the settings of which PostgreSQL keeps its client informed. */
    public Map<String, String> reportedSettings() {
        return state.reportedSettings();
    }

    /** What {@code pg_backend_pid()} gives. No other open connection of this process has it. */
    public int processId() {
        return processId;
    }

    public TransactionStatus transactionStatus() {
        return transactions.status();
    }

    /** For an error that no statement of this connection threw. Outside a transaction it does nothing. */
    public void failTransaction() {
        transactions.fail();
    }

    /** Makes one transaction of the statements up to {@link #endImplicit}. Inside a transaction it does nothing. */
    public void beginImplicit() {
        transactions.begin();
    }

    /** Commits an implicit transaction, or rolls it back if it has failed. One that BEGIN has made explicit goes on. */
    public void endImplicit(ResultHandler handler) {
        Function<Execution, Integer> commit = execution -> {
            transactions.commit(execution, handler::notice);
            return 0;
        };
        transactions.endImplicit(changed -> {
            if (changed) {
                recorded("COMMIT", rows -> rows, handler.jobs(), commit);
            } else {
                cancellable(cancellation -> run(now(), JobListener.NONE, JobObserver.NONE, cancellation, commit));
            }
        });
    }

    private Outcome untilCommitted(SqlText sql, Execution execution, RepeatableResults results) {
        try (StatementInputs inputs = new StatementInputs(engine.store(), execution, results)) {
            return transactions.guard(sql, execution, results, () -> withReruns(sql, inputs, execution, results));
        }
    }

    /**
     * After a conflict the statement is bound again, so that it reads what the other write has left. A transaction is for
     * the client to run again.
     */
    private Outcome withReruns(SqlText sql, StatementInputs inputs, Execution execution, RepeatableResults results) {
        boolean inTransaction = transactions.current() != null;
        Reruns reruns = new Reruns();
        while (true) {
            long start = System.nanoTime();
            try (HeldWarehouse warehouse = transactions.hold()) {
                Outcome outcome = runOnce(sql, warehouse, inputs, execution.aside(), results, false);
                if (!inTransaction && !results.hasResult() && outcome.rowCount() > 0) {
                    courtesy.wrote(System.nanoTime() - start);
                }
                return outcome;
            } catch (QuernException failure) {
                if (inTransaction || results.hasResult()) {
                    throw failure;
                }
                reruns.await(failure);
                courtesy.conflicted();
                results.startAgain();
                execution.cancellation().check();
            }
        }
    }

    private Outcome runOnce(
            SqlText sql,
            Warehouse warehouse,
            StatementInputs inputs,
            Execution execution,
            RepeatableResults sink,
            boolean settled) {
        User user = acting;
        StatementView view = new StatementView(state, settings, processId);
        Catalog catalog = new Catalog(
                        warehouse, FunctionList::all, inputs::file, () -> user.read(engine.log()), user, this::allUsers)
                .within(view);
        Statement statement = Sql.bind(sql, catalog, execution.options().context(), statements()::get);
        view.check(statement);
        Outcome outcome =
                sql.parameters().arePlaceholders() ? Descriptions.describe(statement, sql, state, sink) : null;
        if (outcome == null) {
            Statement supplied = inputs.supply(statement);
            outcome = transactions.run(
                    supplied,
                    settled,
                    execution,
                    sink,
                    () -> runBound(supplied, LimitedWarehouse.of(warehouse, user), execution, sink));
        }
        if (outcome == null) {
            sink.startAgain();
            return runOnce(sql, warehouse, inputs, execution, sink, true);
        }
        view.finish(outcome.rowCount());
        return outcome.tag().isEmpty() ? outcome.tagged(CommandTags.of(statement, sql, outcome.rowCount())) : outcome;
    }

    private Outcome runBound(Statement statement, Warehouse warehouse, Execution execution, ResultSink sink) {
        if (statement instanceof Statement.Session session) {
            return state.run(session.command(), execution, sink);
        } else if (statement instanceof Statement.ManageUsers manage) {
            TransactionBlock open = transactions.current();
            return open == null
                    ? new UserChanges(warehouse).run(manage.command(), engine.users(), sink)
                    : open.work().users().add(manage.command(), engine.users(), sink);
        }
        Outcome outcome = statement instanceof Statement.Copy copy
                ? new Exporter(engine.store(), execution, sink).run(copy)
                : settings.run(statement, sink);
        return outcome != null
                ? outcome
                : new StatementRunner(warehouse, execution, settings.current().fastScan(), sink).run(statement);
    }

    public Outcome execute(String sql, ResultHandler handler) {
        return execute(sql, new Position(1, 1), handler);
    }

    /** Runs the statements of a script in turn, and stops at the first that fails. */
    public List<Outcome> executeScript(String script, ResultHandler handler) {
        List<Outcome> outcomes = new ArrayList<>();
        for (SqlText statement : SqlScript.split(script).statements()) {
            outcomes.add(execute(statement.text(), statement.start(), handler));
        }
        return outcomes;
    }

    /** Loads rows into a table in one commit, under this connection's settings. */
    public LoadResult load(LoadRequest request, LoadProgress progress) {
        return load(request, progress, JobListener.NONE);
    }

    /** As the other, with a listener for the load's jobs on YARN. */
    public LoadResult load(LoadRequest request, LoadProgress progress, JobListener jobs) {
        return recorded(CommandText.of(request), LoadResult::rows, jobs, execution -> {
            acting.checkAdmin("load the server's files or other databases");
            transactions.refuseInside("a load");
            try (HeldWarehouse warehouse = engine.warehouse().hold()) {
                return new Loader(warehouse, engine.store(), execution).load(request, progress);
            }
        });
    }

    /** Makes a read-only table of the Parquet files or the Iceberg table at a path. */
    public AttachedTable attach(TableName name, String path) {
        return recorded(CommandText.attach(name, path), table -> 0, JobListener.NONE, execution -> {
            acting.checkAdmin("attach files");
            transactions.refuseInside("attach");
            SystemSchema.refuseChange(name.schema(), engine.warehouse());
            return engine.attached().attach(engine.warehouse(), name, path);
        });
    }

    /** Verifies a table. What is damaged is in the result, and is no failure. */
    public CheckResult check(TableName name, Checker.Reach reach) {
        return recorded(CommandText.check(name), result -> 0, JobListener.NONE, execution -> {
            acting.checkAdmin("check a table's files");
            try (HeldWarehouse warehouse = engine.warehouse().hold()) {
                return new Checker(warehouse, engine.store(), execution).check(name, reach);
            }
        });
    }

    /** With the role and grants of this moment. Fails with LOGIN_FAILED once the user has been dropped. */
    public User user() {
        return loggedIn.isOwner() ? loggedIn : engine.users().current(loggedIn);
    }

    private List<User> allUsers() {
        TransactionBlock open = transactions.current();
        return open == null ? engine.users().all() : open.work().users().all(engine.users());
    }

    /** For a server's background thread: {@link Upkeep#compactDue}, on that thread alone. */
    public long compactDue(TableName name, boolean quiet) {
        return recorded(CommandText.compactDue(name), rows -> rows, JobListener.NONE, execution -> {
            acting.checkWrite(name.schema());
            try (HeldWarehouse warehouse = engine.warehouse().hold()) {
                Execution serial = execution.hinted(new ParallelHint(ParallelHint.Kind.DEGREE, 1));
                return Upkeep.compactDue(warehouse, serial, name, quiet);
            }
        });
    }

    /** Stops the running statement or load, if there is one. Any thread may call it. */
    public void cancel() {
        Cancellation statement = running;
        if (statement != null) {
            statement.cancel();
        }
    }

    /** The zone in which TIMESTAMPTZ values are shown. */
    public ZoneId timeZone() {
        return settings.current().get(Settings.TIMEZONE);
    }

    /** The names of all schemas, tables, views and columns, each once and in order, for completion. */
    public List<String> names() {
        return cancellable(cancellation -> run(now(), JobListener.NONE, JobObserver.NONE, cancellation, execution -> {
            Warehouse warehouse = LimitedWarehouse.of(engine.warehouse(), acting);
            Set<String> names = new TreeSet<>();
            for (String schema : warehouse.schemas()) {
                names.add(schema);
                for (TableName view : warehouse.views(schema)) {
                    names.add(view.table());
                    warehouse.findView(view).ifPresent(found -> names.addAll(found.columns()));
                }
                for (TableName table : warehouse.tables(schema)) {
                    execution.cancellation().check();
                    names.add(table.table());
                    warehouse
                            .findTable(table)
                            .filter(found -> !(found instanceof AttachedTable files
                                    && files.problem().isPresent()))
                            .ifPresent(found -> found.snapshot().fields().forEach(field -> names.add(field.name())));
                }
            }
            return List.copyOf(names);
        }));
    }

    @Override
    public void close() {
        cancel();
        portals().closeAll();
        transactions.close();
    }

    /**
     * Runs work that {@link #cancel} and statement_timeout stop, as part of the running statement if there is one. Only
     * here does an error fail the transaction, since one in rows that a cursor never gives is reported to nobody.
     */
    <T> T cancellable(Function<Cancellation, T> work) {
        Cancellation outer = running;
        Cancellation cancellation =
                outer != null ? outer : new Cancellation(settings.current().get(Settings.STATEMENT_TIMEOUT));
        running = cancellation;
        try {
            return work.apply(cancellation);
        } catch (RuntimeException | Error failure) {
            transactions.fail();
            throw failure;
        } finally {
            running = outer;
        }
    }

    /** Runs work that the query log has a row for. */
    private <T> T recorded(String text, ToLongFunction<T> rows, JobListener jobs, Function<Execution, T> work) {
        return cancellable(cancellation -> recorded(text, rows, jobs, cancellation, work));
    }

    private <T> T recorded(
            String text,
            ToLongFunction<T> rows,
            JobListener jobs,
            Cancellation cancellation,
            Function<Execution, T> work) {
        long now = now();
        QueryAccount account = engine.log().begin(loggedIn.name(), text, now);
        try {
            T result = run(now, jobs, new Recording(account), cancellation, work);
            account.finished(rows.applyAsLong(result));
            return result;
        } catch (RuntimeException | Error failure) {
            account.failed(QuernException.from(failure), secrets());
            throw failure;
        } finally {
            lastQueryId = account.id();
        }
    }

    private List<String> secrets() {
        return settings.current().hadoopProperties().entrySet().stream()
                .filter(property -> Secrets.mayBeIn(property.getKey() + "=" + property.getValue()))
                .map(Map.Entry::getValue)
                .toList();
    }

    private static long now() {
        return ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());
    }

    private <T> T run(
            long nowMicros,
            JobListener jobs,
            JobObserver observer,
            Cancellation cancellation,
            Function<Execution, T> work) {
        return transactions.attend(() -> withExecution(nowMicros, jobs, observer, cancellation, work));
    }

    private <T> T withExecution(
            long nowMicros,
            JobListener jobs,
            JobObserver observer,
            Cancellation cancellation,
            Function<Execution, T> work) {
        acting = user();
        Settings current = settings.current();
        try (MemoryAccount memory = engine.store().budget().openAccount(current.get(Settings.MEMORY_LIMIT));
                Dispatcher dispatcher = engine.dispatcher(current, jobs, observer)) {
            engine.started(cancellation);
            QueryContext context =
                    new QueryContext(timeZone().getId(), transactions.startMicros(nowMicros), nowMicros, lastQueryId);
            return work.apply(new Execution(
                    dispatcher,
                    current.plannerOptions(context),
                    current.get(Settings.CHUNK_BYTES),
                    current.get(Settings.ZONE_ROWS),
                    current.get(Settings.GC_RETENTION),
                    memory,
                    cancellation,
                    new JobMetrics()));
        } catch (StackOverflowError failure) {
            throw new QuernException(ErrorCode.LIMIT_EXCEEDED, "the statement is nested too deeply", failure);
        } catch (RuntimeException | OutOfMemoryError | LinkageError | AssertionError failure) {
            throw QuernException.from(failure);
        } finally {
            engine.ended(cancellation);
        }
    }
}

package dev.quern.session;

import dev.quern.access.User;
import dev.quern.attach.AttachedTable;
import dev.quern.catalog.Catalog;
import dev.quern.hadoop.JobListener;
import dev.quern.memory.MemoryBudget;
import dev.quern.operator.Cancellation;
import dev.quern.sql.ExpressionTypes;
import dev.quern.sql.ParallelHint;
import dev.quern.sql.Prepared;
import dev.quern.sql.SqlScript;
import dev.quern.sql.SqlText;
import dev.quern.star.Star;
import dev.quern.statement.CheckResult;
import dev.quern.statement.Checker;
import dev.quern.statement.Execution;
import dev.quern.statement.LoadProgress;
import dev.quern.statement.LoadRequest;
import dev.quern.statement.LoadResult;
import dev.quern.statement.Outcome;
import dev.quern.statement.Upkeep;
import dev.quern.table.TableName;
import dev.quern.type.DataType;
import dev.quern.type.QuernException;
import dev.quern.type.QuernException.Position;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * One user's settings and statements. One thread at a time, except for {@link #cancel}. Every failure is a {@link
 * QuernException}, after which the connection can still be used.
 */
public final class Connection implements AutoCloseable {
    private static final AtomicInteger OPENED = new AtomicInteger();

    private final int processId = OPENED.updateAndGet(last -> last % Integer.MAX_VALUE + 1);
    private final ActingUser user;
    private final SessionSettings settings;
    private final Transactions transactions;
    private final Executions executions;
    private final SessionState state;
    private final StatementPipeline pipeline;
    private final TableTools tools;
    private final SnapshotMemo memo;

    /** About the initial settings. The first statement delivers them. */
    private final List<String> notices = new ArrayList<>();

    Connection(Engine engine, GlobalSettings global, User loggedIn) {
        this.user = new ActingUser(engine, loggedIn);
        this.settings = new SessionSettings(global, notices::add, user);
        this.transactions = new Transactions(engine, settings, user);
        this.executions = new Executions(engine, user, settings, transactions);
        this.state = new SessionState(this, engine, settings, transactions);
        this.pipeline = new StatementPipeline(engine, user, settings, transactions, state, processId);
        this.tools = new TableTools(engine, user, transactions, executions, pipeline);
        this.memo = engine.memo();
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
        return executions.recorded(
                text.text(), Outcome::rowCount, handler.jobs(), handler.observer(), cancellation, execution -> {
                    notices.forEach(handler::notice);
                    notices.clear();
                    Outcome outcome = pipeline.run(
                            text,
                            execution.hinted(ParallelHint.in(text, handler::notice)),
                            new RepeatableResults(handler, settings::wantsNotices));
                    handler.completed(outcome);
                    return outcome;
                });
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

    /**
     * Finds the types of a statement's parameters and result, and runs nothing.
     *
     * @param declared UNKNOWN where the type is to be inferred, and perhaps fewer than the statement has
     */
    public Prepared prepare(SqlText sql, List<DataType> declared) {
        return executions.recordedIfFailing(
                sql.text(),
                execution -> Prepared.of(sql, declared, text -> {
                    Descriptions description = new Descriptions();
                    pipeline.run(text, execution, new RepeatableResults(description, () -> false));
                    return description.result();
                }));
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

    /** The result tells whether a setting has changed since this call, as a query can do with {@code set_config}. */
    public BooleanSupplier watchSettings() {
        return settings.watch();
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
                executions.recorded("COMMIT", rows -> rows, handler.jobs(), commit);
            } else {
                executions.unrecorded(commit);
            }
        });
    }

    /** Loads rows into a table in one commit, under this connection's settings. */
    public LoadResult load(LoadRequest request, LoadProgress progress) {
        return load(request, progress, JobListener.NONE);
    }

    /** As the other, with a listener for the load's jobs on YARN. */
    public LoadResult load(LoadRequest request, LoadProgress progress, JobListener jobs) {
        return tools.load(request, progress, jobs);
    }

    /** Makes a read-only table of the Parquet files or the Iceberg table at a path. */
    public AttachedTable attach(TableName name, String path) {
        return tools.attach(name, path);
    }

    /** As {@link #attach}, but an attached table of that name follows this path from now on, and keeps its model. */
    public AttachedTable attachOrReplace(TableName name, String path) {
        return tools.attachOrReplace(name, path);
    }

    /** Verifies a table. What is damaged is in the result, and is no failure. */
    public CheckResult check(TableName name, Checker.Reach reach) {
        return tools.check(name, reach);
    }

    /** With the role and grants of this moment. Fails with LOGIN_FAILED once the user has been dropped. */
    public User user() {
        return user.latest();
    }

    /** For a server's background thread: {@link Upkeep#compactDue}, on that thread alone. */
    public long compactDue(TableName name, boolean quiet) {
        return tools.compactDue(name, quiet);
    }

    /** Stops the running statement or load, if there is one. Any thread may call it. */
    public void cancel() {
        executions.cancel();
    }

    /** The zone in which TIMESTAMPTZ values are shown. */
    public ZoneId timeZone() {
        return settings.current().get(Settings.TIMEZONE);
    }

    /** How many threads may spell a result as text. */
    public int outputThreads() {
        return settings.current().get(Settings.PARALLEL_DEGREE_LIMIT);
    }

    /** The names of all schemas, tables, views and columns, each once and in order, for completion. */
    public List<String> names() {
        return tools.names();
    }

    /** The star of a table or view, as far as this user may read it. It is for this connection's thread alone. */
    public Star star(TableName name) {
        return Star.of(new SessionBinding(executions, pipeline), name);
    }

    /**
     * Runs work whose queries and stars all see each table as the first of them found it. It must change nothing. One
     * {@link #cancel} or statement_timeout stops all of it. It sees no ghost rows, whatever fastscan says.
     */
    public <T> T consistently(Supplier<T> work) {
        return cancellable(cancellation -> transactions.attend(() -> {
            if (transactions.status() != TransactionStatus.IDLE) {
                executions.unrecorded(transactions::settle);
            }
            return pipeline.consistently(work);
        }));
    }

    /** What the engine's connections have found out about snapshots. */
    public SnapshotMemo memo() {
        return memo;
    }

    /** The tables and views that this user may read, by schema. */
    public List<TableName> tables() {
        return executions.unrecorded(execution -> pipeline.withCatalog(Catalog::names));
    }

    /** Reads tables without a query, as the next query would see them. Nothing that is lent outlasts the call. */
    public <T> T read(Function<DirectReads, T> work) {
        return tools.read(work);
    }

    /** Looks at names and types as the next statement would see them. A refusal does not fail a transaction. */
    public <T> T inspect(Function<ExpressionTypes, T> work) {
        return new SessionBinding(executions, pipeline).bind(work);
    }

    /** Room for rows that outlast their statement. What the budget cannot hold goes to this connection's spill folder. */
    public KeptRows roomFor(List<DataType> types, MemoryBudget budget) {
        return new KeptRows(types, settings.current(), budget);
    }

    @Override
    public void close() {
        cancel();
        state.close();
        transactions.close();
    }

    <T> T cancellable(Function<Cancellation, T> work) {
        return executions.cancellable(work);
    }
}

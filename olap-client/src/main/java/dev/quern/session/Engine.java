package dev.quern.session;

import dev.quern.access.User;
import dev.quern.access.Users;
import dev.quern.account.QueryLog;
import dev.quern.account.UserFolder;
import dev.quern.attach.AttachedTables;
import dev.quern.cost.Rates;
import dev.quern.hadoop.HadoopRunner;
import dev.quern.hadoop.JobListener;
import dev.quern.iceberg.IcebergWarehouse;
import dev.quern.local.LocalRunner;
import dev.quern.memory.MemoryBudget;
import dev.quern.operator.Cancellation;
import dev.quern.sql.SqlWording;
import dev.quern.statement.Dispatcher;
import dev.quern.statement.JobObserver;
import dev.quern.statement.Machine;
import dev.quern.table.ChunkStore;
import dev.quern.table.CommittedWarehouse;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A warehouse, and the memory, cache and threads that its connections share. Thread-safe. */
public final class Engine implements AutoCloseable {
    private final GlobalSettings global;
    private final Machine machine;
    private final Clusters clusters;
    private final ChunkStore store;
    private final AttachedTables attached;
    private final CommittedWarehouse warehouse;
    private final QueryLog log;
    private final SnapshotMemo memo = new SnapshotMemo();
    private @Nullable Users users;

    private final Set<Cancellation> running = ConcurrentHashMap.newKeySet();
    private final Set<Transactions> transactions = ConcurrentHashMap.newKeySet();
    private final LongAdder begun = new LongAdder();
    private volatile boolean closed;

    private Engine(String location, Settings defaults, Settings overrides, Function<ChunkStore, Machine> machineOf) {
        Settings settings = defaults.with(overrides);

        this.store = new ChunkStore(
                new MemoryBudget(settings.get(Settings.MEMORY_LIMIT)),
                new HadoopSettings(System.getenv("HADOOP_CONF_DIR"), settings.hadoopProperties()));
        this.machine = machineOf.apply(store);
        this.clusters = new Clusters(store);
        this.attached = new AttachedTables(store);
        this.warehouse = IcebergWarehouse.open(location, store, attached::table);
        this.global = new GlobalSettings(warehouse, defaults, overrides);
        this.log = new QueryLog(
                UserFolder.path().resolve("queries"),
                warehouse.location(),
                settings.get(Settings.QUERY_LOG_SIZE),
                new SqlWording());
    }

    /**
     * Opens a warehouse. Every failure is a {@link QuernException}.
     *
     * @param warehouse a local path or a URI
     * @param settings by name, the values with which every connection starts, whatever SET GLOBAL has stored
     */
    public static Engine open(String warehouse, Map<String, String> settings) {
        return open(warehouse, Map.of(), settings);
    }

    /** As the other, with defaults that yield both to the settings and to what SET GLOBAL has stored. */
    public static Engine open(String warehouse, Map<String, String> defaults, Map<String, String> settings) {
        try {
            return new Engine(
                    warehouse,
                    Settings.parse(defaults),
                    Settings.parse(settings),
                    store -> new Machine(store, new Rates(UserFolder.path().resolve("rates"))));
        } catch (RuntimeException failure) {
            throw QuernException.from(failure);
        }
    }

    /** Another engine, for work that is not the user's. It runs on this one's cores, keeps no log, and saves no rates. */
    public Engine openScratch(Path folder, long memoryBytes) {
        Map<String, String> settings =
                Map.of("query_log_size", "0", "runner", "local", "memory_limit", Long.toString(memoryBytes));
        return new Engine(folder.toString(), Settings.parse(Map.of()), Settings.parse(settings), machine::sharingCores);
    }

    /** The connection starts with the global settings as they are now. Every failure is a {@link QuernException}. */
    public Connection connect() {
        return connect(User.OWNER);
    }

    /** As the other, which is for the warehouse's owner, for a user who has logged in. */
    public Connection connect(User user) {
        return new Connection(this, global, user);
    }

    /**
     * Opens the owner's connections as an engine would that was opened with these settings. Fails if they differ from this
     * one's in what belongs to the whole engine.
     */
    public Supplier<Connection> standIn(Map<String, String> defaults, Map<String, String> settings) {
        GlobalSettings theirs = global.forGuest(Settings.parse(defaults), Settings.parse(settings));
        return () -> new Connection(this, theirs, User.OWNER);
    }

    /** Made at its first use, since a local command seldom needs it. */
    public synchronized Users users() {
        if (users == null) {
            users = new Users(warehouse.location(), store);
        }
        return users;
    }

    /** Cancels what is running, rolls back what is open, stores the query log, and refuses to run more. */
    @Override
    public void close() {
        closed = true;
        running.forEach(Cancellation::cancel);
        transactions.forEach(Transactions::close);
        machine.rates().save();
        log.close();
    }

    public CommittedWarehouse warehouse() {
        return warehouse;
    }

    public Machine machine() {
        return machine;
    }

    /** Those that are queued or paused too. */
    public int openStatements() {
        return running.size();
    }

    public long statementsBegun() {
        return begun.sum();
    }

    public QueryLog log() {
        return log;
    }

    /** Those of the connections that are in one. */
    Set<Transactions> transactions() {
        return transactions;
    }

    SnapshotMemo memo() {
        return memo;
    }

    AttachedTables attached() {
        return attached;
    }

    public ChunkStore store() {
        return store;
    }

    /** For one statement, which closes it. */
    Dispatcher dispatcher(Settings chosen, JobListener jobs, JobObserver observer) {
        return new Dispatcher(
                machine,
                chosen.parallelism(),
                decision -> decision.onHadoop()
                        ? new HadoopRunner(store, chosen.hadoopProperties(), decision.size(), jobs)
                        : new LocalRunner(store),
                threads -> clusters.capacity(chosen.hadoopProperties(), threads),
                observer);
    }

    void started(Cancellation statement) {
        running.add(statement);
        begun.increment();
        if (closed) {
            throw new QuernException(ErrorCode.CANCELLED, "the engine is closed");
        }
    }

    void ended(Cancellation statement) {
        running.remove(statement);
    }
}

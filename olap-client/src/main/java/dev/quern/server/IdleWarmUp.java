package dev.quern.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.quern.output.Units;
import dev.quern.session.Connection;
import dev.quern.session.Engine;
import dev.quern.session.ResultHandler;
import dev.quern.sql.SqlScript;
import dev.quern.type.QuernException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Has the JVM compile the common functions and operators, which otherwise takes a query's first run as long as its work does.
 * That needs many rows and some seconds, so it comes after the {@link WarmUp}, a statement at a time, while no client has one.
 * Close the chores first, which cancels the statement in hand.
 */
final class IdleWarmUp implements AutoCloseable {
    /** Enough for several zones, and for the optimising compiler's thresholds. */
    private static final int ROWS = 300_000;

    /** Each round's settings. The decoders and the serial plans need compiling too. */
    private static final List<String> ROUNDS = List.of(
            "SET parallel_min_time_threshold = 0",
            "SET column_cache = off",
            "SET column_cache = on; SET parallel_min_time_threshold = '1h'",
            "SET parallel_min_time_threshold = 0");

    /** How long the server must have been idle. */
    private static final Duration QUIET = Duration.ofMillis(500);

    /** A server that has been busy for so long is warm from its own work. */
    private static final Duration PATIENCE = Duration.ofMinutes(10);

    private final Engine served;
    private final Chores chores;
    private final Consumer<String> log;
    private final Path parent;
    private final int rows;
    private final Queue<String> statements = new ArrayDeque<>();
    private @Nullable ScratchWarehouse scratch;
    private @Nullable Connection connection;
    private Duration patienceLeft;
    private long statementsSeen;
    private long busyNanos;

    IdleWarmUp(Engine served, Chores chores, Consumer<String> log) {
        this(served, chores, log, ScratchWarehouse.USUAL_PARENT, ROWS, PATIENCE);
    }

    IdleWarmUp(Engine served, Chores chores, Consumer<String> log, Path parent, int rows, Duration patience) {
        this.served = served;
        this.chores = chores;
        this.log = log;
        this.parent = parent;
        this.rows = rows;
        this.patienceLeft = patience;
    }

    void start() {
        // Its memory lies outside the served budget, which clients may fill meanwhile.
        if (Runtime.getRuntime().maxMemory() - served.store().budget().limit() < 2 * ScratchWarehouse.MEMORY_BYTES) {
            log.accept("The idle warm-up is skipped, since the heap has little room beside memory_limit.");
        } else {
            chores.after(QUIET, this::step);
        }
    }

    private synchronized void step() {
        if (chores.isClosed()) {
            return;
        }
        long seenBefore = statementsSeen;
        statementsSeen = served.statementsBegun();
        if (statementsSeen == seenBefore && served.openStatements() == 0) {
            advance();
        } else if (patienceLeft.compareTo(QUIET) >= 0) {
            patienceLeft = patienceLeft.minus(QUIET);
            chores.after(QUIET, this::step);
        } else {
            end("is left unfinished, since the server has been busy.");
        }
    }

    private void advance() {
        long before = System.nanoTime();
        try {
            connection = connection == null ? open() : connection;
            chores.cancellably(connection, own -> own.execute(statements.remove(), ResultHandler.discarding()));
        } catch (IOException | RuntimeException | Error failure) {
            if (!chores.isClosed()) {
                end("failed, so new queries will be slower at first: "
                        + QuernException.from(failure).getMessage());
            }
            return;
        }
        busyNanos += System.nanoTime() - before;
        if (statements.isEmpty()) {
            end("is done, after %s of work.".formatted(Units.time(busyNanos)));
        } else {
            chores.once(this::step);
        }
    }

    private Connection open() throws IOException {
        add(script("warm-up-tables.sql").replace("{rows}", Integer.toString(rows)));
        for (String settings : ROUNDS) {
            add(settings);
            add(script("warm-up-queries.sql"));
        }
        scratch = new ScratchWarehouse(served, parent);
        return scratch.engine.connect();
    }

    private static String script(String name) throws IOException {
        return Resources.toString(Resources.getResource(IdleWarmUp.class, name), UTF_8);
    }

    private void add(String script) {
        SqlScript.split(script).statements().forEach(statement -> statements.add(statement.text()));
    }

    private void end(String outcome) {
        close();
        log.accept("The idle warm-up " + outcome);
    }

    @Override
    public synchronized void close() {
        try (ScratchWarehouse unusedWarehouse = scratch;
                Connection unusedConnection = connection) {
            // The server holds on to this object, and must not hold their memory.
            scratch = null;
            connection = null;
        } catch (IOException | RuntimeException failure) {
            log.accept("cannot delete the warm-up's tables: " + failure.getMessage());
        }
    }
}

package dev.quern.bench.server;

import dev.quern.bench.race.Answer;
import dev.quern.bench.race.Contender;
import dev.quern.bench.race.Options;
import dev.quern.bench.race.Report;
import dev.quern.bench.race.Times;
import dev.quern.bench.workload.Dataset;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.ToDoubleFunction;

/**
 * Readers that come and go, a writer, and a client that vanishes in the middle of its results. Between stretches of that,
 * it measures what the server has kept.
 */
final class Soak {
    static final int SECONDS = 600;

    private static final int STRETCHES = 10;
    private static final int READERS = 4;
    private static final int ROWS_A_COMMIT = 100;

    /** The writer deletes older ones, so the data itself does not grow. */
    private static final int COMMITS_KEPT = 200;

    private final ServerProcess server;
    private final Mix mix;
    private final Options options;
    private final AtomicInteger queries = new AtomicInteger();
    private final AtomicInteger commits = new AtomicInteger();

    private record Sample(int queries, int commits, double megabytes, double threads, double files) {}

    Soak(ServerProcess server, Mix mix, Options options) {
        this.server = server;
        this.mix = mix;
        this.options = options;
    }

    void measure(Report report) throws IOException, SQLException {
        try (Connection connection = server.connect();
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE events (batch INTEGER, n INTEGER, note TEXT)");
        }
        List<Sample> samples = new ArrayList<>();
        for (int i = 0; i < STRETCHES; i++) {
            stretch(Duration.ofSeconds(options.soakSeconds(SECONDS)).dividedBy(STRETCHES));
            samples.add(new Sample(
                    queries.get(),
                    commits.get(),
                    server.liveBytes() / 1e6,
                    server.metric("quern_threads"),
                    server.metric("process_open_fds")));
            options.log("  " + samples.get(i));
        }
        // The slack is for what comes and goes: pooled threads, and chunks that wait for the next sweep.
        flat(report, "live heap, MB", samples, Sample::megabytes, 16);
        flat(report, "threads", samples, Sample::threads, 8);
        flat(report, "open files", samples, Sample::files, 8);
        report.table(
                "The soak, after each tenth of " + options.soakSeconds(SECONDS) + " s",
                List.of("Queries", "Commits", "Live heap, MB", "Threads", "Open files"),
                samples.stream()
                        .map(sample -> List.of(
                                String.valueOf(sample.queries),
                                String.valueOf(sample.commits),
                                Report.format("%.1f", sample.megabytes),
                                Report.format("%.0f", sample.threads),
                                Report.format("%.0f", sample.files)))
                        .toList());
    }

    /** The first stretch fills the cache, and does not count. */
    private static void flat(
            Report report, String what, List<Sample> samples, ToDoubleFunction<Sample> figure, int slack) {
        double early =
                Times.median(samples.subList(1, 4).stream().mapToDouble(figure).toArray());
        double late = Times.median(samples.subList(STRETCHES - 3, STRETCHES).stream()
                .mapToDouble(figure)
                .toArray());
        report.limit(
                "Soak, " + what,
                "early in the soak",
                Report.format("%.0f against %.0f", late, early),
                "at most " + slack + " more",
                late <= early + slack);
    }

    private void stretch(Duration time) throws SQLException {
        try (Crowd crowd = new Crowd()) {
            crowd.add(READERS, number -> read(crowd));
            crowd.add(1, number -> write(crowd));
            crowd.add(1, number -> vanish(crowd));
            LockSupport.parkNanos(time.toNanos());
        }
        try (Connection connection = server.connect()) {
            Answer.expect("Quern", "commits' rows", checkEvents(connection), Math.min(commits.get(), COMMITS_KEPT));
        }
    }

    private void read(Crowd crowd) throws SQLException {
        while (crowd.stays()) {
            try (Connection connection = server.connect()) {
                for (int i = 0; i < mix.size() && crowd.stays(); i++) {
                    mix.run(queries.getAndIncrement(), Contender.jdbc("Quern", Dataset.QUERN, connection));
                    checkEvents(connection);
                }
            }
        }
    }

    /** Fails unless each commit shows whole. Returns how many do. */
    private static long checkEvents(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet totals = statement.executeQuery(
                        "SELECT count(DISTINCT batch), count(DISTINCT note), sum(n) FROM events")) {
            totals.next();
            long batches = totals.getLong(1);
            Answer.expect("Quern", "notes", totals.getLong(2), batches * ROWS_A_COMMIT);
            Answer.expect("Quern", "in all", totals.getLong(3), batches * ROWS_A_COMMIT * (ROWS_A_COMMIT + 1) / 2);
            return batches;
        }
    }

    private void write(Crowd crowd) throws SQLException {
        try (Connection connection = server.connect();
                Statement statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            while (crowd.stays()) {
                int batch = commits.get();
                statement.execute(
                        "INSERT INTO events SELECT %1$d, n, '%1$d.' || n FROM generate_series(1, %2$d) AS s(n)"
                                .formatted(batch, ROWS_A_COMMIT));
                statement.execute("DELETE FROM events WHERE batch = " + (batch - COMMITS_KEPT));
                connection.commit();
                commits.incrementAndGet();
            }
        }
    }

    /** Leaves an uncommitted write and an open portal behind, and no goodbye. */
    private void vanish(Crowd crowd) throws SQLException {
        while (crowd.stays()) {
            Connection connection = server.connect("defaultRowFetchSize=100");
            try {
                connection.setAutoCommit(false);
                connection.createStatement().execute("INSERT INTO events VALUES (-1, 1, 'never committed')");
                connection
                        .createStatement()
                        .executeQuery("SELECT lo_orderkey, lo_shipmode FROM lineorder")
                        .next();
                LockSupport.parkNanos(Duration.ofMillis(250).toNanos());
            } finally {
                connection.abort(Runnable::run);
            }
        }
    }
}

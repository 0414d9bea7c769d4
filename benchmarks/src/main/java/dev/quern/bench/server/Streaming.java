package dev.quern.bench.server;

import dev.quern.bench.race.Answer;
import dev.quern.bench.race.Contender;
import dev.quern.bench.race.Options;
import dev.quern.bench.race.Query;
import dev.quern.bench.race.Report;
import dev.quern.bench.race.Times;
import dev.quern.bench.workload.Dataset;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;

/** A million rows from Quern and from a local PostgreSQL, through the same driver. */
final class Streaming {
    private static final String TITLE = "A million rows";
    private static final String CREATE = """
            CREATE TABLE million (orderkey BIGINT, custkey INTEGER, quantity INTEGER, price DECIMAL(12, 2),
                share DOUBLE PRECISION, shipped DATE, mode TEXT, note TEXT)""";
    private static final String FILL = """
            INSERT INTO million
            SELECT lo_orderkey, lo_custkey, lo_quantity, lo_extendedprice / 100.0, lo_revenue::DOUBLE / lo_ordtotalprice,
                DATE '1992-01-01' + lo_partkey % 2500, lo_shipmode, 'part ' || lo_partkey
            FROM lineorder LIMIT 1000000""";
    private static final List<Query> ALL_ROWS =
            List.of(new Query(TITLE, (schema, variant) -> "SELECT * FROM million", List.of()));

    private record Way(String name, String... properties) {}

    private static final List<Way> WAYS = List.of(
            new Way("as text", "binaryTransfer=false"),
            new Way("as text, 10,000 a fetch", "binaryTransfer=false", "defaultRowFetchSize=10000"),
            new Way("in binary, 10,000 a fetch", "prepareThreshold=-1", "defaultRowFetchSize=10000"));

    private Streaming() {}

    static void measure(ServerProcess server, Options options, Report report) throws IOException, SQLException {
        Optional<Path> installed = LocalPostgres.installed();
        if (installed.isEmpty()) {
            report.limit(TITLE, "PostgreSQL", "not measured: put its initdb on the PATH", "at most 1.0x", false);
            return;
        }
        try (LocalPostgres postgres = new LocalPostgres(installed.get())) {
            String peer = fill(server, postgres);
            for (Way way : WAYS) {
                try (Connection theirs = postgres.connect(way.properties);
                        Connection ours = server.connect(way.properties)) {
                    List<Times> times = options.race(ALL_ROWS, 3, 7).run(reader(peer, theirs), reader("Quern", ours));
                    report.slowdown(
                            TITLE + ", " + way.name,
                            peer,
                            times.get(1).total(),
                            times.get(0).total(),
                            1.0);
                }
            }
        }
    }

    /** Returns the peer's name and version. */
    private static String fill(ServerProcess server, LocalPostgres postgres) throws IOException, SQLException {
        Path csv = postgres.file("million.csv");
        try (Connection ours = server.connect();
                Statement quern = ours.createStatement();
                Connection theirs = postgres.connect();
                Statement peer = theirs.createStatement()) {
            quern.execute(CREATE);
            quern.execute(FILL);
            quern.execute("COPY million TO " + Dataset.literal(csv));
            postgres.share(csv);
            peer.execute(CREATE);
            peer.execute("COPY million FROM " + Dataset.literal(csv) + " (FORMAT csv, HEADER)");
            peer.execute("VACUUM (FREEZE, ANALYZE) million");
            return "PostgreSQL " + theirs.getMetaData().getDatabaseMajorVersion();
        }
    }

    private static Contender reader(String name, Connection connection) throws SQLException {
        // The driver fetches in parts only inside a transaction.
        connection.setAutoCommit(false);
        Contender.Client client =
                Contender.checksum(name, Dataset.QUERN, connection).client();
        return new Contender(name, Dataset.QUERN, sql -> {
            Answer answer = client.run(sql);
            connection.commit();
            return answer;
        });
    }
}

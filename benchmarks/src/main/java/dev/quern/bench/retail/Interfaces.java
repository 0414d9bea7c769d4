package dev.quern.bench.retail;

import dev.quern.bench.cluster.ClusterSuite;
import dev.quern.bench.race.Contender;
import dev.quern.bench.race.Programs;
import dev.quern.bench.race.Query;
import dev.quern.bench.race.Report;
import dev.quern.bench.server.ConsoleClient;
import dev.quern.bench.server.OneShot;
import dev.quern.bench.server.ServerProcess;
import dev.quern.bench.workload.ClusterTables;
import dev.quern.bench.workload.Dataset;
import dev.quern.session.Connection;
import dev.quern.session.Engine;
import dev.quern.web.Json;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** A small query, a large one and a large result, through each way that users reach Quern. All but pgJDBC leave CSV. */
record Interfaces(RetailRig rig) {
    private static final List<Query> QUERIES = RetailRig.queries("small", "large", "rows");

    /** A query of a millisecond is timed on compiled code, as in a process that has been up a while. */
    private static final int SMALL_WARMUP = 100;

    void measure() throws IOException, SQLException {
        try (ServerProcess server = new ServerProcess(rig.warehouse(), rig.options)) {
            jdbc(server);
            http(server);
            if (rig.options.wantsPart("shell")) {
                try (PipedShell shell = new PipedShell(server)) {
                    compareRunning("The shell, on a pipe", inProcess(), quern(Dataset.QUERN, shell::run));
                }
            }
            oneShots(server);
        }
        if (rig.options.wantsPart("hadoop")) {
            jobs();
        }
    }

    private void jdbc(ServerProcess server) throws SQLException {
        if (rig.options.wantsPart("pgjdbc")) {
            try (java.sql.Connection client = server.connect()) {
                compareRunning(
                        "pgJDBC",
                        Contender.checksum("DuckDB's own driver", Dataset.OWN_FORMAT, rig.duckDbConnection()),
                        Contender.checksum("Quern", Dataset.QUERN, client));
            }
        }
    }

    /** As the console does it: a run, and then a download of its result. */
    private void http(ServerProcess server) throws IOException, SQLException {
        ConsoleClient client = server.console();
        String tab = client.post("/api/sql/open", "{}").json().get("connection").asText();
        compareRunning("HTTP", inProcess(), quern(Dataset.QUERN, (sql, file) -> {
            String request = Json.MAPPER.writeValueAsString(Map.of("connection", tab, "sql", sql));
            String result = client.post("/api/sql/run", request)
                    .json()
                    .at("/results/0/id")
                    .asText();
            client.download("/api/sql/export?format=csv&exact=true&result=" + result, file);
        }));
    }

    private void oneShots(ServerProcess server) throws IOException, SQLException {
        String classPath = OneShot.peerClassPath(rig.scratch);
        Contender peer = Delivery.of(
                rig,
                "a Java program on DuckDB's driver",
                "main",
                "csv",
                (sql, file) -> Programs.run(OneShot.peer(classPath, rig.data, Delivery.copy(sql, file))),
                Delivery::everyValue);
        compare("One-shot, with a server", Report.Target.LIMIT, peer, quern(Dataset.QUERN, oneShot(server, "require")));
        compare("One-shot, alone", Report.Target.NONE, peer, quern(Dataset.QUERN, oneShot(server, "off")));
    }

    private static Delivery.Step oneShot(ServerProcess server, String useOfServer) {
        return (sql, file) -> {
            ProcessBuilder command = server.command("sql", "--format=csv", sql).redirectOutput(file.toFile());
            command.environment().put("QUERN_SERVER", useOfServer);
            if (command.start().onExit().join().exitValue() != 0) {
                throw new IOException("quern sql failed on " + sql);
            }
        };
    }

    private void jobs() throws SQLException {
        if (!ClusterSuite.hasCluster(rig.options)) {
            jobs("A Hadoop job, on LocalJobRunner", rig.engine, Dataset.QUERN);
            return;
        }
        try (Engine cluster = Engine.open(rig.options.variable("QUERN_WAREHOUSE"), Map.of())) {
            jobs(
                    "A Hadoop job, on the cluster",
                    cluster,
                    ClusterTables.load(cluster, RetailSuite.STAR, rig.scale, rig.options)
                            .schema());
        }
    }

    private void jobs(String title, Engine engine, String schema) throws SQLException {
        try (Connection jobs = Contender.connect(engine, "runner = hadoop")) {
            compare(
                    title,
                    Report.Target.NONE,
                    inProcess(),
                    quern(schema, (sql, file) -> Contender.ask(jobs, Delivery.copy(sql, file))));
        }
    }

    private Contender inProcess() {
        return Delivery.byDuckDb(rig, "csv", Delivery::everyValue);
    }

    private Contender quern(String schema, Delivery.Step step) {
        return Delivery.of(rig, "Quern", schema, "csv", step, Delivery::everyValue);
    }

    private void compareRunning(String title, Contender peer, Contender quern) throws SQLException {
        if (rig.options.wantsPart(title)) {
            rig.options
                    .race(RetailRig.queries("small"), SMALL_WARMUP, 1)
                    .quiet()
                    .run(peer, quern);
        }
        compare(title, Report.Target.LIMIT, peer, quern);
    }

    private void compare(String title, Report.Target target, Contender peer, Contender quern) throws SQLException {
        if (rig.options.wantsPart(title)) {
            rig.compare(title, target, rig.race(QUERIES), peer, quern);
        }
    }
}

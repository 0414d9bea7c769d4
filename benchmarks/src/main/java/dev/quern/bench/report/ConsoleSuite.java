package dev.quern.bench.report;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Streams;
import dev.quern.bench.race.Answer;
import dev.quern.bench.race.Case;
import dev.quern.bench.race.Contender;
import dev.quern.bench.race.Machine;
import dev.quern.bench.race.Options;
import dev.quern.bench.race.Query;
import dev.quern.bench.race.Report;
import dev.quern.bench.race.Times;
import dev.quern.bench.server.ConsoleClient;
import dev.quern.bench.server.ServerProcess;
import dev.quern.bench.workload.BuiltOnce;
import dev.quern.bench.workload.Dataset;
import dev.quern.bench.workload.FileCopies;
import dev.quern.demo.Scale;
import dev.quern.session.Connection;
import dev.quern.session.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The browser console's API beside JDBC, on one server. */
public final class ConsoleSuite {
    public static final List<Case> CASES = List.of(Case.DRILL, Case.VALUES);

    private static final Scale TARGET_SCALE = new Scale(10);
    private static final double MOST_SLOWDOWN = 1.5;
    private static final int WARMUP = 60;
    private static final int RUNS = 21;
    private static final int SEARCH_WARMUP = 5;
    private static final int LISTED = 100;
    private static final int MOST_LIST_BYTES = 20_000;

    private final Options options;
    private final ConsoleClient console;
    private final Contender jdbc;
    private final Report report = new Report();

    private ConsoleSuite(Options options, ConsoleClient console, Contender jdbc) {
        this.options = options;
        this.console = console;
        this.jdbc = jdbc;
    }

    public static String run(Options options) throws IOException, SQLException {
        Scale scale = options.scale(TARGET_SCALE);
        Dataset data = ReportSuite.data(options, scale);
        try (Engine quern = data.openQuern();
                Connection connection = quern.connect()) {
            ReportSuite.declareModels(connection);
        }
        // A server leaves its user in the warehouse, with a password that the next run would not know.
        Path scratch = Files.createTempDirectory(options.dataFolder(), "console-");
        try {
            FileCopies.ofWarehouse(data.warehouse(), scratch.resolve("warehouse"));
            return serve(scratch.resolve("warehouse"), scale, options);
        } finally {
            BuiltOnce.delete(scratch);
        }
    }

    private static String serve(Path warehouse, Scale scale, Options options) throws IOException, SQLException {
        try (ServerProcess server = new ServerProcess(warehouse, options);
                java.sql.Connection connection = server.connect()) {
            ConsoleSuite suite =
                    new ConsoleSuite(options, server.console(), Contender.jdbc("JDBC", Dataset.QUERN, connection));
            if (options.wants(Case.DRILL)) {
                suite.drillDowns();
            }
            if (options.wants(Case.VALUES)) {
                suite.valueLists();
            }
            return """
                    ## The console, scale %s

                    %s.
                    Times are medians at the client, from the request's text to the last value, with the two ways taking turns.
                    Every answer matched that of a query through JDBC.

                    %s
                    """.formatted(scale, Machine.describe(), suite.report.markdown());
        }
    }

    private void drillDowns() throws SQLException {
        options.log("Case: " + Case.DRILL);
        Map<String, DrillDown> byLabel = new HashMap<>();
        DrillDown.ALL.forEach(drill -> byLabel.put(drill.label(), drill));
        List<Query> queries =
                options.choose(DrillDown.ALL.stream().map(DrillDown::query).toList());
        Contender drilling = new Contender(
                "Console",
                Dataset.QUERN,
                body -> rows(console.post("/api/report/drill", body).json()),
                (query, variant) -> requireNonNull(byLabel.get(query.label())).json(variant));
        List<Times> times = options.race(queries, WARMUP, RUNS).quiet().run(jdbc, drilling);
        report.slowdowns(
                "Drill-downs",
                "the hand-written query through JDBC",
                queries,
                times.get(1),
                times.get(0),
                MOST_SLOWDOWN);
    }

    private static Answer rows(JsonNode answer) {
        return Answer.of(Streams.stream(answer.get("rows"))
                .map(row -> Stream.concat(Stream.of(row.at("/members/0/value")), Streams.stream(row.get("values")))
                        .map(JsonNode::asText)
                        .toList())
                .toList());
    }

    private void valueLists() throws SQLException {
        options.log("Case: " + Case.VALUES);
        String name = requireNonNull(jdbc.client()
                .run("SELECT max(name) FROM shoppers")
                .rows()
                .get(0)
                .get(0));
        List<List<String>> rows = new ArrayList<>();
        int most = 0;
        for (List<String> search : List.of(
                List.of("name", ""),
                List.of("name", name.substring(0, 2)),
                List.of("name", name),
                List.of("name", "nobody"),
                List.of("city", "ville"),
                List.of("id", "77"))) {
            String body = "{\"table\": \"purchases\", \"field\": \"%s\", \"search\": \"%s\"}"
                    .formatted(search.get(0), search.get(1));
            Contender listing = new Contender("Console", Dataset.QUERN, this::values, (query, variant) -> body);
            Query query = new Query("values", (schema, variant) -> searchSql(search.get(0), search.get(1)), List.of(0));
            List<Times> times =
                    options.race(List.of(query), SEARCH_WARMUP, RUNS).quiet().run(jdbc, listing);
            int bytes = console.post("/api/report/values", body).bytes();
            most = Math.max(most, bytes);
            rows.add(List.of(
                    "%s, \"%s\"".formatted(search.get(0), search.get(1)),
                    String.valueOf(values(body).rows().size()),
                    Report.format("%.1f", times.get(1).middle()),
                    Report.format("%.1f", times.get(0).middle()),
                    Report.format("%,d", bytes)));
        }
        List<?> whole = jdbc.client()
                .run("SELECT count(*), sum(octet_length(name)) FROM shoppers")
                .rows()
                .get(0);
        report.limit(
                "Value lists",
                Report.format(
                        "all %,d names, which take %s",
                        Long.parseLong(String.valueOf(whole.get(0))),
                        Report.megabytes(Long.parseLong(String.valueOf(whole.get(1))))),
                Report.format("%,d bytes at most", most),
                Report.format("at most %,d bytes", MOST_LIST_BYTES),
                most <= MOST_LIST_BYTES);
        report.table("Value lists", List.of("Search", "Values", "Console, ms", "SQL through JDBC, ms", "Bytes"), rows);
    }

    /** Texts that begin with the search come first, if there are too many to list. */
    private static String searchSql(String column, String search) {
        String prefixed =
                column.equals("id") ? "" : "count(*) OVER () > %d AND v ILIKE '%s%%' DESC, ".formatted(LISTED, search);
        return "SELECT v FROM (SELECT DISTINCT %1$s AS v FROM shoppers WHERE CAST(%1$s AS VARCHAR) ILIKE '%%%2$s%%') AS found ORDER BY %3$sv LIMIT %4$d"
                .formatted(column, search, prefixed, LISTED);
    }

    private Answer values(String body) {
        return Answer.of(
                Streams.stream(console.post("/api/report/values", body).json().get("members"))
                        .filter(member -> member.hasNonNull("value"))
                        .map(member -> List.of(member.get("value").asText()))
                        .toList());
    }
}

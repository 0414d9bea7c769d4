package dev.quern.bench.report;

import static java.util.Objects.requireNonNull;

import dev.quern.ask.Questions;
import dev.quern.bench.data.ReportQuery;
import dev.quern.bench.data.ReportQuery.Form;
import dev.quern.bench.data.Shoppers;
import dev.quern.bench.race.Answer;
import dev.quern.bench.race.Case;
import dev.quern.bench.race.ColdProcess;
import dev.quern.bench.race.Contender;
import dev.quern.bench.race.Machine;
import dev.quern.bench.race.Options;
import dev.quern.bench.race.Query;
import dev.quern.bench.race.Report;
import dev.quern.bench.race.Times;
import dev.quern.bench.workload.Dataset;
import dev.quern.bench.workload.SsbSuite;
import dev.quern.demo.Scale;
import dev.quern.demo.SsbModel;
import dev.quern.report.ReportRequest;
import dev.quern.report.Reports;
import dev.quern.session.Connection;
import dev.quern.session.Engine;
import dev.quern.table.TableName;
import dev.quern.table.TableSource;
import java.io.IOException;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reports beside the star queries that a person would write, and questions beside their reports. */
public final class ReportSuite {
    public static final List<Case> CASES = List.of(Case.REPORTS, Case.QUESTIONS, Case.ONESHOT);

    private static final Scale TARGET_SCALE = new Scale(10);
    private static final double MOST_SLOWDOWN = 1.3;
    private static final int WARMUP = 5;
    private static final int RUNS = 9;
    private static final int PROCESS_RUNS = 3;

    private final Map<String, ReportQuery> all = new LinkedHashMap<>();
    private final Options options;
    private final List<Query> chosen;
    private final Report report = new Report();

    private ReportSuite(Options options) {
        this.options = options;
        Stream.of("lineorder", "purchases")
                .flatMap(table -> ReportQuery.on(table).stream())
                .forEach(query -> all.put(query.label(), query));
        this.chosen = options.choose(all.values().stream()
                .map(query -> new Query(query.label(), query::plain, List.of()))
                .toList());
    }

    public static String run(Options options) throws IOException, SQLException {
        return new ReportSuite(options).run(options.scale(TARGET_SCALE));
    }

    static Dataset data(Options options, Scale scale) throws IOException, SQLException {
        Map<String, TableSource> tables =
                new LinkedHashMap<>(SsbSuite.WORKLOAD.tables().apply(scale));
        tables.putAll(Shoppers.tables(scale));
        return Dataset.at(options.dataFolder().resolve("report-" + scale), tables, Map.of(), options);
    }

    private String run(Scale scale) throws IOException, SQLException {
        Dataset data = data(options, scale);
        try (Engine quern = data.openQuern();
                Connection connection = quern.connect();
                java.sql.Connection duckDb = data.openDuckDb(quern)) {
            declareModels(connection);
            Contender referee =
                    Contender.jdbc("DuckDB", Dataset.OWN_FORMAT, duckDb).remembering();
            if (options.wants(Case.REPORTS)) {
                reports(connection, referee);
            }
            if (options.wants(Case.QUESTIONS)) {
                questions(connection, referee);
            }
        }
        if (options.wants(Case.ONESHOT)) {
            oneShots(new ColdProcess(data.warehouse()));
        }
        return heading(scale) + report.markdown() + "\n";
    }

    static void declareModels(Connection connection) {
        SsbModel.declare(connection, Dataset.QUERN);
        if (connection.star(TableName.of("purchases")).roles().size() == 1) {
            Contender.ask(connection, Shoppers.LINK);
        }
    }

    private void reports(Connection connection, Contender referee) throws SQLException {
        List<Query> queries = having(Form.PLAIN);
        if (queries.isEmpty()) {
            return;
        }
        options.log("Case: " + Case.REPORTS);
        List<Times> times = options.race(queries, WARMUP, RUNS)
                .runInGroups(
                        2,
                        referee,
                        Contender.quern("Star query", Dataset.QUERN, connection),
                        referee.given(form(Form.CELLS)),
                        reporter(connection));
        report.slowdowns(
                "Reports",
                "the hand-written star query, which has no totals",
                queries,
                times.get(3),
                times.get(1),
                MOST_SLOWDOWN);
    }

    private void questions(Connection connection, Contender referee) throws SQLException {
        List<Query> queries = having(Form.QUESTION);
        if (queries.isEmpty()) {
            return;
        }
        options.log("Case: " + Case.QUESTIONS);
        Contender asker = new Contender(
                "Question",
                Dataset.QUERN,
                text -> cells(
                        connection,
                        Questions.read(connection, text, Optional.empty()).request()),
                form(Form.QUESTION));
        List<Times> times =
                options.race(queries, WARMUP, RUNS).run(referee.given(form(Form.CELLS)), reporter(connection), asker);
        report.slowdowns("Questions", "the same report", queries, times.get(2), times.get(1), MOST_SLOWDOWN);
    }

    /** A new process has read no dimension yet, so it pays in full for finding a member. */
    private void oneShots(ColdProcess process) throws SQLException {
        List<Query> queries = having(Form.QUESTION);
        if (queries.isEmpty()) {
            return;
        }
        options.log("Case: " + Case.ONESHOT);
        Contender reporter = new Contender(
                "`quern report`",
                Dataset.QUERN,
                text -> process.command(Stream.concat(Stream.of("report"), ReportQuery.arguments(text).stream())
                        .toList()),
                form(Form.OPTIONS));
        Contender asker = new Contender(
                "`quern ask`", Dataset.QUERN, text -> process.command(List.of("ask", text)), form(Form.QUESTION));
        List<Times> times = options.race(queries, 1, PROCESS_RUNS).run(reporter, asker);
        report.slowdowns(
                "Questions, each a new process",
                "the same report, with the same output",
                queries,
                times.get(1),
                times.get(0),
                MOST_SLOWDOWN);
    }

    private static Answer cells(Connection connection, ReportRequest request) {
        return ReportCells.of(Reports.run(connection, request), connection.timeZone());
    }

    private Contender reporter(Connection connection) {
        return new Contender(
                "Report", Dataset.QUERN, text -> cells(connection, ReportQuery.request(text)), form(Form.OPTIONS));
    }

    private List<Query> having(Form form) {
        return chosen.stream()
                .filter(query -> named(query).texts().containsKey(form))
                .toList();
    }

    private Contender.Wording form(Form form) {
        return (query, variant) -> named(query).text(form, Dataset.OWN_FORMAT, variant);
    }

    private ReportQuery named(Query query) {
        return requireNonNull(all.get(query.label()));
    }

    private static String heading(Scale scale) throws IOException {
        return """
                ## Reports and questions, scale %s

                %s.
                Times are medians, from the request's text to the last cell as text, with the forms taking turns.
                Every answer in this process matched DuckDB's, and that of each `quern ask` matched its `quern report`.%s

                """.formatted(
                scale,
                Machine.describe(),
                scale.equals(TARGET_SCALE)
                        ? ""
                        : "\nThe targets are set for scale " + TARGET_SCALE + ", so these verdicts are only a guide.");
    }
}

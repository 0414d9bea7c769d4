package dev.quern.bench;

import static java.util.Objects.requireNonNull;

import dev.quern.bench.changes.ChangesSuite;
import dev.quern.bench.cluster.ClusterSuite;
import dev.quern.bench.load.LoadSuite;
import dev.quern.bench.offload.OffloadSuite;
import dev.quern.bench.race.Case;
import dev.quern.bench.race.Options;
import dev.quern.bench.race.Options.WrongUsage;
import dev.quern.bench.report.ConsoleSuite;
import dev.quern.bench.report.ReportSuite;
import dev.quern.bench.retail.RetailSuite;
import dev.quern.bench.server.ServerSuite;
import dev.quern.bench.workload.DashboardSuite;
import dev.quern.bench.workload.FlatSuite;
import dev.quern.bench.workload.GroupBySuite;
import dev.quern.bench.workload.SideBySide;
import dev.quern.bench.workload.SsbSuite;
import dev.quern.bench.workload.TpchSuite;
import dev.quern.bench.workload.Workload;
import java.io.IOException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The {@code scripts/bench} command. */
@Command(
        name = "scripts/bench",
        description = {
            "Times Quern beside its peers, and prints Markdown. A wrong answer stops it with exit status 1.",
            "Data is built once, under QUERN_BENCH_DIR or else ~/.quern/bench.",
            "The cluster suite also loads it into the cluster that HADOOP_CONF_DIR and QUERN_WAREHOUSE name."
        },
        abbreviateSynopsis = true,
        footerHeading = "%nExamples:%n",
        footer = {
            "  scripts/bench ssb",
            "  scripts/bench ssb --scale 1 --cases resident --queries Q2,Q3.1",
            "  scripts/bench dashboard --queries windows,top.3",
            "  scripts/bench retail --scale 0.1 --cases star --queries customer",
            "  scripts/bench load --cases csv,parquet",
            "  scripts/bench changes --cases upsert",
            "  scripts/bench offload --cases counts,late",
            "  scripts/bench server --cases jdbc,soak --soak-seconds 60",
            "  scripts/bench report --cases reports --queries top,million",
            "  eval \"$(scripts/cluster start)\" && scripts/bench cluster",
            "  scripts/bench cluster --cases answers --queries Q9,Q21",
            "  scripts/bench --chart docs/performance.md > docs/speed.svg"
        })
public final class Bench implements Callable<Integer> {
    private static final Map<String, Suite> SUITES = new TreeMap<>(Map.ofEntries(
            Map.entry("ssb", Suite.of(SsbSuite.WORKLOAD)),
            Map.entry("dashboard", Suite.of(DashboardSuite.WORKLOAD)),
            Map.entry("tpch", Suite.of(TpchSuite.WORKLOAD)),
            Map.entry("groupby", Suite.of(GroupBySuite.WORKLOAD)),
            Map.entry("flat", Suite.of(FlatSuite.WORKLOAD)),
            Map.entry("retail", new Suite(RetailSuite.CASES, RetailSuite::run)),
            Map.entry("load", new Suite(LoadSuite.CASES, LoadSuite::run)),
            Map.entry("changes", new Suite(ChangesSuite.CASES, ChangesSuite::run)),
            Map.entry("offload", new Suite(OffloadSuite.CASES, OffloadSuite::run)),
            Map.entry("server", new Suite(ServerSuite.CASES, ServerSuite::run)),
            Map.entry("report", new Suite(ReportSuite.CASES, ReportSuite::run)),
            Map.entry("console", new Suite(ConsoleSuite.CASES, ConsoleSuite::run)),
            Map.entry("cluster", new Suite(ClusterSuite.CASES, ClusterSuite::run))));

    private final PrintStream out;
    private final PrintStream log;

    @Mixin
    private final Options options;

    @Spec
    private @Nullable CommandSpec command;

    @Option(
            names = "--chart",
            paramLabel = "PAGE",
            description = "Time nothing, and print the page's first table as a chart in SVG.")
    @Nullable
    Path chart;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    private record Suite(List<Case> cases, Timings timings) {
        static Suite of(Workload workload) {
            return new Suite(workload.cases(), options -> SideBySide.run(workload, options));
        }
    }

    /** Some timings, which return their report. */
    private interface Timings {
        String run(Options options) throws IOException, SQLException;
    }

    public Bench(Path dataFolder, Map<String, String> environment, PrintStream out, PrintStream log) {
        this.options = new Options(dataFolder, environment, log);
        this.out = out;
        this.log = log;
    }

    public static void main(String[] arguments) {
        String chosen = System.getenv().getOrDefault("QUERN_BENCH_DIR", "");
        Path folder = chosen.isEmpty() ? Path.of(System.getProperty("user.home"), ".quern", "bench") : Path.of(chosen);
        System.exit(new Bench(folder.toAbsolutePath(), System.getenv(), System.out, System.err).execute(arguments));
    }

    public int execute(String... arguments) {
        return new CommandLine(this)
                .setErr(new PrintWriter(log, true, StandardCharsets.UTF_8))
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments);
    }

    @Override
    public Integer call() throws IOException, SQLException {
        try {
            if (chart == null) {
                runSuites();
            } else {
                out.print(chartOf(chart));
            }
            return 0;
        } catch (WrongUsage wrong) {
            throw new CommandLine.ParameterException(requireNonNull(command).commandLine(), wrong.getMessage(), wrong);
        }
    }

    private void runSuites() throws IOException, SQLException {
        options.check();
        List<String> suites = options.suites();
        for (String name : suites) {
            if (!SUITES.containsKey(name)) {
                throw new WrongUsage("there is no suite '" + name + "'; the suites are " + SUITES.keySet());
            }
        }
        List<Suite> chosen = (suites.isEmpty() ? SUITES.keySet() : suites)
                .stream().map(name -> requireNonNull(SUITES.get(name))).toList();
        for (Case which : options.cases()) {
            if (chosen.stream().noneMatch(suite -> suite.cases().contains(which))) {
                throw new WrongUsage("there is no case '" + which + "' in " + String.join(" or ", suites));
            }
        }
        for (Suite suite : chosen) {
            if (suite.cases().stream().anyMatch(options::wants)) {
                out.print(suite.timings().run(options));
            }
        }
    }

    private static String chartOf(Path page) {
        try {
            return SpeedChart.of(Files.readString(page));
        } catch (IOException unreadable) {
            throw new WrongUsage("cannot read " + page);
        } catch (IllegalArgumentException failure) {
            throw new WrongUsage("cannot draw " + page + ": " + failure.getMessage());
        }
    }
}

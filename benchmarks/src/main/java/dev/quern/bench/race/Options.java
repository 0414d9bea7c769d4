package dev.quern.bench.race;

import static java.util.Objects.requireNonNullElse;

import dev.quern.demo.Scale;
import dev.quern.type.Names;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What the command line asks of the suites, and where they keep their data. */
public final class Options {
    private final Path dataFolder;
    private final Map<String, String> environment;
    private final PrintStream log;

    @Parameters(
            paramLabel = "SUITE",
            description =
                    "ssb, dashboard, tpch, groupby, flat, retail, load, changes, offload, server, report, console or cluster. Default: all that can run.")
    private List<String> suites = new ArrayList<>();

    @Option(
            names = "--scale",
            paramLabel = "N",
            description = {
                "Default: the scale of the suite's targets: 10 for ssb, changes, offload, server, report, console and cluster,",
                "5 for tpch, 2 for load, or else 1. For offload, TPC-H has half of it, and small tables a hundredth."
            })
    private @Nullable Double scale;

    @Option(
            names = "--cases",
            split = ",",
            paramLabel = "CASE",
            description = {
                "For ssb: resident, uncached, threads, memory, size.",
                "For dashboard and flat: resident.",
                "For tpch and groupby: resident, constrained.",
                "For retail: star, uncached, functions, shapes, loads, interfaces, formats, exports,",
                "attached, overflow, first, scaling.",
                "For load: csv, parquet, jsonl, avro, constrained, scaling.",
                "For changes: ghosts, upsert, inserts.",
                "For offload: counts, sorted, late, small, large, account.",
                "For server: jdbc, stream, clients, fairness, oneshot, soak.",
                "For report: reports, questions, oneshot.",
                "For console: drill, values.",
                "For cluster: overhead, mapreduce, shuffle, locality, memory, runner, index,",
                "and on TPC-H at scale 0.01: answers, partitioned.",
                "Default: all."
            })
    private List<Case> cases = new ArrayList<>();

    @Option(
            names = "--queries",
            split = ",",
            paramLabel = "NAME",
            description =
                    "Such as Q2.1, or Q2 for its flight. For interfaces, formats and exports, a word of the title. Default: all, or for cluster the first of each flight.")
    private List<String> queries = new ArrayList<>();

    @Option(
            names = "--runs",
            paramLabel = "N",
            description =
                    "Timed runs of each query. Default: 5, or 7 for changes, 9 for report, 21 for console, 3 for load and cluster, or by the case.")
    private @Nullable Integer runs;

    @Option(
            names = "--warmup",
            paramLabel = "N",
            description =
                    "Untimed runs before them. Default: 5, or 3 for changes, 60 for drill-downs, 1 for load, or for cluster 1 in all. With 0, a server does not warm itself up either.")
    private @Nullable Integer warmup;

    @Option(names = "--soak-seconds", paramLabel = "N", description = "The length of the server's soak. Default: 600.")
    private @Nullable Integer soakSeconds;

    @Option(names = "--rebuild", description = "Build the data again, as after a change to how it is stored.")
    private boolean rebuild;

    /** The options ask for what cannot be done. */
    public static final class WrongUsage extends RuntimeException {
        public WrongUsage(String message) {
            super(message);
        }
    }

    public Options(Path dataFolder, Map<String, String> environment, PrintStream log) {
        this.dataFolder = dataFolder;
        this.environment = environment;
        this.log = log;
    }

    /** Refuses values that no suite could follow. */
    public void check() {
        if (runs(1) < 1 || warmup(0) < 0) {
            throw new WrongUsage("--runs must be at least 1, and --warmup at least 0");
        }
        if (soakSeconds(1) < 1) {
            throw new WrongUsage("--soak-seconds must be at least 1");
        }
        if (namesQueries() && suites.isEmpty()) {
            throw new WrongUsage("--queries needs a suite, such as: scripts/bench ssb --queries Q2");
        }
    }

    /** Empty if all are wanted. */
    public List<String> suites() {
        return suites;
    }

    /** Empty if all are wanted. */
    public List<Case> cases() {
        return cases;
    }

    public boolean namesQueries() {
        return !queries.isEmpty();
    }

    public Scale scale(Scale usual) {
        return scale == null ? usual : new Scale(scale);
    }

    public int runs(int usual) {
        return requireNonNullElse(runs, usual);
    }

    public int warmup(int usual) {
        return requireNonNullElse(warmup, usual);
    }

    public int soakSeconds(int usual) {
        return requireNonNullElse(soakSeconds, usual);
    }

    public boolean rebuild() {
        return rebuild;
    }

    public Path dataFolder() {
        return dataFolder;
    }

    /** An environment variable, or empty if it is not set. */
    public String variable(String name) {
        return environment.getOrDefault(name, "");
    }

    public boolean wants(Case which) {
        return cases.isEmpty() || cases.contains(which);
    }

    public boolean wants(Query query) {
        return queries.isEmpty() || queries.stream().anyMatch(query::isCalled);
    }

    /** For a case whose parts are not queries, but have titles. */
    public boolean wantsPart(String title) {
        return queries.isEmpty()
                || queries.stream().anyMatch(word -> Names.fold(title).contains(Names.fold(word)));
    }

    /** Those that {@code --queries} names. */
    public List<Query> choose(List<Query> all) {
        for (String name : queries) {
            if (all.stream().noneMatch(query -> query.isCalled(name))) {
                throw new WrongUsage("there is no query '" + name + "'");
            }
        }
        return all.stream().filter(this::wants).toList();
    }

    /** A race with these numbers of rounds, unless the options give others. */
    public Race race(List<Query> entrants, int usualWarmup, int usualRuns) {
        return new Race(entrants, warmup(usualWarmup), runs(usualRuns), this::log);
    }

    /** Progress, which is no part of the report. */
    public void log(String message) {
        log.println(message);
    }
}

package dev.quern.bench.load;

import dev.quern.bench.load.TimedLoad.Loader;
import dev.quern.bench.race.Case;
import dev.quern.bench.race.DuckDbProcess;
import dev.quern.bench.race.Machine;
import dev.quern.bench.race.Options;
import dev.quern.bench.race.Report;
import dev.quern.demo.Scale;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Loads of the SSB's fact table from one file, each as a whole process with default settings. */
public final class LoadSuite {
    public static final List<Case> CASES =
            List.of(Case.CSV, Case.PARQUET, Case.JSONL, Case.AVRO, Case.CONSTRAINED, Case.SCALING);

    private static final Scale TARGET_SCALE = new Scale(2);
    private static final int RUNS = 3;
    private static final Report.Target BESIDE_DUCKDB = new Report.Target(1.0, 2.0, 0);
    private static final Report.Target BESIDE_CSV = new Report.Target(0.5, 0.5, 0);
    private static final int GROWTH = 10;
    private static final int MOST_TIME_GROWTH = 11;

    /** What counts as the same memory, given that a collector's timing varies from run to run. */
    private static final double MOST_MEMORY_GROWTH = 1.1;

    private final Options options;
    private final Scale scale;
    private final LoadInputs inputs;
    private final Report report = new Report();

    /** Cases that compare with the same load share its runs. */
    private final Map<Key, TimedLoad> loads = new LinkedHashMap<>();

    private record Key(Loader loader, Case format, LoadInputs inputs) {}

    private LoadSuite(Options options) throws IOException, SQLException {
        this.options = options;
        scale = options.scale(TARGET_SCALE);
        inputs = new LoadInputs(scale, options);
    }

    public static String run(Options options) throws IOException, SQLException {
        return new LoadSuite(options).measure();
    }

    private String measure() throws IOException, SQLException {
        List<Runnable> verdicts = new ArrayList<>();
        for (Case next : CASES) {
            if (options.wants(next)) {
                verdicts.add(
                        switch (next) {
                            case CSV, PARQUET -> besideDuckDb(next);
                            case JSONL, AVRO -> besideCsv(next);
                            case CONSTRAINED -> constrained();
                            default -> scaling();
                        });
            }
        }
        int warmup = options.warmup(1);
        int runs = options.runs(RUNS);
        takeTurns("Warm-up", warmup);
        loads.values().forEach(TimedLoad::forgetRuns);
        takeTurns("Run", runs);
        verdicts.forEach(Runnable::run);
        List<List<String>> rows = new ArrayList<>();
        for (TimedLoad load : loads.values()) {
            rows.add(load.row());
        }
        report.table("Each load", TimedLoad.header(), rows);
        return heading(runs, warmup) + report.markdown() + "\n";
    }

    private void takeTurns(String name, int rounds) throws IOException, SQLException {
        for (int round = 1; round <= rounds; round++) {
            for (TimedLoad load : loads.values()) {
                options.log(Report.format("%s %d: %s: %.2f s", name, round, load.title(), load.run()));
            }
        }
    }

    private TimedLoad load(Loader loader, Case format, LoadInputs from) throws IOException, SQLException {
        Key key = new Key(loader, format, from);
        TimedLoad load = loads.get(key);
        if (load == null) {
            load = new TimedLoad(loader, format, from);
            loads.put(key, load);
        }
        return load;
    }

    /** Asks for the loads of a case, and returns what reports it once they have run. So for the other cases. */
    private Runnable besideDuckDb(Case format) throws IOException, SQLException {
        TimedLoad ours = load(Loader.QUERN, format, inputs);
        TimedLoad theirs = load(Loader.DUCKDB, format, inputs);
        return () -> report.ratio(
                ours.formatTitle() + " input",
                "DuckDB writing its default Parquet",
                theirs.seconds() / ours.seconds(),
                Report.format(
                        "%.2f s against %.2f s; %.2fx against DuckDB's statement alone, %.2f s",
                        ours.seconds(),
                        theirs.seconds(),
                        theirs.statementSeconds() / ours.seconds(),
                        theirs.statementSeconds()),
                BESIDE_DUCKDB);
    }

    private Runnable besideCsv(Case format) throws IOException, SQLException {
        TimedLoad csv = load(Loader.QUERN, Case.CSV, inputs);
        TimedLoad other = load(Loader.QUERN, format, inputs);
        return () -> report.ratio(
                other.formatTitle() + " input",
                "Quern's rows a second from CSV",
                csv.seconds() / other.seconds(),
                Report.format("%.2f s against %.2f s", other.seconds(), csv.seconds()),
                BESIDE_CSV);
    }

    /** A load that runs out of memory stops the suite, so one that is reported has reached its target. */
    private Runnable constrained() throws IOException, SQLException {
        List<TimedLoad> small = new ArrayList<>();
        for (Case format : List.of(Case.CSV, Case.PARQUET, Case.JSONL, Case.AVRO)) {
            small.add(load(Loader.SMALL_HEAP, format, inputs));
        }
        return () -> report.limit(
                "1 GB heap",
                "",
                small.stream()
                        .map(load -> Report.format("%s %.2f s", load.formatTitle(), load.seconds()))
                        .collect(Collectors.joining(", ")),
                "every format loads",
                true);
    }

    private Runnable scaling() throws IOException, SQLException {
        TimedLoad small = load(Loader.SMALL_HEAP, Case.CSV, inputs);
        Scale larger = new Scale(BigDecimal.valueOf(scale.factor())
                .multiply(BigDecimal.valueOf(GROWTH))
                .doubleValue());
        TimedLoad large = load(Loader.SMALL_HEAP, Case.CSV, new LoadInputs(larger, options));
        String against = "CSV at scale " + scale + ", both in a 1 GB heap";
        return () -> {
            double slowdown = large.seconds() / small.seconds();
            report.limit(
                    "Ten times the rows, time",
                    against,
                    Report.format("%.2fx (%.2f s against %.2f s)", slowdown, large.seconds(), small.seconds()),
                    "at most " + MOST_TIME_GROWTH + "x",
                    slowdown <= MOST_TIME_GROWTH);
            if (small.peakBytes() == 0) {
                options.log("This system does not tell a process's peak memory.");
                return;
            }
            double growth = (double) large.peakBytes() / (double) small.peakBytes();
            report.limit(
                    "Ten times the rows, peak memory",
                    against,
                    Report.format(
                            "%.2fx (%s against %s resident)",
                            growth, Report.megabytes(large.peakBytes()), Report.megabytes(small.peakBytes())),
                    "at most " + MOST_MEMORY_GROWTH + "x",
                    growth <= MOST_MEMORY_GROWTH);
        };
    }

    private String heading(int runs, int warmup) throws IOException, SQLException {
        return """
                ## Loading, scale %s

                %s; DuckDB %s through JDBC.
                Each time is that of a whole process with default settings, which loads one file of SSB fact rows and finds their
                types itself. It is the median of %d after %d to warm up, with the loads taking turns. DuckDB's process includes
                starting a JVM and unpacking its library. Every load kept the count of the rows and the sum of each column.%s

                """.formatted(
                scale,
                Machine.describe(),
                DuckDbProcess.version(),
                runs,
                warmup,
                scale.equals(TARGET_SCALE)
                        ? ""
                        : "\nThe targets are set for scale " + TARGET_SCALE + ", so these verdicts are only a guide.");
    }
}

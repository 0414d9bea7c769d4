package dev.quern.bench.offload;

import dev.quern.bench.race.Contender;
import dev.quern.bench.race.Machine;
import dev.quern.bench.race.Options;
import dev.quern.bench.race.Query;
import dev.quern.bench.race.Race;
import dev.quern.bench.race.Report;
import dev.quern.bench.race.Times;
import dev.quern.bench.workload.Dataset;
import dev.quern.bench.workload.OpenData;
import dev.quern.session.Engine;
import java.lang.management.ManagementFactory;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Short queries on an engine that keeps the account, beside one that does not. A second engine without it shows how far
 * apart two equal ones come out, and the target counts as met only if that is less than its limit.
 */
final class AccountCost {
    private static final double MOST_COST = 0.02;
    private static final int WARMUP = 30;
    private static final int RUNS = 75;
    private static final int VARIANTS = 5;
    private static final String WRITER = "quern-history";

    /** Where an engine's columns happen to lie in memory can matter as much as the account, so each is opened anew. */
    private static final int OPENINGS = 3;

    /** A thread each, so that no engine decides otherwise than the rest. */
    private static final String SERIAL = "parallel_degree_limit = 1";

    private AccountCost() {}

    static void measure(Dataset data, String title, List<Query> all, Options options, Report report)
            throws SQLException {
        List<Query> queries = all.stream().map(query -> query.cycling(VARIANTS)).toList();
        Race race = options.race(queries, WARMUP, RUNS).quiet();
        List<List<Times>> openings = new ArrayList<>();
        long backgroundNanos = 0;
        for (int opening = 1; opening <= OPENINGS; opening++) {
            options.log("  opening " + opening + " of " + OPENINGS);
            try (OpenData kept = new OpenData(data);
                    Engine without = data.openQuernWithoutAccount();
                    Engine control = data.openQuernWithoutAccount()) {
                Contender[] contenders = {
                    serial("Without", without), serial("With", kept.engine()), serial("Without, again", control)
                };
                // Only here does DuckDB take part, since whoever followed it would find the processor's caches cold.
                new Race(queries, 0, Math.min(VARIANTS, race.warmup() + race.runs()), line -> {})
                        .run(kept.duckDb(), contenders[0], contenders[1], contenders[2]);
                // Settles every engine's columns in the old generation.
                ManagementFactory.getMemoryMXBean().gc();
                long before = Machine.processorNanos(WRITER);
                openings.add(race.run(contenders));
                backgroundNanos += Machine.processorNanos(WRITER) - before;
            }
        }
        List<Times> times = IntStream.range(0, 3)
                .mapToObj(who -> Times.medianOf(
                        openings.stream().map(opening -> opening.get(who)).toList()))
                .toList();
        double without = times.get(0).geometricMean();
        double with = times.get(1).geometricMean();
        double noise = times.get(2).geometricMean() / without - 1;
        boolean steady = Math.abs(noise) < MOST_COST;
        long statements = (long) OPENINGS * queries.size() * (race.warmup() + race.runs());
        report.limit(
                "Keeping the account, " + title + ", resident",
                "an engine that keeps none",
                Report.format(
                        "%+.1f%% (%.3f ms against %.3f ms; two engines without it differ by %+.1f%%%s; its own thread"
                                + " works %.3f ms a statement)",
                        100 * (with / without - 1),
                        with,
                        without,
                        100 * noise,
                        steady ? "" : ", too much to tell",
                        backgroundNanos / 1e6 / statements),
                Report.format("under %.0f%%", 100 * MOST_COST),
                steady && with < (1 + MOST_COST) * without);
    }

    private static Contender serial(String name, Engine engine) {
        return Contender.quern(name, Dataset.QUERN, Contender.connect(engine, SERIAL));
    }
}

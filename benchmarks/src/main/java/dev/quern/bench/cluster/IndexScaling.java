package dev.quern.bench.cluster;

import static dev.quern.bench.race.Report.format;

import dev.quern.bench.race.Machine;
import dev.quern.bench.race.Report;
import dev.quern.bench.race.Times;
import dev.quern.expression.Expressions;
import dev.quern.hadoop.ChunkGroup;
import dev.quern.hadoop.SplitPlanner;
import dev.quern.operator.StageMetrics;
import dev.quern.plan.ExecutionOptions;
import dev.quern.plan.Expr;
import dev.quern.plan.Input;
import dev.quern.plan.QueryContext;
import dev.quern.scan.ScanPruner;
import dev.quern.table.ChunkSplit;
import dev.quern.table.Split;
import dev.quern.type.DataType;
import dev.quern.type.Field;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;

/** How the client's work before a job, and its index, grow with the number of chunks. */
final class IndexScaling {
    private static final int FEW = 10_000;
    private static final int MANY = 100_000;
    private static final int WARMUP = 5;
    private static final int RUNS = 9;
    private static final long TASK_BYTES = 2L << 30;
    private static final long BYTES_PER_CHUNK = 2_000;

    /** Linear work grows 10 times and quadratic 100. The larger index also falls out of the processor's caches. */
    private static final int GROWTH = 20;

    private final SimulatedTable table;
    private final long heapBytes;
    private final double[] pruning = new double[RUNS];
    private final double[] planning = new double[RUNS];
    private int tasks;

    private IndexScaling(int chunks) throws IOException {
        long before = Machine.heapAfterCollection();
        table = new SimulatedTable(chunks);
        heapBytes = Machine.heapAfterCollection() - before;
    }

    static void measure(Report report, Consumer<String> log) throws IOException {
        IndexScaling few = new IndexScaling(FEW);
        IndexScaling many = new IndexScaling(MANY);
        for (int round = -WARMUP; round < RUNS; round++) {
            few.time(Math.max(0, round));
            many.time(Math.max(0, round));
        }
        growth(report, "Pruning", few.pruning, many.pruning);
        growth(report, "Split planning", few.planning, many.planning);
        long bytes = Math.max(few.bytesPerChunk(), many.bytesPerChunk());
        report.limit(
                "The index's heap for each chunk",
                "17 columns, 3 of 1,000 hosts",
                format("%,d bytes", bytes),
                format("at most %,d bytes", BYTES_PER_CHUNK),
                bytes <= BYTES_PER_CHUNK);
        List<String> header = List.of("Chunks", "Pruning, ms", "Split planning, ms", "Map tasks", "Heap bytes a chunk");
        List<List<String>> rows = List.of(few.row(), many.row());
        log.accept("  " + header + ": " + rows);
        report.table("Simulated metadata, a fifth of it pruned (medians of " + RUNS + ")", header, rows);
    }

    private void time(int run) {
        ScanPruner pruner = new ScanPruner(
                scan(),
                List.of(),
                new ExecutionOptions(1, 1, false, true, true, true, false, Long.MAX_VALUE, ""),
                new QueryContext("UTC", 0, 0));
        long start = System.nanoTime();
        List<Split> kept = pruner.prune(table, new StageMetrics());
        pruning[run] = (System.nanoTime() - start) / 1e6;
        int expected = table.splits().size() / SimulatedTable.YEARS * (SimulatedTable.YEARS - 1);
        if (kept.size() != expected) {
            throw new IllegalStateException("WRONG ANSWER: pruning kept " + kept.size() + " chunks, not " + expected);
        }
        List<ChunkSplit> chunks = kept.stream().map(ChunkSplit.class::cast).toList();
        start = System.nanoTime();
        List<ChunkGroup> groups = SplitPlanner.plan(chunks, TASK_BYTES);
        planning[run] = (System.nanoTime() - start) / 1e6;
        tasks = groups.size();
        if (groups.stream().mapToLong(ChunkGroup::getLength).sum()
                        != kept.stream().mapToLong(Split::storedBytes).sum()
                || groups.stream().anyMatch(group -> group.getLocations().length == 0)) {
            throw new IllegalStateException(
                    "WRONG ANSWER: the splits do not hold every chunk once, on one of its hosts");
        }
    }

    /** Like the first flight's, but it rules out only the first year, so that most chunks are left to plan. */
    private Input.Scan scan() {
        List<Expr> filters = List.of(
                compare("lo_discount", ">=", 1),
                compare("lo_discount", "<=", 3),
                compare("lo_quantity", "<", 25),
                compare("lo_orderdate", ">", (SimulatedTable.FIRST_YEAR + 1) * 10_000));
        return new Input.Scan(0, "lineorder", 0, table.fields(), filters, List.of(), List.of(), List.of());
    }

    private Expr compare(String column, String operator, int value) {
        int index = table.fields().stream().map(Field::name).toList().indexOf(column);
        return Expressions.compare(operator, new Expr.Column(index, DataType.INTEGER), Expressions.integer(value));
    }

    private long bytesPerChunk() {
        return heapBytes / table.splits().size();
    }

    private List<String> row() {
        return List.of(
                format("%,d", table.splits().size()),
                format("%.1f", Times.median(pruning)),
                format("%.1f", Times.median(planning)),
                format("%,d", tasks),
                format("%,d", bytesPerChunk()));
    }

    private static void growth(Report report, String title, double[] few, double[] many) {
        double ratio = Times.median(many) / Times.median(few);
        report.limit(
                format("%s, %,d chunks", title, MANY),
                format("%,d chunks", FEW),
                format("%.1fx (%.1f ms against %.1f ms)", ratio, Times.median(many), Times.median(few)),
                "at most " + GROWTH + "x (linear is 10x, and quadratic 100x)",
                ratio <= GROWTH);
    }
}

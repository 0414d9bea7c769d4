package dev.quern.task;

import dev.quern.join.BuildSide;
import dev.quern.join.Crew;
import dev.quern.memory.MemoryAccount;
import dev.quern.operator.Cutoff;
import dev.quern.operator.Metric;
import dev.quern.operator.Operator;
import dev.quern.operator.OperatorContext;
import dev.quern.operator.StageMetrics;
import dev.quern.plan.Input;
import dev.quern.plan.JobPlan;
import dev.quern.plan.Output;
import dev.quern.plan.Stage;
import dev.quern.plan.Step;
import dev.quern.scan.ScanPruner;
import dev.quern.scan.ScanWork;
import dev.quern.scan.SharedScan;
import dev.quern.scan.ZoneScanner;
import dev.quern.shuffle.Spool;
import dev.quern.table.ReadContext;
import dev.quern.table.Split;
import dev.quern.table.TableSnapshot;
import dev.quern.table.TableSource;
import dev.quern.type.ColumnBounds;
import dev.quern.vector.Batch;
import dev.quern.vector.LongVector;
import dev.quern.vector.Vector;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A stage, ready to run: {@link #map} over splits, {@link #reduce} over a partition, or {@link #open} for rows that are
 * pushed to it. Both runners run stages only through this class. Thread-safe.
 */
public final class StageFunction implements AutoCloseable {
    private final Stage stage;
    private final TaskContext task;
    private final OperatorContext context;
    private final StageMetrics metrics;
    private final Lookups lookups;
    private final Cutoff cutoff = new Cutoff();
    private final Operators chains;

    /** {@code broadcasts} gives the output of each of the stage's {@link JobPlan#broadcastInputs}. */
    public StageFunction(Stage stage, TaskContext task, IntFunction<Spool> broadcasts) {
        this.stage = Scalars.resolve(stage, broadcasts, task.plan().context());
        this.task = task;
        this.context = task.forOperators(stage);
        this.metrics = task.metrics().stage(stage.id());
        // Asking for a broadcast may run its stage, whose time is its own.
        Map<Integer, Spool> inputs = new HashMap<>();
        task.plan().broadcastInputs(this.stage).forEach(id -> inputs.put(id, broadcasts.apply(id)));
        long start = System.nanoTime();
        this.lookups = new Lookups(task.plan(), this.stage, inputs, context);
        this.chains = new Operators(this.stage, lookups, cutoff, task.metrics().measuresSteps(), context);
        metrics.add(Metric.NANOS, System.nanoTime() - start);
    }

    /** Asks the master index which splits of a scan stage's source must be read. */
    public ScanWork prune(TableSource source) {
        Input.Scan scan = (Input.Scan) stage.input();
        List<Split> splits =
                new ScanPruner(scan, lookups.keyFilters(), context.options(), context.query()).prune(source, metrics);
        List<ColumnBounds> bounds = IntStream.range(0, scan.fields().size())
                .mapToObj(ScanPruner.boundsOf(scan, source))
                .toList();
        return new ScanWork(splits, bounds, cacheUse(scan, splits));
    }

    private ReadContext.CacheUse cacheUse(Input.Scan scan, List<Split> splits) {
        if (!context.options().columnCache()) {
            return ReadContext.CacheUse.OFF;
        }
        ReadContext.CacheUse use = ReadContext.CacheUse.FILL;
        if (stage.output() instanceof Output.Write write) {
            // Copying a table is no reason to think that it will be read again, but changing some of its rows is.
            boolean picksRows = !scan.filters().isEmpty() || !scan.joinFilters().isEmpty();
            if (write.oldChunks() == null || !picksRows) {
                return ReadContext.CacheUse.READ;
            }
            use = ReadContext.CacheUse.KEEP;
        }
        return task.store().fitsCache(splits, scan.storedFields()) ? use : ReadContext.CacheUse.READ;
    }

    /** The whole of a scan that {@link Input.Scan#onlyCounts only counts}. */
    public void count(TableSnapshot table, Sink sink) {
        Input.Scan scan = (Input.Scan) stage.input();
        new ScanPruner(scan, List.of(), context.options(), context.query()).prune(table, metrics);
        Vector[] columns = new Vector[scan.outputs().size()];
        Arrays.fill(columns, LongVector.of(context.options().fastScan() ? table.rowCount() : table.liveRows()));
        reduce(Collections.emptyIterator(), List.of(Batch.of(1, columns))::iterator, 0, sink);
    }

    /** The map function of a scan stage: threads claim zones and push them through operators of their own. */
    public void map(ScanWork work, Sink sink) {
        boolean tiny = work.splits().size() <= 1 && work.rowCount() <= 2L * context.batchRows();
        Workers workers = new Workers(sink::abort);
        try (SharedScan scan =
                new SharedScan((Input.Scan) stage.input(), lookups.keyFilters(), work, cutoff, task.store(), context)) {
            workers.run(tiny ? 1 : context.options().threads(), worker -> mapZones(scan, worker, sink, workers));
        }
    }

    private void mapZones(SharedScan scan, int worker, Sink sink, Workers workers) {
        long start = System.nanoTime();
        Outlet outlet = new Outlet(sink, 0);
        try (ZoneScanner scanner = new ZoneScanner(scan, worker)) {
            // The only thread may have the last word, such as an aggregate's one row, even if it finds no zone.
            Operator operators = context.options().threads() == 1 ? chains.before(outlet, null) : null;
            boolean wanted = true;
            while (wanted && !workers.failed()) {
                SharedScan.Claim claim = scanner.claim();
                if (claim == null) {
                    break;
                }
                operators = operators == null ? chains.before(outlet, null) : operators;
                outlet.unit = claim.number();
                wanted = scanner.scan(claim, operators);
                wanted &= sink.endUnit(claim.number());
            }
            if (operators != null && !workers.failed()) {
                outlet.unit = scan.claimNumber();
                operators.finish();
            }
        }
        metrics.add(Metric.NANOS, System.nanoTime() - start);
    }

    /** The map function over held rows: threads claim batches, each of which is a unit of the sink. */
    public void map(Spool held, Sink sink) {
        List<Batch> rows = Batch.project(held, ((Input.Shared) stage.input()).columns());
        AtomicInteger claimed = new AtomicInteger();
        Workers workers = new Workers(sink::abort);
        workers.run(
                held.rows() <= 2L * context.batchRows() ? 1 : context.options().threads(), worker -> {
                    long start = System.nanoTime();
                    Outlet outlet = new Outlet(sink, 0);
                    Operator operators = chains.before(outlet, null);
                    boolean wanted = true;
                    for (outlet.unit = claimed.getAndIncrement();
                            wanted && outlet.unit < rows.size() && !workers.failed();
                            outlet.unit = claimed.getAndIncrement()) {
                        context.cancellation().check();
                        wanted = operators.push(rows.get(outlet.unit));
                        wanted &= sink.endUnit(outlet.unit);
                    }
                    if (!workers.failed()) {
                        operators.finish();
                    }
                    metrics.add(Metric.NANOS, System.nanoTime() - start);
                });
    }

    /**
     * The reduce function: runs fresh operators over one partition, as one unit of the sink.
     *
     * @param build the same partition of {@link JobPlan#partitionedBuild}, which is read to its end before the rows are asked for
     * @return false if the sink wants no more
     */
    public boolean reduce(Iterator<Batch> build, Supplier<Iterator<Batch>> rows, int unit, Sink sink) {
        long start = System.nanoTime();
        Outlet outlet = new Outlet(sink, unit);
        try (MemoryAccount memory = task.memory().child()) {
            Operator operators = chains.before(
                    outlet,
                    task.plan()
                            .partitionedBuild(stage)
                            .map(built -> buildSide(built, build, memory))
                            .orElse(null));
            boolean wanted = true;
            for (Iterator<Batch> partition = rows.get(); wanted && partition.hasNext(); ) {
                context.cancellation().check();
                wanted = operators.push(partition.next());
            }
            operators.finish();
        }
        metrics.add(Metric.NANOS, System.nanoTime() - start);
        return outlet.wanted;
    }

    private BuildSide buildSide(Stage built, Iterator<Batch> partition, MemoryAccount memory) {
        try (Spool rows = new Spool(built.outputTypes(), context)) {
            partition.forEachRemaining(rows::append);
            return BuildSide.of(
                    (Step.Join) stage.steps().get(0),
                    rows,
                    memory.capped(2 * context.allowance()),
                    memory,
                    context,
                    Crew.ALONE);
        }
    }

    /** Whether some join keeps its rows until the input ends, for lack of memory. */
    public boolean joinsSpill() {
        return lookups.anySpilled();
    }

    /** Fresh operators, whose output is one unit of the sink. */
    public Operator open(int unit, Sink sink) {
        return chains.before(new Outlet(sink, unit), null);
    }

    /** The whole of {@link JobPlan#partitionedBuild} as one table, or null if that would not fit. */
    public @Nullable BuildSide wholeBuild(Spool rows, MemoryAccount memory) {
        long allowance = context.lookupAllowance();
        return rows.bytes() > allowance
                ? null
                : BuildSide.inMemory(
                        (Step.Join) stage.steps().get(0),
                        rows,
                        memory.capped(allowance),
                        context,
                        Workers.crew(context.options().threads()));
    }

    /** Fresh operators, whose first probes a {@link #wholeBuild}. */
    public Operator open(BuildSide build, int unit, Sink sink) {
        return chains.before(new Outlet(sink, unit), build);
    }

    @Override
    public void close() {
        lookups.close();
    }

    /** The end of a chain of operators. */
    private final class Outlet implements Operator {
        private final Sink sink;
        int unit;
        boolean wanted = true;

        Outlet(Sink sink, int unit) {
            this.unit = unit;
            this.sink = sink;
        }

        @Override
        public boolean push(Batch batch) {
            context.cancellation().check();
            metrics.add(Metric.ROWS_OUT, batch.rowCount());
            metrics.add(Metric.BYTES_OUT, batch.byteSize());
            return sink.accept(unit, batch);
        }

        @Override
        public void finish() {
            wanted = sink.endUnit(unit);
        }
    }
}

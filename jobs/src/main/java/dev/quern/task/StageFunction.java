package dev.quern.task;

import dev.quern.aggregate.AggregateOperator;
import dev.quern.join.JoinOperator;
import dev.quern.join.JoinTable;
import dev.quern.memory.MemoryAccount;
import dev.quern.operator.FilterOperator;
import dev.quern.operator.LimitOperator;
import dev.quern.operator.Metric;
import dev.quern.operator.Operator;
import dev.quern.operator.OperatorContext;
import dev.quern.operator.ProjectOperator;
import dev.quern.operator.RandomOperator;
import dev.quern.operator.SeriesOperator;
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
import dev.quern.sort.SortOperator;
import dev.quern.table.ReadContext;
import dev.quern.table.Split;
import dev.quern.table.TableSource;
import dev.quern.type.ColumnBounds;
import dev.quern.vector.Batch;
import dev.quern.window.WindowOperator;
import java.util.Iterator;
import java.util.List;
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

    /** {@code broadcasts} gives the output of each of the stage's {@link JobPlan#broadcastInputs}. */
    public StageFunction(Stage stage, TaskContext task, IntFunction<List<Batch>> broadcasts) {
        this.stage = Scalars.resolve(stage, broadcasts, task.plan().context());
        this.task = task;
        this.context = task.forOperators();
        this.metrics = task.metrics().stage(stage.id());
        long start = System.nanoTime();
        this.lookups = new Lookups(task.plan(), stage, broadcasts, task.memory());
        metrics.add(Metric.NANOS, System.nanoTime() - start);
    }

    /** Asks the master index which splits of a scan stage's source must be read. */
    public ScanWork prune(TableSource source) {
        Input.Scan scan = (Input.Scan) stage.input();
        List<Split> splits = new ScanPruner(scan, lookups.keyFilters(), context.options()).prune(source, metrics);
        List<ColumnBounds> bounds = IntStream.range(0, scan.fields().size())
                .mapToObj(ScanPruner.boundsOf(scan, source))
                .toList();
        if (!context.options().columnCache()) {
            return new ScanWork(splits, bounds, ReadContext.CacheUse.OFF);
        }
        // Copying a table is no reason to think that it will be queried.
        boolean fills =
                !(stage.output() instanceof Output.Write) && task.store().fitsCache(splits, scan.storedFields());
        return new ScanWork(splits, bounds, fills ? ReadContext.CacheUse.FILL : ReadContext.CacheUse.READ);
    }

    /** The map function of a scan stage: threads claim zones and push them through operators of their own. */
    public void map(ScanWork work, Sink sink) {
        boolean tiny = work.splits().size() <= 1 && work.rowCount() <= 2L * context.batchRows();
        Workers workers = new Workers(sink::abort);
        try (SharedScan scan =
                new SharedScan((Input.Scan) stage.input(), lookups.keyFilters(), work, context, metrics)) {
            workers.run(tiny ? 1 : context.options().threads(), worker -> mapZones(scan, sink, workers));
        }
    }

    private void mapZones(SharedScan scan, Sink sink, Workers workers) {
        long start = System.nanoTime();
        Outlet outlet = new Outlet(sink, 0);
        try (ZoneScanner scanner = new ZoneScanner(scan, task.store())) {
            Operator operators = null;
            boolean wanted = true;
            while (wanted && !workers.failed()) {
                SharedScan.Claim claim = scanner.claim();
                if (claim == null) {
                    break;
                }
                operators = operators == null ? operators(outlet, null) : operators;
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
    public void map(List<Batch> rows, Sink sink) {
        AtomicInteger claimed = new AtomicInteger();
        Workers workers = new Workers(sink::abort);
        workers.run(
                Batch.totalRows(rows) <= 2L * context.batchRows()
                        ? 1
                        : context.options().threads(),
                worker -> {
                    long start = System.nanoTime();
                    Outlet outlet = new Outlet(sink, 0);
                    Operator operators = operators(outlet, null);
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
            Operator operators = operators(
                    outlet,
                    task.plan()
                            .partitionedBuild(stage)
                            .map(built -> table(built, build, memory))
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

    private JoinTable table(Stage built, Iterator<Batch> rows, MemoryAccount memory) {
        try (MemoryAccount held = memory.child()) {
            CollectingSink sink = new CollectingSink(held);
            rows.forEachRemaining(batch -> sink.accept(0, batch));
            return new JoinTable((Step.Join) stage.steps().get(0), sink.drain(), built.outputTypes(), memory);
        }
    }

    /** Fresh operators, whose output is one unit of the sink. */
    public Operator open(int unit, Sink sink) {
        return operators(new Outlet(sink, unit), null);
    }

    /** The table is that of the first step, if that joins one partition. */
    private Operator operators(Operator last, @Nullable JoinTable partitionTable) {
        Operator next = last;
        for (int i = stage.steps().size() - 1; i >= 0; i--) {
            next = operator(i, i == 0 ? partitionTable : null, next);
        }
        return next;
    }

    private Operator operator(int index, @Nullable JoinTable table, Operator next) {
        Step step = stage.steps().get(index);
        if (step instanceof Step.Filter filter) {
            return new FilterOperator(filter, context, next);
        } else if (step instanceof Step.Project project) {
            return new ProjectOperator(List.of(project), context, next);
        } else if (step instanceof Step.Expand expand) {
            return new ProjectOperator(expand.projections(), context, next);
        } else if (step instanceof Step.Join join) {
            return new JoinOperator(
                    join, inputWidth(index), table == null ? lookups.table(index) : table, context, next);
        } else if (step instanceof Step.Generate generate) {
            return generate.kind() == Step.Generator.RANDOM
                    ? new RandomOperator(next)
                    : new SeriesOperator(generate, inputWidth(index), context, next);
        } else if (step instanceof Step.Window window) {
            return new WindowOperator(window, context, next);
        } else if (step instanceof Step.Aggregate aggregate) {
            return new AggregateOperator(aggregate, context, next);
        } else if (step instanceof Step.Sort sort) {
            return new SortOperator(sort, context, next);
        }
        return new LimitOperator((Step.Limit) step, next);
    }

    private int inputWidth(int index) {
        return (index == 0
                        ? stage.input().types()
                        : stage.steps().get(index - 1).types())
                .size();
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

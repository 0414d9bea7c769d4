package dev.quern.local;

import dev.quern.join.BuildSide;
import dev.quern.memory.MemoryAccount;
import dev.quern.operator.Operator;
import dev.quern.operator.SpillFile;
import dev.quern.plan.Input;
import dev.quern.plan.Output;
import dev.quern.plan.Stage;
import dev.quern.plan.Step;
import dev.quern.shuffle.Spool;
import dev.quern.table.ChunkStore;
import dev.quern.table.TableSnapshot;
import dev.quern.task.Job;
import dev.quern.task.OrderedSink;
import dev.quern.task.Sink;
import dev.quern.task.StageFunction;
import dev.quern.task.TaskContext;
import dev.quern.task.Workers;
import dev.quern.type.Value;
import dev.quern.vector.Batch;
import dev.quern.vector.BatchScratch;
import dev.quern.vector.Vector;
import dev.quern.vector.VectorBuilder;
import dev.quern.write.WriteOperator;
import dev.quern.write.Written;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/** One run of a job. It starts from the last stage, and runs each earlier one when its output is needed. */
public final class JobExecution implements AutoCloseable {
    private final Job job;
    private final TaskContext task;
    private final StageDelegate delegate;
    private final Broadcasts broadcasts;

    public JobExecution(Job job, ChunkStore store, StageDelegate delegate) {
        this(
                job,
                new TaskContext(
                        job.plan(),
                        store,
                        job.memory(),
                        job.cancellation(),
                        new SpillFile(job.plan().options().spillFolder()),
                        job.metrics()),
                delegate,
                stage -> Optional.empty());
    }

    private JobExecution(Job job, TaskContext task, StageDelegate delegate, IntFunction<Optional<Spool>> given) {
        this.job = job;
        this.task = task;
        this.delegate = delegate;
        this.broadcasts = new Broadcasts(task, given, this::run);
    }

    /** Runs a job whose last stage gathers. */
    public void query(Operator result) {
        run(job.plan().last(), new OrderedSink(result::push, job.memory()));
        result.finish();
    }

    /** Runs a job whose last stage writes. */
    public Written write() {
        Output.Write output = (Output.Write) job.plan().last().output();
        try (WriteOperator writer = new WriteOperator(
                output, task.store(), job.memory(), job.plan().options().threads())) {
            Stage last = job.plan().last();
            // A scan decodes a whole zone at once, and while it waits the writer's threads have the cores.
            run(
                    last,
                    last.input() instanceof Input.Scan && last.steps().isEmpty()
                            ? OrderedSink.inTurns(writer::push, job.memory())
                            : new OrderedSink(writer::push, job.memory()));
            writer.finish();
            return writer.written();
        }
    }

    public Job job() {
        return job;
    }

    /** The output of a broadcast stage, which runs the first time that it is asked for. */
    public Spool broadcast(int stage) {
        return broadcasts.of(stage);
    }

    /** Runs the broadcasts that a stage needs, and builds its lookups. */
    public StageFunction prepare(Stage stage) {
        return new StageFunction(stage, task, broadcasts::of);
    }

    /** Runs a stage, and what it reads, without regard to its output. */
    public void run(Stage stage, Sink sink) {
        job.cancellation().check();
        Optional<Spool> early = broadcasts.takeEarly(stage);
        if (early.isPresent()) {
            replay(early.get(), sink);
            return;
        } else if (delegate.tryRun(stage, sink)) {
            return;
        }
        try (StageFunction function = prepare(stage)) {
            if (stage.input() instanceof Input.Shared shared) {
                function.map(broadcasts.of(shared.stage()), sink);
                broadcasts.doneWith(stage);
                return;
            } else if (stage.input() instanceof Input.Recursion recursion) {
                new Rounds(recursion, task, broadcasts).run(this::runRound, function.open(0, sink));
                broadcasts.doneWith(stage);
                return;
            }
            broadcasts.doneWith(stage);
            List<Stage> producers = job.plan().producers(stage);
            if (stage.input() instanceof Input.Scan scan && scan.onlyCounts()) {
                function.count((TableSnapshot) job.sources().get(scan.source()), sink);
            } else if (stage.input() instanceof Input.Scan scan) {
                function.map(function.prune(job.sources().get(scan.source())), sink);
            } else if (stage.input() instanceof Input.Rows rows) {
                function.reduce(Collections.emptyIterator(), batchesOf(rows)::iterator, 0, sink);
            } else if (producers.get(0).output() instanceof Output.Gather) {
                gather(producers, function.open(0, sink));
            } else if (job.plan().partitionedBuild(stage).isEmpty()) {
                shuffle(producers, 0, function, sink);
            } else if (stage.steps().get(0) instanceof Step.Join join && join.kind() == Step.Join.Kind.FULL) {
                fullJoin(producers, function, sink);
            } else {
                shuffle(producers, 1, function, sink);
            }
        }
    }

    private void replay(Spool rows, Sink sink) {
        try (rows) {
            new Workers(sink::abort).forEach(rows.size(), job.plan().options().threads(), unit -> {
                boolean wanted = sink.accept(unit, rows.take(unit, new BatchScratch()));
                return sink.endUnit(unit) && wanted;
            });
        }
    }

    private void runRound(Stage stage, IntFunction<Optional<Spool>> given, MemoryAccount memory, Sink sink) {
        new JobExecution(job, task.withMemory(memory), (unusedStage, unusedSink) -> false, given).run(stage, sink);
    }

    private void gather(List<Stage> producers, Operator operators) {
        for (Stage producer : producers) {
            OrderedSink ordered = new OrderedSink(operators::push, job.memory());
            run(producer, ordered);
            if (!ordered.wantsMore()) {
                break;
            }
        }
        operators.finish();
    }

    /** The first producer is the build side. If that is too large for one table, it stays held until the shuffle takes it. */
    private void fullJoin(List<Stage> producers, StageFunction function, Sink sink) {
        Stage built = producers.get(0);
        try (MemoryAccount memory = task.memory().child()) {
            BuildSide build = function.wholeBuild(broadcasts.of(built.id()), memory);
            if (build != null) {
                broadcasts.takeEarly(built).ifPresent(Spool::close);
                new StreamedFullJoin(function, build, sink)
                        .run(
                                producers.subList(1, producers.size()),
                                this::run,
                                job.plan().options().threads());
                return;
            }
        }
        shuffle(producers, 1, function, sink);
    }

    /** The first {@code builds} of the producers are the build side. */
    private void shuffle(List<Stage> producers, int builds, StageFunction function, Sink sink) {
        try (MemoryShuffle build = new MemoryShuffle(producers.get(0), task);
                MemoryShuffle rows = new MemoryShuffle(producers.get(builds), task)) {
            // A build side that filters the other is computed when a scan asks for it, and dealt out after the last
            // has.
            int first = builds > 0 && job.plan().filtersAheadOfShuffle(producers.get(0)) ? 1 : 0;
            for (int turn = first; turn < first + producers.size(); turn++) {
                int i = turn % producers.size();
                run(producers.get(i), i < builds ? build : rows);
            }
            boolean dealt = build.isLarge() || rows.isLarge();
            List<Spool> built = build.seal(dealt && builds > 0);
            List<Spool> partitions = rows.seal(dealt);
            new Workers(sink::abort)
                    .forEach(
                            partitions.size(),
                            job.plan().options().threads(),
                            partition -> function.reduce(
                                    builds > 0 ? built.get(partition).drain() : Collections.emptyIterator(),
                                    partitions.get(partition)::drain,
                                    partition,
                                    sink));
        }
    }

    @Override
    public void close() {
        task.spillFile().close();
    }

    private List<Batch> batchesOf(Input.Rows input) {
        int batchRows = job.plan().options().batchRows();
        List<Batch> batches = new ArrayList<>();
        for (int first = 0; first < input.rows().size(); first += batchRows) {
            List<List<Value>> rows =
                    input.rows().subList(first, Math.min(input.rows().size(), first + batchRows));
            Vector[] columns = new Vector[input.types().size()];
            Arrays.setAll(
                    columns,
                    column -> VectorBuilder.vectorOf(
                            input.types().get(column).physical(),
                            rows.stream().map(row -> row.get(column)).toList()));
            batches.add(Batch.of(rows.size(), columns));
        }
        return batches;
    }
}

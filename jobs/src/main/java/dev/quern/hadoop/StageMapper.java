package dev.quern.hadoop;

import dev.quern.format.InputPlan;
import dev.quern.operator.Metric;
import dev.quern.operator.Operator;
import dev.quern.operator.StageMetrics;
import dev.quern.plan.Input;
import dev.quern.plan.Stage;
import dev.quern.scan.ScanWork;
import dev.quern.table.ReadContext;
import dev.quern.table.Split;
import dev.quern.table.TableSource;
import dev.quern.task.TaskContext;
import dev.quern.type.DataType;
import dev.quern.vector.Batch;
import dev.quern.vector.BatchCodec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;

/** Runs a stage's map function over a group of chunks or a share of a load's files, on several threads, or over an earlier job's rows. It emits whole batches. */
public final class StageMapper extends Mapper<NullWritable, ChunkGroup, IntWritable, BytesWritable> {
    @Override
    protected void map(NullWritable unused, ChunkGroup group, Context hadoop) throws IOException {
        TaskSetup task = new TaskSetup(hadoop);
        ChunkGroup.Contents contents = group.contents();
        Stage stage = task.plan.plan().stage(contents.stage());
        task.context.metrics().stage(stage.id()).add(Metric.MAP_TASKS, 1);
        if (contents.run()) {
            stage = new Stage(
                    stage.id(), new Input.FromStages(List.of(), stage.outputTypes()), List.of(), stage.output());
        }
        InputTasks.Task input = contents.input();
        TaskSetup.Work work = input != null
                ? load(task, stage, group, input.plan(), hadoop)
                : contents.files().isEmpty() ? scan(task, stage, group) : reread(task, stage, contents, hadoop);
        // Hadoop takes note of a map's progress only when it is asked for another record, of which there is none.
        task.run(stage, contents.number(), hadoop::nextKeyValue, work);
    }

    private static TaskSetup.Work scan(TaskSetup task, Stage stage, ChunkGroup group) {
        StageMetrics metrics = task.context.metrics().stage(stage.id());
        String blade = System.getenv("NM_HOST");
        List<Split> splits = new ArrayList<>();
        for (ChunkGroup.Chunk chunk : group.contents().chunks()) {
            splits.add(task.context.store().split(chunk.handle()));
            metrics.add(Metric.CHUNKS_LOCAL, blade != null && chunk.hosts().contains(blade) ? 1 : 0);
        }
        ScanWork work = new ScanWork(splits, task.plan.bounds(stage), ReadContext.CacheUse.OFF);
        group.progress = () -> (double) metrics.get(Metric.ROWS_SCANNED) / (double) work.rowCount();
        return (function, sink) -> function.map(work, sink);
    }

    private static TaskSetup.Work load(TaskSetup task, Stage stage, ChunkGroup group, InputPlan plan, Context hadoop) {
        StageMetrics metrics = task.context.metrics().stage(stage.id());
        TaskContext context = task.context;
        JobFolder folder = JobFolder.of(hadoop.getConfiguration());
        return (function, sink) -> HadoopCall.run(() -> {
            folder.writeRemarks(group.contents().number(), String.valueOf(hadoop.getTaskAttemptID()), remarks -> {
                int threads = context.plan().options().threads();
                TableSource rows =
                        plan.open(context.store(), context.memory(), threads, context.cancellation()::check, remarks);
                double expected = (double) Math.max(1, rows.rowCount());
                group.progress = () -> Math.min(1, (double) metrics.get(Metric.ROWS_SCANNED) / expected);
                function.map(
                        new ScanWork(List.copyOf(rows.splits()), task.plan.bounds(stage), ReadContext.CacheUse.OFF),
                        sink);
            });
            return true;
        });
    }

    private static TaskSetup.Work reread(TaskSetup task, Stage stage, ChunkGroup.Contents contents, Context hadoop) {
        Input.Shared shared = stage.input() instanceof Input.Shared rows ? rows : null;
        List<DataType> types = shared == null
                ? stage.input().types()
                : task.plan.plan().stage(shared.stage()).outputTypes();
        return (function, sink) -> {
            // A stage that has run must not count its rows again.
            Operator operators = contents.run() ? null : function.open(0, sink);
            RecordFiles.Receiver push = (place, bytes) -> {
                Batch batch = BatchCodec.decode(bytes, types);
                return operators == null
                        ? sink.accept(0, batch)
                        : operators.push(shared == null ? batch : batch.project(shared.columns()));
            };
            for (ChunkGroup.File file : contents.files()) {
                if (!HadoopCall.run(
                        () -> RecordFiles.read(hadoop.getConfiguration(), new Path(file.location()), push))) {
                    break;
                }
            }
            if (operators != null) {
                operators.finish();
            }
        };
    }
}

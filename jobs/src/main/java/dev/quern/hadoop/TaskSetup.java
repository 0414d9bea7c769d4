package dev.quern.hadoop;

import static java.util.Objects.requireNonNull;

import dev.quern.operator.JobMetrics;
import dev.quern.operator.SpillFile;
import dev.quern.operator.StageMetrics;
import dev.quern.plan.JobPlan;
import dev.quern.plan.Stage;
import dev.quern.shuffle.Spool;
import dev.quern.task.OrderedSink;
import dev.quern.task.Sink;
import dev.quern.task.StageFunction;
import dev.quern.task.TaskContext;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import dev.quern.vector.Batch;
import dev.quern.vector.BatchCodec;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Timer;
import java.util.TimerTask;
import java.util.function.Consumer;
import java.util.stream.StreamSupport;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** What mappers, combiners and reducers do alike: load the plan and broadcasts, and report progress, counts and errors. */
final class TaskSetup {
    private static final long HEARTBEAT_MILLIS = 1000;

    private final TaskInputOutputContext<?, ?, IntWritable, BytesWritable> hadoop;
    private final JobFolder folder;
    private final TaskInputs inputs;
    private final TaskHost host;
    final TaskPlan plan;
    final TaskContext context;

    /** Runs a stage's function into a sink. */
    interface Work {
        void run(StageFunction function, Sink sink);
    }

    TaskSetup(TaskInputOutputContext<?, ?, IntWritable, BytesWritable> hadoop) throws IOException {
        InProcessJob.enterTask();
        this.hadoop = hadoop;
        this.folder = JobFolder.of(hadoop.getConfiguration());
        this.inputs = new TaskInputs(hadoop.getConfiguration(), folder);
        this.plan = inputs.readPlan();
        JobPlan job = plan.plan();
        Configuration configuration = hadoop.getConfiguration();
        this.host = TaskHost.of(folder.location(), plan.memoryLimit(), configuration);
        if (JobSettings.isYarn(hadoop.getConfiguration())) {
            boolean reduces = hadoop.getTaskAttemptID().getTaskType() == TaskType.REDUCE;
            int cores = configuration.getInt(reduces ? "mapreduce.reduce.cpu.vcores" : "mapreduce.map.cpu.vcores", 1);
            job = job.withThreads(cores);
        }
        // A container's temporary folder is on one of its blade's own disks, whatever the client has.
        SpillFile spillFile = new SpillFile(
                JobSettings.isYarn(configuration) ? "" : job.options().spillFolder());
        this.context = new TaskContext(
                job, host.store(), host.memory().child(), host.cancellation(), spillFile, new JobMetrics());
        context.metrics().measureSteps();
    }

    /**
     * Runs a stage, and emits its output.
     *
     * @param place of this task's rows among those of the others
     * @param heartbeat tells Hadoop, from another thread, that the task is alive
     */
    void run(Stage stage, int place, HadoopCall<?> heartbeat, Work work) throws IOException {
        Timer timer = new Timer("quern-heartbeat", true);
        timer.schedule(beating(heartbeat), HEARTBEAT_MILLIS, HEARTBEAT_MILLIS);
        try {
            reportingFailure(() -> {
                Map<Integer, Spool> broadcasts = HadoopCall.run(() ->
                        inputs.readBroadcasts(plan, plan.plan().broadcastInputs(stage), context.forOperators(stage)));
                try (StageFunction function =
                                new StageFunction(stage, context, id -> requireNonNull(broadcasts.get(id)));
                        TaskOutput output = TaskOutput.of(stage, place, this)) {
                    work.run(function, new OrderedSink(output::push, context.memory()));
                    output.finish();
                }
            });
        } finally {
            timer.cancel();
        }
        report(stage, place);
    }

    private void report(Stage stage, int place) throws IOException {
        StageMetrics metrics = context.metrics().stage(stage.id());
        TaskCounters.publish(plan, stage, metrics, hadoop);
        TaskAttemptID attempt = hadoop.getTaskAttemptID();
        if (JobSettings.isYarn(hadoop.getConfiguration())) {
            folder.writeReport(attempt, TaskReport.of(stage, place, System.getenv("NM_HOST"), metrics));
        } else {
            host.reports()
                    .put(
                            String.valueOf(attempt == null ? null : attempt.getTaskID()),
                            TaskReport.of(stage, place, null, metrics));
        }
    }

    /** Runs the task's work, and then frees its memory. */
    void reportingFailure(Runnable work) throws IOException {
        try {
            work.run();
        } catch (RuntimeException | OutOfMemoryError e) {
            QuernException failure = QuernException.from(e);
            if (failure.code() == ErrorCode.OUT_OF_MEMORY && JobSettings.isYarn(hadoop.getConfiguration())) {
                failure = new QuernException(
                        ErrorCode.OUT_OF_MEMORY,
                        "a task needs more than its %d MB; raise mapreduce.map.memory.mb, mapreduce.reduce.memory.mb or memory_limit"
                                .formatted(context.memory().limit() >> 20),
                        e);
            }
            folder.reportFailure(String.valueOf(hadoop.getTaskAttemptID()), failure);
            throw e;
        } finally {
            context.memory().close();
            context.spillFile().close();
        }
    }

    /** A task that is stuck stays silent, so that Hadoop's timeout can end it. */
    private TimerTask beating(HadoopCall<?> heartbeat) {
        return new TimerTask() {
            @Override
            public void run() {
                if (context.cancellation().takeSignOfLife()) {
                    HadoopCall.run(heartbeat);
                }
            }
        };
    }

    /** The rows that a reducer or combiner is given. */
    static Iterator<Batch> decode(Iterable<BytesWritable> encoded, List<DataType> types) {
        return StreamSupport.stream(encoded.spliterator(), false)
                .map(bytes -> BatchCodec.decode(bytes.getBytes(), types))
                .iterator();
    }

    /** Writes a file beside the task's part, which counts only if the part does. */
    void writeBeside(String name, Consumer<RecordFiles.Receiver> source) {
        HadoopCall.run(() -> {
            RecordFiles.write(hadoop.getConfiguration(), FileOutputFormat.getPathForWorkFile(hadoop, name, ""), source);
            return true;
        });
    }

    void emit(int key, Batch batch) {
        emit(key, BatchCodec.encode(batch));
    }

    void emit(int key, byte[] value) {
        HadoopCall.run(() -> {
            hadoop.write(new IntWritable(key), new BytesWritable(value));
            return true;
        });
    }
}

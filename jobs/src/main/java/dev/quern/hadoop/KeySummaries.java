package dev.quern.hadoop;

import dev.quern.join.KeySummary;
import dev.quern.memory.MemoryAccount;
import dev.quern.plan.Input;
import dev.quern.task.Job;
import dev.quern.type.DataType;
import dev.quern.vector.Batch;
import dev.quern.vector.BatchCodec;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * Gives join filters the keys of build sides that a task or the client cannot hold. The tasks that write a hash output
 * each leave a summary beside their part, which Hadoop commits with it. Any other rows pass through the client once.
 */
final class KeySummaries {
    /** Starts the name of a summary's file in place of "part". Its records are keyed by column. */
    static final String FILE = "keys";

    private final Job job;
    private final Map<List<Integer>, byte[]> byStageAndColumn = new HashMap<>();

    KeySummaries(Job job) {
        this.job = job;
    }

    /** The filter, with a summary of what a job wrote for its build stage. */
    Input.JoinFilter of(Input.JoinFilter filter, JobOutput output) {
        return summarized(filter, summary -> {
            for (FileStatus part : output.parts()) {
                HadoopCall.run(() -> add(filter, output, part.getPath(), summary));
            }
        });
    }

    /** The same for rows that the client has. */
    Input.JoinFilter of(Input.JoinFilter filter, List<Batch> rows) {
        return summarized(filter, summary -> rows.forEach(batch -> summary.add(batch.column(filter.buildColumn()))));
    }

    private Input.JoinFilter summarized(Input.JoinFilter filter, Consumer<KeySummary> filler) {
        return filter.withSummary(byStageAndColumn.computeIfAbsent(
                List.of(filter.buildStage(), filter.buildColumn()), unused -> {
                    try (MemoryAccount memory = job.memory().child()) {
                        KeySummary summary = new KeySummary(
                                types(filter).get(filter.buildColumn()),
                                job.memory().limit(),
                                memory);
                        filler.accept(summary);
                        return summary.whole();
                    }
                }));
    }

    private boolean add(Input.JoinFilter filter, JobOutput output, Path part, KeySummary summary) throws IOException {
        Path beside = new Path(part.getParent(), part.getName().replaceFirst("^part", FILE));
        boolean summarized = beside.getFileSystem(output.configuration()).exists(beside);
        return RecordFiles.read(output.configuration(), summarized ? beside : part, (key, bytes) -> {
            job.cancellation().check();
            if (!summarized) {
                summary.add(BatchCodec.decode(bytes, types(filter)).column(filter.buildColumn()));
            } else if (key == filter.buildColumn()) {
                summary.merge(bytes);
            }
            return true;
        });
    }

    private List<DataType> types(Input.JoinFilter filter) {
        return job.plan().stage(filter.buildStage()).outputTypes();
    }
}

package dev.quern.hadoop;

import dev.quern.operator.Operator;
import dev.quern.table.ChunkStore;
import dev.quern.task.Job;
import dev.quern.task.Runner;
import dev.quern.write.Written;
import java.util.Map;

/**
 * Runs table scans, and the reduce functions that follow them, as MapReduce jobs: on YARN if Hadoop is configured for it
 * and the table is not on the local disk, else on Hadoop's LocalJobRunner. The client builds small broadcasts, and merges
 * the jobs' output.
 */
public final class HadoopRunner implements Runner {
    private final ChunkStore store;
    private final Map<String, String> properties;
    private final JobSize size;
    private final JobListener listener;

    /** The properties are Hadoop's, and override its configuration. */
    public HadoopRunner(ChunkStore store, Map<String, String> properties, JobSize size, JobListener listener) {
        this.store = store;
        this.properties = properties;
        this.size = size;
        this.listener = listener;
    }

    @Override
    public void query(Job job, Operator result) {
        try (JobChain chain = new JobChain(job, store, properties, size, listener)) {
            chain.client().query(result);
        }
    }

    @Override
    public Written write(Job job) {
        try (JobChain chain = new JobChain(job, store, properties, size, listener)) {
            return chain.writeInTasks().orElseGet(chain.client()::write);
        }
    }
}

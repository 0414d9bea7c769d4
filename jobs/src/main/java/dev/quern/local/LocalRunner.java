package dev.quern.local;

import dev.quern.operator.Operator;
import dev.quern.table.ChunkStore;
import dev.quern.task.Job;
import dev.quern.task.Runner;
import dev.quern.write.Written;

/** Runs jobs in this process. */
public final class LocalRunner implements Runner {
    private static final StageDelegate NO_DELEGATE = (stage, sink) -> false;

    private final ChunkStore store;

    public LocalRunner(ChunkStore store) {
        this.store = store;
    }

    @Override
    public void query(Job job, Operator result) {
        try (JobExecution execution = new JobExecution(job, store, NO_DELEGATE)) {
            execution.query(result);
        }
    }

    @Override
    public Written write(Job job) {
        try (JobExecution execution = new JobExecution(job, store, NO_DELEGATE)) {
            return execution.write();
        }
    }
}

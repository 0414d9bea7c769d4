package dev.quern.task;

import dev.quern.operator.Operator;
import dev.quern.write.Written;

/** Runs jobs, on threads or on Hadoop. Each call returns when no task of its job is running any more. Thread-safe. */
public interface Runner {
    /** Runs a job whose last stage gathers. The result gets its batches from one thread at a time, and is finished. */
    void query(Job job, Operator result);

    /** Runs a job whose last stage writes, and returns what its successful tasks did, for the caller to commit. */
    Written write(Job job);
}

package dev.quern.statement;

import dev.quern.operator.JobMetrics;
import dev.quern.planner.PlannedJob;

/** Hears what becomes of one statement's jobs, on the statement's own thread. */
public interface JobObserver {
    JobObserver NONE = new JobObserver() {};

    /** The statement has begun to wait for workers, which it does at most once. {@link #starting} ends the wait. */
    default void queued() {}

    /**
     * A job is about to run: the statement's own, or one that checks its keys or compacts its table.
     *
     * @param degree the threads that it was given, which may be fewer than were decided on
     * @param metrics this job's alone
     */
    default void starting(PlannedJob job, int degree, JobMetrics metrics) {}

    /** A serial job has run so long that it goes on with this many threads. Any thread may call it. */
    default void widened(int degree) {}
}

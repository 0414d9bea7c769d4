package dev.quern.cost;

import dev.quern.hadoop.JobSize;
import java.util.List;

/**
 * How a job is to run.
 *
 * @param degree its threads in this process, or those of each map task
 * @param size of its MapReduce jobs; {@link JobSize#USUAL} unless they were sized for the cluster
 * @param serialNanos its estimated time on one thread
 */
public record Decision(int degree, boolean onHadoop, JobSize size, long serialNanos, Grounds grounds) {
    /** As the setting names it. */
    public String runner() {
        return onHadoop ? "hadoop" : "local";
    }

    /** The decision and its reasons, for the end of EXPLAIN. The first line is only the estimated time. */
    public List<String> lines() {
        return grounds.lines(this);
    }
}

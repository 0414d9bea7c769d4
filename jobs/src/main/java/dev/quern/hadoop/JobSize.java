package dev.quern.hadoop;

/**
 * The tasks of a statement's largest job. Zero leaves a figure to the usual rule, and Hadoop properties win over both.
 *
 * @param taskBytes the most chunk bytes that one map task reads, so that there are about {@code maps} of them
 */
public record JobSize(int maps, long taskBytes, int reducers) {
    public static final JobSize USUAL = new JobSize(0, 0, 0);
}

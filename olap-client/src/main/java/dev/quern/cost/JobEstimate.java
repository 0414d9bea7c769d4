package dev.quern.cost;

import java.util.List;
import java.util.Map;

/**
 * What a job is expected to do.
 *
 * @param nanos its time on one thread of a warm process
 * @param coldNanos what this process adds to that while its code is still being compiled
 * @param planningNanos what it takes to get from the text to such a plan
 * @param scans by stage
 */
public record JobEstimate(
        List<StageEstimate> stages,
        Work work,
        double nanos,
        double coldNanos,
        double planningNanos,
        Map<Integer, Scan> scans) {
    private static final double MIN_LESSON_NANOS = 2e6;

    /** Two threads do this much of twice the work. */
    private static final double EFFICIENCY = 0.85;

    /** Where rows lie: in this process or where only it will read them, on this machine's disk, or where a cluster's tasks can read them. */
    public enum Home {
        MEMORY,
        DISK,
        CLUSTER
    }

    /**
     * What is left of a source after pruning.
     *
     * @param savedNanos the time that its resident columns save
     */
    public record Scan(Home home, long splits, long bytes, double rowsRead, double savedNanos) {}

    double serialNanos() {
        return planningNanos + nanos + coldNanos;
    }

    static double speedUp(int threads) {
        return 1 + EFFICIENCY * (Math.min(threads, Runtime.getRuntime().availableProcessors()) - 1);
    }

    /**
     * Reports that the job took so long in this process.
     *
     * @param typical whether it ran to its end with the machine to itself
     */
    public void ranLocally(long elapsedNanos, int threads, boolean typical, Rates rates) {
        Rates.warm(elapsedNanos);
        if (typical && nanos >= MIN_LESSON_NANOS && Rates.coldNanos(nanos) <= nanos / 4) {
            rates.learn(work, Math.max(1, (double) elapsedNanos * speedUp(threads) - coldNanos));
        }
    }

    /** Reports that it took so long as so many jobs on YARN. One with next to no work shows what starting costs. */
    public void ranOnYarn(long elapsedNanos, int jobs, Rates rates) {
        if (nanos < (double) elapsedNanos / 4) {
            rates.learn(ClusterCost.startOf(jobs), (double) elapsedNanos - nanos);
        }
    }
}

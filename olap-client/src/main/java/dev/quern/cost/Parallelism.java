package dev.quern.cost;

import dev.quern.sql.ParallelHint;
import java.time.Duration;

/**
 * The settings and the hint that decide how a statement runs.
 *
 * @param degree the threads under the manual policy
 * @param limit the most threads under any policy or hint
 * @param autoLimit the most that the automatic policy chooses
 */
public record Parallelism(
        Place runner,
        boolean manual,
        int degree,
        Duration threshold,
        int limit,
        int autoLimit,
        int serversTarget,
        int maxServers,
        ParallelHint hint) {
    private static final int PATIENCE_IN_THRESHOLDS = 3;
    private static final long MIN_PATIENCE_NANOS = 1_000_000;

    public enum Place {
        AUTO,
        LOCAL,
        HADOOP
    }

    public Parallelism with(ParallelHint other) {
        return new Parallelism(runner, manual, degree, threshold, limit, autoLimit, serversTarget, maxServers, other);
    }

    /** Under {@code runner=auto}, the same without the cluster. */
    public Parallelism preferringLocal() {
        return runner == Place.AUTO
                ? new Parallelism(
                        Place.LOCAL, manual, degree, threshold, limit, autoLimit, serversTarget, maxServers, hint)
                : this;
    }

    /** The degree that the hint or the manual policy asks for, or 0 if it is to be computed. */
    int asked() {
        return switch (hint.kind()) {
            case DEGREE -> hint.degree();
            case MANUAL -> degree;
            case AUTO, PARALLEL -> 0;
            case NONE -> manual ? degree : 0;
        };
    }

    /** The threads of a job that has work for any number. */
    public int mostThreads() {
        return Math.min(Math.min(limit, maxServers), asked() > 0 ? asked() : Math.max(autoLimit, leastComputed()));
    }

    /** Whether only its estimate can make a statement parallel. */
    public boolean goesByEstimate() {
        return asked() == 0 && leastComputed() == 1 && !threshold.isZero();
    }

    int leastComputed() {
        return hint.kind() == ParallelHint.Kind.PARALLEL ? 2 : 1;
    }

    double thresholdNanos() {
        return (double) threshold.getSeconds() * 1e9 + threshold.getNano();
    }

    /** How long a job that was thought short runs alone before it takes helpers. */
    public long patienceNanos() {
        return Math.max(MIN_PATIENCE_NANOS, (long) Math.min(1e18, PATIENCE_IN_THRESHOLDS * thresholdNanos()));
    }
}

package dev.quern.cost;

import dev.quern.hadoop.ClusterCapacity;
import dev.quern.hadoop.JobSize;
import dev.quern.plan.JobPlan;
import dev.quern.table.Zone;
import org.jspecify.annotations.Nullable;

/** Chooses a job's degree of parallelism and its runner. */
public final class Chooser {
    /** No plan costs more for each row that it reads, unless its joins multiply them. */
    private static final double WORST_ROW_NANOS = 1000;

    private final Parallelism policy;
    private final Surroundings around;

    public Chooser(Parallelism policy, Surroundings around) {
        this.policy = policy;
        this.around = around;
    }

    /**
     * Whether a plan needs exchanges even if it is estimated to be short: because it is sure to be parallel, or because it
     * may prove long, and then takes helpers.
     */
    public boolean needsExchanges(long largestSourceRows) {
        if (policy.runner() == Parallelism.Place.HADOOP) {
            return true;
        }
        return policy.mostThreads() > 1
                && (policy.asked() > 1
                        || (largestSourceRows > Zone.DEFAULT_ROWS
                                && (double) largestSourceRows * WORST_ROW_NANOS > (double) policy.patienceNanos()));
    }

    /** Each thread gets half a threshold's work or more. */
    private int wanted(double serialNanos) {
        if (policy.asked() > 0) {
            return policy.asked();
        }
        double threshold = policy.thresholdNanos();
        return serialNanos < threshold
                ? policy.leastComputed()
                : (int) Math.min(Integer.MAX_VALUE, 2 * serialNanos / threshold);
    }

    private int degree(JobEstimate estimate) {
        return Math.min(wanted(estimate.serialNanos()), policy.mostThreads());
    }

    /** A statement that is to be serial stays in this process. */
    private boolean mayMove(JobPlan plan, JobEstimate estimate) {
        return policy.runner() == Parallelism.Place.AUTO
                && wanted(estimate.serialNanos()) > 1
                && ClusterCost.isInReach(plan, estimate);
    }

    public Decision choose(JobPlan plan, JobEstimate estimate) {
        int degree = degree(estimate);
        Grounds.Placement placement = mayMove(plan, estimate) ? place(plan, estimate, degree) : null;
        boolean moves = placement != null && placement.clusterNanos() < placement.localNanos();
        return new Decision(
                degree,
                moves || policy.runner() == Parallelism.Place.HADOOP,
                placement != null && moves ? placement.size() : JobSize.USUAL,
                Math.round(estimate.serialNanos()),
                new Grounds(policy, wanted(estimate.serialNanos()), Math.round(estimate.coldNanos()), placement));
    }

    /** Null if the job would end here before one on the cluster had started, so that YARN is not even asked. */
    private Grounds.@Nullable Placement place(JobPlan plan, JobEstimate estimate, int degree) {
        double local = estimate.serialNanos() / JobEstimate.speedUp(degree);
        ClusterCost cost = new ClusterCost(plan, estimate, around.rates());
        if (local <= cost.leastNanos(degree)) {
            return null;
        }
        ClusterCapacity cluster = around.cluster().capacity(degree);
        if (cluster.slots() == 0) {
            return new Grounds.Placement(local, Double.POSITIVE_INFINITY, JobSize.USUAL);
        }
        ClusterCost.Offer offer = cost.on(cluster, degree);
        return new Grounds.Placement(local, offer.nanos(), offer.size());
    }
}

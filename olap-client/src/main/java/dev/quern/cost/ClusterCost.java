package dev.quern.cost;

import dev.quern.file.Locations;
import dev.quern.hadoop.ClusterCapacity;
import dev.quern.hadoop.JobSettings;
import dev.quern.hadoop.JobSize;
import dev.quern.plan.JobPlan;
import dev.quern.plan.Output;
import dev.quern.plan.Stage;

/** How long a plan would take as MapReduce jobs, and with how many tasks. */
final class ClusterCost {
    /** From submitting a job to its first task's first row, and from its last row to the client. */
    private static final double JOB_START_NANOS = 7e9;

    /** Each later round of tasks starts new JVMs. */
    private static final double TASK_START_NANOS = 2e9;

    /** A new JVM compiles its code while it works. */
    private static final double TASK_SLOWDOWN = 1.5;

    private static final double SHUFFLE_BYTE_NANOS = 10;

    private final JobPlan plan;
    private final JobEstimate estimate;
    private final Rates rates;
    private int jobs;
    private double mapNanos;
    private double reduceNanos;
    private double clientNanos;
    private long bytes;
    private long splits;

    record Offer(double nanos, JobSize size) {}

    ClusterCost(JobPlan plan, JobEstimate estimate, Rates rates) {
        this.plan = plan;
        this.estimate = estimate;
        this.rates = rates;
        plan.stages().forEach(this::add);
    }

    static Work startOf(int jobs) {
        Work work = new Work();
        work.add(Work.Kind.JOB_START, jobs * JOB_START_NANOS);
        return work;
    }

    /** Whether tasks could reach all that the plan reads and writes. */
    static boolean isInReach(JobPlan plan, JobEstimate estimate) {
        return !(plan.last().output() instanceof Output.Write write
                        && Locations.isLocal(write.target().folder()))
                && estimate.scans().values().stream().noneMatch(scan -> scan.home() == JobEstimate.Home.DISK)
                && estimate.scans().values().stream().anyMatch(scan -> scan.home() == JobEstimate.Home.CLUSTER);
    }

    private void add(Stage stage) {
        StageEstimate own = estimate.stages().get(stage.id());
        if (!isInTasks(stage)) {
            clientNanos += (double) own.nanos();
            return;
        }
        double shuffled = stage.output() instanceof Output.Write
                ? 0
                : (double) own.rows() * StepCosts.rowBytes(stage.outputTypes()) * SHUFFLE_BYTE_NANOS;
        boolean gathered = stage.output() instanceof Output.Gather || stage.output() instanceof Output.Broadcast;
        clientNanos += gathered ? shuffled : 0;
        JobEstimate.Scan scan = estimate.scans().get(stage.id());
        if (scan == null) {
            reduceNanos += (double) own.nanos() * TASK_SLOWDOWN + shuffled;
            jobs++;
        } else {
            mapNanos += ((double) own.nanos() + scan.savedNanos()) * TASK_SLOWDOWN + shuffled;
            bytes += scan.bytes();
            splits += scan.splits();
            jobs += stage.output() instanceof Output.Hash && !plan.filtersAheadOfShuffle(stage) ? 0 : 1;
        }
    }

    private boolean isInTasks(Stage stage) {
        JobEstimate.Scan scan = estimate.scans().get(stage.id());
        return scan != null
                ? scan.home() == JobEstimate.Home.CLUSTER
                        && !(stage.output() instanceof Output.Broadcast && scan.bytes() <= JobSettings.CLIENT_BYTES)
                : plan.isReduce(stage) && plan.producers(stage).stream().anyMatch(this::isInTasks);
    }

    /** No cluster, however large, takes less. */
    double leastNanos(int threads) {
        return rates.nanos(startOf(Math.max(1, jobs))) + clientNanos / JobEstimate.speedUp(threads);
    }

    /** A task gets at least as much work as starting it costs, and all run at once if they can. */
    Offer on(ClusterCapacity cluster, int threads) {
        double taskCores = (double) cluster.cores() / cluster.slots();
        double worthwhile = Math.min(cluster.slots(), Math.ceil(mapNanos / Math.max(1, taskCores) / TASK_START_NANOS));
        int maps = (int) Math.max(
                1,
                Math.min(
                        (double) splits, Math.max(worthwhile, Math.ceil((double) bytes / JobSettings.MAX_TASK_BYTES))));
        int reducers =
                reduceNanos == 0 ? 0 : (int) Math.min(cluster.slots(), Math.ceil(reduceNanos / TASK_START_NANOS));
        double rounds = Math.ceil((double) maps / cluster.slots());
        double nanos = leastNanos(threads)
                + (rounds - 1) * TASK_START_NANOS
                + mapNanos / (Math.min(maps, cluster.slots()) * taskCores)
                + reduceNanos / Math.max(1, Math.min(reducers, cluster.cores()));
        return new Offer(nanos, new JobSize(maps, bytes / maps + 1, reducers));
    }
}

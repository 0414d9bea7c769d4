package dev.quern.statement;

import dev.quern.cost.Decision;
import dev.quern.cost.Parallelism;
import dev.quern.cost.Rates;
import dev.quern.cost.RightOfWay;
import dev.quern.cost.Surroundings;
import dev.quern.cost.WorkerQueue;
import dev.quern.memory.MemoryAccount;
import dev.quern.operator.Cancellation;
import dev.quern.operator.JobMetrics;
import dev.quern.operator.Operator;
import dev.quern.plan.JobPlan;
import dev.quern.planner.PlannedJob;
import dev.quern.task.Job;
import dev.quern.task.LateHelpers;
import dev.quern.task.Runner;
import dev.quern.vector.Batch;
import dev.quern.write.Written;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Runs one statement's jobs where and how they were decided to run, and holds its workers until it is closed. Only the
 * first job can queue, so a statement never waits while it holds anything.
 */
public final class Dispatcher implements AutoCloseable {
    private final Machine machine;
    private final Function<Decision, Runner> runners;
    private final Surroundings.Cluster cluster;
    private final JobObserver observer;
    private final WorkerQueue.Ticket ticket;
    private final RightOfWay.Pass pass;
    private final long patienceNanos;
    private boolean begun;

    private final ClientTime client = new ClientTime();

    private volatile boolean typical;

    public Dispatcher(
            Machine machine,
            Parallelism policy,
            Function<Decision, Runner> runners,
            Surroundings.Cluster cluster,
            JobObserver observer) {
        this.machine = machine;
        this.runners = runners;
        this.cluster = cluster;
        this.observer = observer;
        this.ticket = machine.workers().ticket(policy.serversTarget(), policy.maxServers(), client::isStalled);
        this.pass = machine.cores.begin();
        this.patienceNanos = policy.patienceNanos();
    }

    Surroundings surroundings(MemoryAccount memory, Cancellation cancellation) {
        return new Surroundings(machine.store(), machine.rates(), cluster, memory, cancellation);
    }

    BackgroundCompaction compactor() {
        return machine.compactor;
    }

    /** The consumer says whether it wants more. */
    void query(PlannedJob planned, Execution execution, Predicate<Batch> consumer) {
        Operator result = new Operator() {
            @Override
            public boolean push(Batch batch) {
                execution.cancellation().check();
                client.begin();
                boolean wantsMore;
                try {
                    wantsMore = consumer.test(batch);
                } finally {
                    client.end();
                }
                if (!wantsMore) {
                    typical = false;
                }
                return wantsMore;
            }

            @Override
            public void finish() {}
        };
        run(planned, execution, (runner, job) -> {
            runner.query(job, result);
            return job;
        });
    }

    Written write(PlannedJob planned, Execution execution) {
        return run(planned, execution, Runner::write);
    }

    private <T> T run(PlannedJob planned, Execution execution, BiFunction<Runner, Job, T> call) {
        Decision decision = planned.decision();
        int degree = admit(decision, execution.cancellation());
        pass.expect(decision.serialNanos() / degree);
        execution.cancellation().pace(pass::step);
        // Stages are numbered within their job, so two jobs cannot share their counts.
        JobMetrics metrics = execution.metrics().stages().isEmpty() ? execution.metrics() : new JobMetrics();
        observer.starting(planned, degree, metrics);
        JobPlan plan =
                decision.degree() == degree ? planned.plan() : planned.plan().withThreads(degree);
        Job job = new Job(plan, planned.sources(), execution.memory(), execution.cancellation(), metrics);
        Runner runner = runners.apply(decision);
        client.reset();
        return decision.onHadoop()
                ? onHadoop(planned, metrics, () -> call.apply(runner, job))
                : locally(planned, degree, plan.options().threads(), () -> call.apply(runner, job));
    }

    /** MapReduce jobs wait in YARN's queues instead. */
    private int admit(Decision decision, Cancellation cancellation) {
        boolean first = !begun;
        begun = true;
        if (decision.degree() == 1 || decision.onHadoop()) {
            return decision.degree();
        }
        if (!first) {
            return ticket.takeIfFree(decision.degree());
        }
        boolean byEstimate = decision.grounds().policy().goesByEstimate();
        int degree = ticket.await(decision.degree(), decision.serialNanos(), byEstimate, cancellation, () -> {
            pass.retire();
            observer.queued();
        });
        pass.start(degree);
        return degree;
    }

    /** A job with more threads than its degree gets the others only if it runs long. */
    private <T> T locally(PlannedJob planned, int degree, int threads, Supplier<T> job) {
        AtomicInteger used = new AtomicInteger(degree);
        long number = machine.begun.incrementAndGet();
        typical = machine.running.incrementAndGet() == 1;
        long start = System.nanoTime();
        try {
            T result = threads == degree
                    ? job.get()
                    : new LateHelpers(patienceNanos + Rates.mostColdNanos(), () -> widen(threads, used)).around(job);
            long elapsed = System.nanoTime() - start;
            boolean alone = typical && machine.begun.get() == number && client.nanos() < elapsed / 4;
            planned.estimate().ranLocally(elapsed - client.nanos(), used.get(), alone, machine.rates());
            return result;
        } finally {
            machine.running.decrementAndGet();
        }
    }

    private int widen(int wanted, AtomicInteger used) {
        int granted = ticket.takeIfFree(wanted);
        if (granted > 1) {
            used.set(granted);
            observer.widened(granted);
        }
        return granted;
    }

    private <T> T onHadoop(PlannedJob planned, JobMetrics metrics, Supplier<T> job) {
        long start = System.nanoTime();
        T result = job.get();
        List<String> jobs = metrics.jobIds();
        if (!jobs.isEmpty() && !jobs.get(0).startsWith("job_local")) {
            planned.estimate().ranOnYarn(System.nanoTime() - start - client.nanos(), jobs.size(), machine.rates());
        }
        return result;
    }

    @Override
    public void close() {
        ticket.close();
        pass.close();
    }
}

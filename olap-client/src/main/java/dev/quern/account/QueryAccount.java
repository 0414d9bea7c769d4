package dev.quern.account;

import dev.quern.operator.JobMetrics;
import dev.quern.operator.Metric;
import dev.quern.operator.StageMetrics;
import dev.quern.plan.Input;
import dev.quern.plan.JobPlan;
import dev.quern.plan.Stage;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The account of one statement while it runs. These calls only take notes: whoever writes or reads the log makes the
 * record from them. Thread-safe.
 */
public final class QueryAccount {
    private static final int LONGEST_ERROR = 2000;
    private static final long NOT_YET = -1;

    /** @param tables by stage, what it scans, or null */
    private record Job(List<@Nullable String> tables, JobMetrics metrics) {}

    /** A statement's end. The secrets are those that its message may hold although its text does not. */
    private record Failure(QuernException error, Collection<String> secrets) {}

    private final QueryLog log;
    private final long id;
    private final String user;
    private final String text;
    private final long startMicros;
    private final long startNanos = System.nanoTime();
    private final List<Job> jobs = new ArrayList<>();

    private QueryState state = QueryState.RUNNING;
    private int degree;
    private boolean onHadoop;
    private long estimatedNanos;
    private long planningNanos = NOT_YET;
    private long queuedSince;
    private long queuedNanos;
    private long elapsedNanos;
    private long rows;
    private @Nullable Failure failure;

    /** Counts the changes that another process should hear of. */
    private int version;

    QueryAccount(QueryLog log, long id, String user, String text, long startMicros) {
        this.log = log;
        this.id = id;
        this.user = user;
        this.text = text;
        this.startMicros = startMicros;
    }

    public long id() {
        return id;
    }

    /** It waits for workers, until the next job starts. */
    public synchronized void queued() {
        queuedSince = advance(QueryState.QUEUED);
    }

    /**
     * Its counts are read when they are wanted.
     *
     * @param metrics this job's alone
     */
    public synchronized void jobStarts(
            JobPlan plan, JobMetrics metrics, int threads, boolean hadoop, long serialNanos) {
        advance(QueryState.RUNNING);
        List<@Nullable String> tables = new ArrayList<>(plan.stages().size());
        for (Stage stage : plan.stages()) {
            tables.add(stage.input() instanceof Input.Scan scan ? scan.tableName() : null);
        }
        jobs.add(new Job(tables, metrics));
        degree = Math.max(degree, threads);
        onHadoop |= hadoop;
        estimatedNanos += serialNanos;
    }

    public synchronized void widened(int threads) {
        degree = Math.max(degree, threads);
        version++;
    }

    /** Call this or {@link #failed} once, when no job is running any more. */
    public void finished(long rowCount) {
        synchronized (this) {
            rows = rowCount;
            elapsedNanos = advance(QueryState.FINISHED);
        }
        ended();
    }

    /**
     * Ends it as failed or, if the error says so, as cancelled.
     *
     * @param secrets values, such as those of settings, which must not be recorded
     */
    public void failed(QuernException error, Collection<String> secrets) {
        boolean cancelled = error.code() == ErrorCode.CANCELLED || error.code() == ErrorCode.TIMEOUT;
        synchronized (this) {
            failure = new Failure(error, secrets);
            elapsedNanos = advance(cancelled ? QueryState.CANCELLED : QueryState.FAILED);
        }
        ended();
    }

    private void ended() {
        log.ended(state, elapsedNanos);
    }

    /** Returns the time since the start. */
    private long advance(QueryState next) {
        long now = System.nanoTime() - startNanos;
        if (planningNanos == NOT_YET) {
            planningNanos = now;
        }
        if (state == QueryState.QUEUED) {
            queuedNanos += now - queuedSince;
        }
        if (state != next || jobs.isEmpty()) {
            version++;
        }
        state = next;
        return now;
    }

    synchronized int version() {
        return version;
    }

    /** As things stand. The slow parts hold no lock, so that the statement never waits for them. */
    QueryRecord record(Wording wording) {
        QueryState stateNow;
        QueryRecord.Times times;
        QueryRecord.Work work;
        long rowsNow;
        Failure failureNow;
        synchronized (this) {
            long elapsed = state.hasEnded() ? elapsedNanos : System.nanoTime() - startNanos;
            times = new QueryRecord.Times(
                    elapsed,
                    planningNanos == NOT_YET ? elapsed : planningNanos,
                    queuedNanos + (state == QueryState.QUEUED ? elapsed - queuedSince : 0));
            stateNow = state;
            work = work();
            rowsNow = rows;
            failureNow = failure;
        }
        // A statement that has come as far as a job is well formed, however it ends.
        Wording.Kept kept = wording.keep(text, stateNow == QueryState.FINISHED || work.degree() > 0);
        String error = failureNow == null ? "" : describe(failureNow, kept.hidesSecret());
        return new QueryRecord(
                id,
                user,
                Client.current(),
                kept.text(),
                kept.fingerprint(),
                stateNow,
                startMicros,
                times,
                work,
                rowsNow,
                error);
    }

    private QueryRecord.Work work() {
        List<String> jobIds = new ArrayList<>();
        List<ScanRecord> scans = new ArrayList<>();
        long interconnect = 0;
        long spilled = 0;
        int firstStage = 0;
        for (Job job : jobs) {
            jobIds.addAll(job.metrics.jobIds());
            for (int stage = 0; stage < job.tables.size(); stage++) {
                StageMetrics counts = job.metrics.stage(stage);
                interconnect += counts.get(Metric.BYTES_OUT);
                spilled += counts.get(Metric.BYTES_SPILLED);
                String table = job.tables.get(stage);
                if (table != null) {
                    addSlices(firstStage + stage, Secrets.withoutLogin(table), counts, scans);
                }
            }
            firstStage += job.tables.size();
        }
        return new QueryRecord.Work(degree, onHadoop, estimatedNanos, jobIds, interconnect, spilled, scans);
    }

    private static void addSlices(int stage, String table, StageMetrics counts, List<ScanRecord> scans) {
        counts.slices()
                .forEach((number, slice) -> scans.add(new ScanRecord(
                        stage, number, slice.host().orElse(Client.current().host()), table, ScanCounts.of(slice))));
    }

    /** A message may quote any piece of a secret, in any form, so none of it is kept if it might. */
    private static String describe(Failure failure, boolean textHasSecret) {
        String message = failure.error.describe();
        return textHasSecret
                        || Secrets.mayBeIn(message)
                        || failure.secrets.stream().anyMatch(message::contains)
                ? failure.error.code() + ": the message is not kept, since it may hold a secret"
                : StringUtils.abbreviate(message, LONGEST_ERROR);
    }
}

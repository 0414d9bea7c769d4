package dev.quern.hadoop;

import dev.quern.operator.Metric;
import dev.quern.operator.StageMetrics;
import dev.quern.table.ChunkStore;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.io.IOException;
import java.util.List;
import java.util.OptionalDouble;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobCounter;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskCompletionEvent;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Submits a job and sees it to its end: a failure becomes its task's own error, and a cancellation kills it. */
final class JobWatch {
    private static final long IN_PROCESS_POLL_MILLIS = 1;
    private static final long YARN_POLL_MILLIS = 100;
    private static final int POLLS_PER_FAILURE_CHECK = 5;
    private static final int EVENTS_PER_POLL = 1000;
    private static final int CRASH_LINES = 15;

    private final Job job;
    private final JobFolder folder;
    private final dev.quern.task.Job statement;
    private int eventsSeen;
    private String lastCrash = "";

    JobWatch(Job job, JobFolder folder, dev.quern.task.Job statement) {
        this.job = job;
        this.folder = folder;
        this.statement = statement;
    }

    /** The tasks share the statement's cancellation, so a cancelled job fails by itself. */
    void runInProcess(ChunkStore store) throws IOException, InterruptedException {
        TaskHost host = new TaskHost(store, statement.memory(), statement.cancellation(), new ConcurrentHashMap<>());
        TaskHost.BY_JOB.put(folder.location(), host);
        try {
            submit();
            while (!job.isComplete()) {
                Thread.sleep(IN_PROCESS_POLL_MILLIS);
            }
        } finally {
            TaskHost.BY_JOB.remove(folder.location());
        }
        requireSuccess(job.getStatus());
        TaskReport.addAll(List.copyOf(host.reports().values()), statement.metrics());
    }

    void runOnYarn(TemporaryFolder temporary, JobListener listener) throws IOException, InterruptedException {
        statement.cancellation().check();
        // YARN may accept a job whose submission then fails.
        temporary.jobMayBeRunning(true);
        JobStatus status;
        try {
            submit();
            listener.jobSubmitted(job.getJobID().toString(), job.getTrackingURL());
            status = await(listener);
        } catch (RuntimeException | IOException | InterruptedException reason) {
            // The client finds a bad property before it asks YARN for anything.
            boolean neverSent =
                    reason.getCause() instanceof IllegalArgumentException && reason instanceof QuernException;
            temporary.jobMayBeRunning(!neverSent && !kill(reason));
            throw reason;
        } finally {
            listener.jobEnded();
        }
        temporary.jobMayBeRunning(false);
        requireSuccess(status);
        TaskReport.addAll(folder.reports(), statement.metrics());
    }

    private void submit() throws IOException, InterruptedException {
        try {
            if (JobSettings.isYarn(job.getConfiguration())) {
                job.submit();
            } else {
                InProcessJob.submit(job);
            }
            statement.metrics().addJob(job.getJobID().toString());
        } catch (IllegalArgumentException e) {
            throw new QuernException(
                    ErrorCode.INVALID_PARAMETER, "Hadoop refused the value of a property: " + e.getMessage(), e);
        } catch (ClassNotFoundException e) {
            throw new IOException("a class that the configuration names is missing: " + e.getMessage(), e);
        }
    }

    private JobStatus await(JobListener listener) throws IOException, InterruptedException {
        for (int poll = 0; ; poll++) {
            JobStatus status = job.getStatus();
            if (status.isJobComplete()) {
                return status;
            }
            listener.jobProgress(
                    status.getMapProgress(),
                    job.getNumReduceTasks() == 0
                            ? OptionalDouble.empty()
                            : OptionalDouble.of(status.getReduceProgress()));
            statement.cancellation().check();
            if (poll % POLLS_PER_FAILURE_CHECK == 0) {
                failIfATaskAlwaysWill();
                noteCrashes();
            }
            Thread.sleep(YARN_POLL_MILLIS);
        }
    }

    private void failIfATaskAlwaysWill() {
        try {
            for (JobFolder.Failure failure : folder.failures()) {
                if (failure.isFinal()) {
                    throw new QuernException(failure.code(), failure.message());
                }
            }
        } catch (IOException e) {
            // Looking only saves retries, so a NameNode that is away for a moment must not end the job.
            LoggerFactory.getLogger(JobWatch.class).warn("Could not look for failed tasks", e);
        }
    }

    /** A task that dies before Quern's code runs leaves no report, and what its master knows goes with the master. */
    private void noteCrashes() throws IOException, InterruptedException {
        for (TaskCompletionEvent event : job.getTaskCompletionEvents(eventsSeen, EVENTS_PER_POLL)) {
            eventsSeen++;
            if (event.getStatus() == TaskCompletionEvent.Status.FAILED) {
                lastCrash = String.join("\n", job.getTaskDiagnostics(event.getTaskAttemptId()))
                        .lines()
                        .map(String::strip)
                        .filter(line -> !line.isEmpty())
                        .distinct()
                        .limit(CRASH_LINES)
                        .collect(Collectors.joining("\n  ", "\nThe last attempt that failed said:\n  ", ""));
            }
        }
    }

    /** Returns whether YARN says that the job has ended. */
    private boolean kill(Exception reason) {
        try {
            job.killJob();
            if (!job.isComplete()) {
                return false;
            }
            // A master that is killed before it starts leaves its staging folder behind.
            Path staging = new Path(job.getConfiguration().get("mapreduce.job.dir"));
            staging.getFileSystem(job.getConfiguration()).delete(staging, true);
            return true;
        } catch (IOException | RuntimeException e) {
            reason.addSuppressed(e);
            return false;
        }
    }

    private void requireSuccess(JobStatus status) throws IOException {
        if (status.getState() == JobStatus.State.SUCCEEDED) {
            return;
        }
        String reason = String.valueOf(status.getFailureInfo())
                .strip()
                .lines()
                .findFirst()
                .orElse("");
        if (status.getState() == JobStatus.State.KILLED) {
            throw new QuernException(ErrorCode.CANCELLED, "Hadoop job " + job.getJobID() + " was killed: " + reason);
        }
        for (JobFolder.Failure failure : folder.failures()) {
            // Where Hadoop names the task that ended the job, another task's report may be of an attempt that was made
            // good.
            String task = TaskAttemptID.forName(failure.attempt()).getTaskID().toString();
            if (failure.isFinal() || reason.contains(task) || !reason.contains("task_")) {
                throw new QuernException(failure.code(), failure.message());
            }
        }
        throw new QuernException(
                ErrorCode.IO_ERROR,
                "Hadoop job %s failed: %s. Its logs are at %s%s"
                        .formatted(job.getJobID(), reason, job.getTrackingURL(), lastCrash));
    }

    private @Nullable Counters counters() {
        try {
            return job.getCounters();
        } catch (IOException e) {
            LoggerFactory.getLogger(JobWatch.class).warn("Could not get the counters of a job that succeeded", e);
            return null;
        }
    }

    /** Adds what only Hadoop knows. It has no counters once the master is gone, without a history server. */
    void addCounters(TaskPlan plan) throws IOException {
        StageMetrics mapSide = statement.metrics().stage(plan.maps().get(0).id());
        mapSide.add(Metric.JOBS, 1);
        mapSide.add(Metric.REDUCE_TASKS, plan.reducers());
        Counters counters = counters();
        if (counters == null) {
            return;
        }
        mapSide.add(
                Metric.MAP_MILLIS, counters.findCounter(JobCounter.MILLIS_MAPS).getValue());
        mapSide.add(
                Metric.BYTES_SHUFFLED,
                counters.findCounter(TaskCounter.REDUCE_SHUFFLE_BYTES).getValue());
        mapSide.add(
                Metric.PEAK_TASK_BYTES,
                counters.findCounter(TaskCounter.MAP_PHYSICAL_MEMORY_BYTES_MAX).getValue());
    }
}

package dev.quern.operator;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** The counts of a job, by stage. Any thread may add to them or read them while it runs. */
public final class JobMetrics {
    private final Map<Integer, StageMetrics> stages = new ConcurrentHashMap<>();
    private final List<String> jobIds = new CopyOnWriteArrayList<>();
    private volatile boolean measuresSteps;

    /** Records that a MapReduce job was submitted. */
    public void addJob(String id) {
        jobIds.add(id);
    }

    /** Call it before the job runs. Steps are not measured otherwise, since that costs a little for each batch. */
    public void measureSteps() {
        measuresSteps = true;
    }

    public boolean measuresSteps() {
        return measuresSteps;
    }

    public List<String> jobIds() {
        return List.copyOf(jobIds);
    }

    public StageMetrics stage(int id) {
        return stages.computeIfAbsent(id, unused -> new StageMetrics());
    }

    public List<StageMetrics> stages() {
        return List.copyOf(stages.values());
    }

    public long total(Metric metric) {
        return stages.values().stream().mapToLong(stage -> stage.get(metric)).sum();
    }
}

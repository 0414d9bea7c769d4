package dev.quern.bench.cluster;

import static java.util.Objects.requireNonNull;

import dev.quern.bench.mapreduce.EmptyJob;
import dev.quern.bench.mapreduce.OrdinaryJob;
import dev.quern.bench.mapreduce.StarJoin;
import dev.quern.bench.race.Answer;
import dev.quern.bench.race.Case;
import dev.quern.bench.race.ColdProcess;
import dev.quern.bench.race.Contender;
import dev.quern.bench.race.Options;
import dev.quern.bench.race.Trial;
import dev.quern.bench.race.Trial.Figure;
import dev.quern.bench.workload.ClusterTables;
import dev.quern.bench.workload.Dataset;
import dev.quern.operator.JobMetrics;
import dev.quern.operator.Metric;
import dev.quern.operator.StageMetrics;
import dev.quern.session.Connection;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;

/** Runs the jobs and processes that the wanted cases need, one at a time. Quern's jobs serve every case. */
record ClusterRace(ClusterTables tables, Connection connection, ColdProcess cold, Options options) {
    void run(List<Trial> trials, int warmup, int runs) throws IOException {
        for (int round = 1; round <= warmup; round++) {
            options.log("Warm-up " + round);
            warmUp(trials.get(0));
        }
        for (int round = 1; round <= runs; round++) {
            options.log("Run " + round + " of " + runs);
            // Queries of one shape share an empty job.
            Map<EmptyJob, Long> emptyMillis = new HashMap<>();
            for (Trial trial : trials) {
                EmptyJob shape = quern(trial);
                if (options.wants(Case.OVERHEAD)) {
                    overhead(trial, shape, emptyMillis);
                }
            }
        }
        if (options.wants(Case.MAPREDUCE)) {
            options.log("Ordinary jobs");
            for (Trial trial : trials) {
                ordinary(trial);
            }
        }
    }

    private void warmUp(Trial trial) throws IOException {
        Contender.Counted result = ask(trial);
        if (options.wants(Case.OVERHEAD) || options.wants(Case.MAPREDUCE)) {
            try (Job job = PeerJobs.withParquet("warm-up")) {
                shape(result.metrics()).run(job);
            }
        }
        if (options.wants(Case.OVERHEAD)) {
            // The launcher's first run makes its archive of classes.
            trial.check("a cold process", cold.run(trial.sql(Dataset.QUERN)));
        }
    }

    private EmptyJob quern(Trial trial) {
        long start = System.nanoTime();
        JobMetrics metrics = ask(trial).metrics();
        trial.add(Figure.JOB_TIME, millisSince(start));
        trial.add(Figure.JOBS, metrics.total(Metric.JOBS));
        trial.add(Figure.MAPS, metrics.total(Metric.MAP_TASKS));
        trial.add(Figure.REDUCERS, metrics.total(Metric.REDUCE_TASKS));
        trial.add(Figure.MAP_TIME, metrics.total(Metric.MAP_MILLIS));
        trial.add(Figure.SHUFFLED_BYTES, metrics.total(Metric.BYTES_SHUFFLED));
        List<StageMetrics> mapSides = metrics.stages().stream()
                .filter(stage -> stage.get(Metric.JOBS) > 0)
                .toList();
        trial.add(
                Figure.CHUNKS_READ,
                mapSides.stream()
                        .mapToLong(stage -> stage.get(Metric.CHUNKS) - stage.get(Metric.CHUNKS_SKIPPED))
                        .sum());
        trial.add(Figure.CHUNKS_LOCAL, metrics.total(Metric.CHUNKS_LOCAL));
        trial.add(
                Figure.PEAK_TASK_BYTES,
                mapSides.stream()
                        .mapToLong(stage -> stage.get(Metric.PEAK_TASK_BYTES))
                        .max()
                        .orElseThrow());
        return shape(metrics);
    }

    private Contender.Counted ask(Trial trial) {
        Contender.Counted result = Contender.ask(connection, trial.sql(tables.schema()));
        trial.check("Quern's job", result.answer());
        if (result.metrics().total(Metric.MAP_MILLIS) == 0) {
            throw new IllegalStateException(trial.query().label()
                    + " has no map time from YARN: it needed no job, or mapreduce.framework.name is not yarn");
        }
        return result;
    }

    private void overhead(Trial trial, EmptyJob shape, Map<EmptyJob, Long> emptyMillis) throws IOException {
        if (!emptyMillis.containsKey(shape)) {
            long start = System.nanoTime();
            try (Job job = PeerJobs.bare("empty")) {
                shape.run(job);
            }
            emptyMillis.put(shape, millisSince(start));
        }
        trial.add(Figure.EMPTY_JOB_TIME, requireNonNull(emptyMillis.get(shape)));
        long start = System.nanoTime();
        Answer answer = cold.run(trial.sql(Dataset.QUERN));
        trial.add(Figure.COLD_TIME, millisSince(start));
        trial.check("a cold process", answer);
    }

    private void ordinary(Trial trial) throws IOException {
        Optional<StarJoin> join = ClusterSuite.ordinary(trial.query());
        if (join.isEmpty()) {
            options.log("  " + trial.query().label() + " has no ordinary job");
            return;
        }
        long start = System.nanoTime();
        try (Job job = PeerJobs.withParquet("ordinary " + trial.query().label())) {
            Path scratch = new Path(job.getWorkingDirectory(), ".quern-bench-" + UUID.randomUUID());
            OrdinaryJob.Result result = OrdinaryJob.run(job, join.get(), tables::chunks, scratch);
            trial.add(Figure.ORDINARY_JOB_TIME, millisSince(start));
            trial.check("the ordinary job", Answer.of(result.rows()));
            trial.add(Figure.ORDINARY_MAPS, result.maps());
            trial.add(Figure.ORDINARY_MAP_TIME, result.mapMillis());
        }
    }

    private static EmptyJob shape(JobMetrics metrics) {
        return new EmptyJob((int) metrics.total(Metric.MAP_TASKS), (int) metrics.total(Metric.REDUCE_TASKS));
    }

    private static long millisSince(long start) {
        return (System.nanoTime() - start) / 1_000_000;
    }
}

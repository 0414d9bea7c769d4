package dev.quern.hadoop;

import dev.quern.local.JobExecution;
import dev.quern.plan.AggregateCall;
import dev.quern.plan.Input;
import dev.quern.plan.JobPlan;
import dev.quern.plan.Output;
import dev.quern.plan.Stage;
import dev.quern.plan.Step;
import dev.quern.vector.Batch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;
import org.apache.hadoop.mapreduce.security.TokenCache;

/** Defines one MapReduce job, with the files that its tasks need, and runs it. */
final class MapReduceJob {
    /** Writing a value costs far more than scanning it. This errs on the high side, as does the next. */
    private static final long SCANS_PER_WRITE = 100;
    /** A load's files may be compressed. */
    private static final long VALUES_PER_INPUT_BYTE = 4;

    private final JobChain chain;
    private final JobExecution client;
    private final JobSettings settings;
    private final TemporaryFolder temporary;
    private final JobListener listener;
    private final List<MapSide> maps;
    private final Stage output;
    private final Job job;
    private final JobFolder folder;

    /** The output stage reduces the maps' output, or is the one map side's own. */
    MapReduceJob(
            JobChain chain,
            JobSettings settings,
            TemporaryFolder temporary,
            JobListener listener,
            List<MapSide> maps,
            Stage output)
            throws IOException {
        this.chain = chain;
        this.client = chain.client();
        this.settings = settings;
        this.temporary = temporary;
        this.listener = listener;
        this.maps = maps;
        this.output = output;
        // A copy of a JobConf would share its tokens, which Hadoop cancels when the first job ends.
        this.job = Job.getInstance(new Configuration(settings.configuration));
        this.folder = new JobFolder(job.getConfiguration(), new Path(temporary.path, "stage-" + output.id()));
        folder.announce();
    }

    JobOutput run() throws IOException, InterruptedException {
        List<ChunkGroup> splits = new ArrayList<>();
        List<String> subjects = new ArrayList<>();
        LongSummaryStatistics values = new LongSummaryStatistics();
        for (MapSide side : maps) {
            List<ChunkGroup> own = side.splits(splits.size(), settings.taskBytes());
            splits.addAll(own);
            if (side instanceof MapSide.Chunks chunks && side.stage().input() instanceof Input.Scan scan) {
                subjects.add(scan.tableName());
                own.forEach(
                        split -> values.accept(split.rowCount() * scan.fields().size()));
                obtainTokens(chunks.chunks().get(0).handle().location());
            } else if (side instanceof MapSide.Inputs inputs) {
                subjects.add("load");
                own.forEach(split -> values.accept(split.getLength() * VALUES_PER_INPUT_BYTE));
                for (InputTasks.Task task : inputs.tasks()) {
                    obtainTokens(task.plan().parts().stream()
                            .map(part -> part.file().storedAt())
                            .toArray(String[]::new));
                }
            } else {
                own.forEach(split -> values.accept(split.getLength()));
            }
        }
        TaskPlan plan = share(reducers(splits));
        ChunkInputFormat.writeSplits(folder, splits);
        if (settings.onYarn) {
            boolean writes = output.output() instanceof Output.Write;
            JobSettings.chooseTaskJvm(
                    job.getConfiguration(), writes ? values.getSum() * SCANS_PER_WRITE : values.getMax());
        } else {
            InProcessJob.prepare(job, temporary.path, values.getMax(), settings);
        }
        job.setInputFormatClass(ChunkInputFormat.class);
        job.setMapperClass(StageMapper.class);
        job.setPartitionerClass(StagePartitioner.class);
        if (plan.combiner() != null) {
            job.setCombinerClass(StageCombiner.class);
        }
        JobOutput result = run(plan, subjects.isEmpty() ? "stage " + output.id() : subjects.get(0), splits.size());
        passOnRemarks(splits);
        return result;
    }

    /** Gives each load what its tasks had to say of their input, in row order. */
    private void passOnRemarks(List<ChunkGroup> splits) throws IOException {
        for (MapSide side : maps) {
            for (ChunkGroup split : splits) {
                if (side instanceof MapSide.Inputs inputs
                        && split.contents().stage() == side.stage().id()) {
                    folder.readRemarks(split.contents().number(), inputs.input()::accept);
                }
            }
        }
    }

    private int reducers(List<ChunkGroup> splits) {
        if (maps.get(0).stage().id() == output.id()) {
            return 0;
        }
        // Only rows that have been written can be sampled.
        boolean sampled = maps.stream().allMatch(side -> side instanceof MapSide.Files files && files.run());
        return maps.get(0).stage().output() instanceof Output.Range && !sampled
                ? 1
                : settings.partitions(splits.size(), shuffledBytes(splits));
    }

    /** States are far fewer than the rows that they sum up, but rows that are joined or sorted are not. */
    private long shuffledBytes(List<ChunkGroup> splits) {
        return !output.steps().isEmpty()
                        && output.steps().get(0) instanceof Step.Aggregate merge
                        && merge.calls().stream().allMatch(AggregateCall::merging)
                ? 0
                : splits.stream().mapToLong(ChunkGroup::getLength).sum();
    }

    private byte[] splitters(int reducers) throws IOException {
        Stage first = maps.get(0).stage();
        if (reducers <= 1 || !(first.output() instanceof Output.Range)) {
            return new byte[0];
        }
        return RangeSample.splitters(
                first,
                maps.stream()
                        .flatMap(side -> ((MapSide.Files) side).parts().stream())
                        .toList(),
                reducers,
                job.getConfiguration());
    }

    /** Writes what the tasks read besides their splits. */
    private TaskPlan share(int reducers) throws IOException {
        JobPlan whole =
                client.job().plan().withStages(maps.stream().map(MapSide::stage).toList());
        Map<Integer, List<Batch>> held = new LinkedHashMap<>();
        List<TaskInputs.Part> parts = new ArrayList<>();
        Stream<Stage> running = maps.stream()
                .filter(side -> !(side instanceof MapSide.Files files && files.run()))
                .map(MapSide::stage);
        for (int stage : Stream.concat(running, Stream.of(output))
                .flatMap(reader -> whole.broadcastInputs(reader).stream())
                .distinct()
                .toList()) {
            chain.largeBroadcast(stage)
                    .ifPresentOrElse(
                            written -> parts.addAll(TaskInputs.Part.of(stage, written)),
                            () -> held.put(stage, client.broadcast(stage)));
        }
        List<TaskPlan.MapStage> mapStages = maps.stream()
                .map(side -> new TaskPlan.MapStage(side.stage().id(), side.bounds()))
                .toList();
        TaskPlan plan = new TaskPlan(
                whole,
                mapStages,
                output.id(),
                reducers,
                splitters(reducers),
                client.job().memory().limit(),
                parts);
        TaskInputs inputs = new TaskInputs(job.getConfiguration(), folder);
        inputs.write(plan, held);
        if (settings.onYarn) {
            inputs.distribute(plan, job);
        }
        return plan;
    }

    /** Hadoop gets tokens only for the files that it knows of, and these are not among them. */
    private void obtainTokens(String... locations) throws IOException {
        if (settings.onYarn) {
            TokenCache.obtainTokensForNamenodes(
                    job.getCredentials(),
                    Stream.of(locations).map(Path::new).toArray(Path[]::new),
                    job.getConfiguration());
        }
    }

    private JobOutput run(TaskPlan plan, String subject, int mapTasks) throws IOException, InterruptedException {
        if (!settings.isChosen("mapreduce.job.name")) {
            job.setJobName("quern " + subject);
        }
        job.setReducerClass(StageReducer.class);
        job.setNumReduceTasks(plan.reducers());
        job.setOutputKeyClass(IntWritable.class);
        job.setOutputValueClass(BytesWritable.class);
        FileOutputFormat.setOutputPath(job, folder.output());
        if (output.output() instanceof Output.Write write) {
            obtainTokens(write.target().folder());
        }
        try (job) {
            JobWatch watch = new JobWatch(job, folder, client.job());
            if (settings.onYarn) {
                prepareForYarn();
                watch.runOnYarn(temporary, listener);
            } else {
                watch.runInProcess(settings.store);
            }
            watch.addCounters(plan);
        }
        return JobOutput.in(folder.output(), plan.reducers() > 0 ? plan.reducers() : mapTasks, job.getConfiguration());
    }

    private void prepareForYarn() throws IOException {
        Configuration configuration = job.getConfiguration();
        List<String> tags = new ArrayList<>(configuration.getTrimmedStringCollection("mapreduce.job.tags"));
        tags.add(temporary.tag());
        configuration.set("mapreduce.job.tags", String.join(",", tags));
        job.setOutputFormatClass(SequenceFileOutputFormat.class);
        TaskLibraries.addTo(job);
    }
}

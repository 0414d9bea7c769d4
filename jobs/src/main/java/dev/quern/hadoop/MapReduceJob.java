package dev.quern.hadoop;

import dev.quern.local.JobExecution;
import dev.quern.plan.Input;
import dev.quern.plan.Output;
import dev.quern.plan.Stage;
import dev.quern.scan.ScanWork;
import dev.quern.table.ChunkSplit;
import dev.quern.type.ColumnBounds;
import dev.quern.vector.Batch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.CombineSequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;
import org.apache.hadoop.mapreduce.security.TokenCache;

/** Defines one MapReduce job, with the files that its tasks need, and runs it. */
final class MapReduceJob {
    private final JobChain chain;
    private final JobExecution client;
    private final JobSettings settings;
    private final TemporaryFolder temporary;
    private final JobListener listener;
    private final Stage map;
    private final Stage output;
    private final Job job;
    private final JobFolder folder;

    /** The output stage reduces the map stage's output, or is the map stage itself. */
    MapReduceJob(
            JobChain chain,
            JobSettings settings,
            TemporaryFolder temporary,
            JobListener listener,
            Stage map,
            Stage output)
            throws IOException {
        this.chain = chain;
        this.client = chain.client();
        this.settings = settings;
        this.temporary = temporary;
        this.listener = listener;
        this.map = map;
        this.output = output;
        // A copy of a JobConf would share its tokens, which Hadoop cancels when the first job ends.
        this.job = Job.getInstance(new Configuration(settings.configuration));
        this.folder = new JobFolder(job.getConfiguration(), new Path(temporary.path, "stage-" + output.id()));
        folder.announce();
    }

    JobOutput runOverChunks(ScanWork work) throws IOException, InterruptedException {
        List<ChunkSplit> chunks =
                work.splits().stream().map(ChunkSplit.class::cast).toList();
        List<ChunkGroup> groups = SplitPlanner.plan(chunks, settings.taskBytes());
        TaskPlan plan = share(settings.partitions(groups.size()), work.bounds(), map, output);
        ChunkInputFormat.writeSplits(folder, groups);
        Input.Scan scan = (Input.Scan) map.input();
        long mostRows = groups.stream().mapToLong(ChunkGroup::rowCount).max().orElseThrow();
        // Writing costs far more for each value than scanning does.
        JobSettings.chooseTaskJvm(
                job.getConfiguration(),
                output.output() instanceof Output.Write
                        ? Long.MAX_VALUE
                        : mostRows * scan.fields().size());
        job.setInputFormatClass(ChunkInputFormat.class);
        job.setMapperClass(StageMapper.class);
        if (plan.combiner() != null) {
            job.setCombinerClass(StageCombiner.class);
        }
        obtainTokens(chunks.get(0).handle().location());
        return run(plan, scan.tableName(), groups.size());
    }

    /** An earlier job has run the map stage and keyed its rows, so Hadoop's own mapper only passes them on. */
    JobOutput runOver(JobOutput input) throws IOException, InterruptedException {
        TaskPlan plan = share(input.partitions(), List.of(), output);
        JobSettings.chooseTaskJvm(job.getConfiguration(), Long.MAX_VALUE);
        job.setInputFormatClass(CombineSequenceFileInputFormat.class);
        FileInputFormat.setInputPaths(
                job, input.parts().stream().map(FileStatus::getPath).toArray(Path[]::new));
        FileInputFormat.setMaxInputSplitSize(job, Math.max(settings.taskBytes(), 1 << 20));
        return run(plan, "stage " + output.id(), 0);
    }

    /** Writes what the tasks of these stages read. */
    private TaskPlan share(int partitions, List<ColumnBounds> bounds, Stage... stages) throws IOException {
        Map<Integer, List<Batch>> held = new LinkedHashMap<>();
        List<TaskInputs.Part> parts = new ArrayList<>();
        for (int stage : Stream.of(stages)
                .flatMap(reader -> reader.broadcastInputs().stream())
                .distinct()
                .toList()) {
            chain.largeBroadcast(stage)
                    .ifPresentOrElse(
                            written -> parts.addAll(TaskInputs.Part.of(stage, written)),
                            () -> held.put(stage, client.broadcast(stage)));
        }
        TaskPlan plan = new TaskPlan(
                client.job().plan(),
                map.id(),
                output.id(),
                partitions,
                bounds,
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
    private void obtainTokens(String location) throws IOException {
        if (settings.onYarn) {
            TokenCache.obtainTokensForNamenodes(
                    job.getCredentials(), new Path[] {new Path(location)}, job.getConfiguration());
        }
    }

    private JobOutput run(TaskPlan plan, String subject, int maps) throws IOException, InterruptedException {
        if (!settings.isChosen("mapreduce.job.name")) {
            job.setJobName("quern " + subject);
        }
        job.setReducerClass(StageReducer.class);
        job.setNumReduceTasks(plan.reducers());
        job.setOutputKeyClass(IntWritable.class);
        job.setOutputValueClass(BytesWritable.class);
        job.setOutputFormatClass(SequenceFileOutputFormat.class);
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
                prepareForThisProcess();
                watch.runInProcess(settings.store);
            }
            watch.addCounters(plan);
        }
        return JobOutput.in(
                folder.output(),
                plan.reducers() > 0 ? plan.reducers() : maps,
                plan.partitions(),
                job.getConfiguration());
    }

    private void prepareForYarn() throws IOException {
        Configuration configuration = job.getConfiguration();
        List<String> tags = new ArrayList<>(configuration.getTrimmedStringCollection("mapreduce.job.tags"));
        tags.add(temporary.tag());
        configuration.set("mapreduce.job.tags", String.join(",", tags));
        TaskLibraries.addTo(job);
    }

    private void prepareForThisProcess() {
        String scratch = temporary.path.toUri().getPath();
        job.getConfiguration().set("mapreduce.cluster.local.dir", scratch + "/local");
        job.getConfiguration().set("mapreduce.jobtracker.staging.root.dir", scratch + "/staging");
    }
}

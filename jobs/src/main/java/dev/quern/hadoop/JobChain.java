package dev.quern.hadoop;

import dev.quern.format.PlannedInput;
import dev.quern.local.JobExecution;
import dev.quern.local.StageDelegate;
import dev.quern.plan.Input;
import dev.quern.plan.Output;
import dev.quern.plan.Stage;
import dev.quern.scan.ScanWork;
import dev.quern.table.ChunkStore;
import dev.quern.table.TableSnapshot;
import dev.quern.table.TableSource;
import dev.quern.task.Job;
import dev.quern.task.OrderedSink;
import dev.quern.task.Sink;
import dev.quern.task.StageFunction;
import dev.quern.vector.BatchCodec;
import dev.quern.write.Written;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The MapReduce jobs of one statement: decides which stages they run, and links them through temporary files. */
final class JobChain implements StageDelegate, AutoCloseable {
    private final Job job;
    private final ChunkStore store;
    private final Map<String, String> properties;
    private final JobSize size;
    private final JobListener listener;
    private final JobExecution client;
    private final KeySummaries summaries;
    /** By stage: what its job wrote, or nothing if the client must run it. */
    private final Map<Integer, Optional<JobOutput>> outputs = new HashMap<>();

    private @Nullable JobSettings settings;
    private @Nullable TemporaryFolder temporary;

    JobChain(Job job, ChunkStore store, Map<String, String> properties, JobSize size, JobListener listener) {
        this.job = job;
        this.store = store;
        this.properties = properties;
        this.size = size;
        this.listener = listener;
        this.client = new JobExecution(job, store, this);
        this.summaries = new KeySummaries(job);
    }

    JobExecution client() {
        return client;
    }

    /** What a job's tasks wrote for the last stage, unless that stage is the client's. */
    Optional<Written> writeInTasks() {
        return HadoopCall.run(() -> {
            JobOutput output = produce(job.plan().last());
            return output == null ? Optional.empty() : Optional.of(output.written());
        });
    }

    @Override
    public boolean tryRun(Stage stage, Sink sink) {
        return HadoopCall.run(() -> {
            JobOutput output = produce(stage);
            if (output != null) {
                output.read(stage.outputTypes(), sink);
            }
            return output != null;
        });
    }

    /** What a job wrote for a broadcast stage, if that is too much to pass through the client. */
    Optional<JobOutput> largeBroadcast(int stage) {
        return HadoopCall.run(() -> Optional.ofNullable(produce(job.plan().stage(stage)))
                .filter(output -> output.bytes() > settings().clientBytes()));
    }

    private @Nullable JobOutput produce(Stage stage) throws IOException, InterruptedException {
        Optional<JobOutput> output = outputs.get(stage.id());
        if (output == null) {
            output = Optional.ofNullable(suitsAJob(stage) ? runJobs(stage) : null);
            outputs.put(stage.id(), output);
        }
        return output.orElse(null);
    }

    private boolean suitsAJob(Stage stage) {
        if (stage.input() instanceof Input.Scan scan && job.sources().get(scan.source()) instanceof PlannedInput) {
            return job.plan().readsInputInTasks() && !endsInBroadcast(stage);
        } else if (stage.input() instanceof Input.Scan scan) {
            return job.sources().get(scan.source()) instanceof TableSnapshot table
                    && !scan.onlyCounts()
                    && !(endsInBroadcast(stage)
                            && table.storedBytes() <= settings().clientBytes());
        } else if (stage.input() instanceof Input.Shared shared) {
            return largeBroadcast(shared.stage()).isPresent();
        }
        List<Stage> producers = job.plan().producers(stage);
        if (producers.stream().noneMatch(this::suitsAJob)) {
            return false;
        }
        // Gathered rows are the client's, except those of a union on its way to a table, a join or a shuffle.
        return !(producers.get(0).output() instanceof Output.Gather)
                || (!(stage.output() instanceof Output.Gather) && stage.steps().isEmpty() && producers.size() > 1);
    }

    /** Rows that are to be sorted are written first: then the client can sort a few itself, or choose ranges for many. */
    private boolean mapsStraightInto(Stage producer, Stage reader) {
        boolean suits = producer.output() instanceof Output.Range
                ? reader.output() instanceof Output.Write
                        && producer.input() instanceof Input.Scan scan
                        && job.sources().get(scan.source()) instanceof TableSnapshot table
                        && table.storedBytes() <= settings().clientBytes()
                : producer.output() instanceof Output.Hash && !job.plan().filtersAheadOfShuffle(producer);
        return suits && job.plan().producers(producer).isEmpty() && suitsAJob(producer);
    }

    private boolean endsInBroadcast(Stage stage) {
        return stage.output() instanceof Output.Broadcast
                || job.plan().stages().stream()
                        .anyMatch(reader -> reader.input() instanceof Input.FromStages from
                                && from.stages().contains(stage.id())
                                && endsInBroadcast(reader));
    }

    private @Nullable JobOutput runJobs(Stage stage) throws IOException, InterruptedException {
        List<Stage> producers = job.plan().producers(stage);
        if (producers.isEmpty()) {
            return runJob(List.of(mapSide(stage)), stage);
        }
        List<MapSide> sides = new ArrayList<>();
        List<Stage> ofClient = new ArrayList<>();
        boolean gathers = producers.get(0).output() instanceof Output.Gather;
        for (Stage producer : producers) {
            if (mapsStraightInto(producer, stage)) {
                sides.add(mapSide(producer));
                continue;
            }
            JobOutput earlier = produce(producer);
            if (earlier == null) {
                ofClient.add(producer);
            }
            sides.add(new MapSide.Files(producer, earlier == null ? List.of() : earlier.parts(), true));
        }
        if (!(stage.output() instanceof Output.Write) && isLittle(sides)) {
            return null;
        }
        for (Stage producer : ofClient) {
            sides.set(producers.indexOf(producer), new MapSide.Files(producer, writeFromClient(producer), true));
        }
        if (!gathers) {
            return runJob(sides, stage);
        }
        List<FileStatus> parts = sides.stream()
                .flatMap(side -> ((MapSide.Files) side).parts().stream())
                .toList();
        return stage.output() instanceof Output.Write
                ? runJob(List.of(new MapSide.Files(stage, parts, false)), stage)
                : new JobOutput(settings().configuration, parts);
    }

    /** Whether all that a stage reads has been computed, and is little enough for the client. */
    private boolean isLittle(List<MapSide> sides) {
        return sides.stream().allMatch(side -> side instanceof MapSide.Files files && files.run())
                && sides.stream()
                                .flatMap(side -> ((MapSide.Files) side).parts().stream())
                                .mapToLong(FileStatus::getLen)
                                .sum()
                        <= settings().clientBytes();
    }

    private MapSide mapSide(Stage stage) throws IOException {
        if (stage.input() instanceof Input.Shared shared) {
            return new MapSide.Files(
                    stage, largeBroadcast(shared.stage()).orElseThrow().parts(), false);
        }
        Input.Scan scan = (Input.Scan) stage.input();
        List<Input.JoinFilter> ofTasks =
                scan.joinFilters().stream().map(this::forTasks).toList();
        List<Input.JoinFilter> ofClient = job.plan().options().storageIndex()
                ? ofTasks.stream().map(this::forClient).toList()
                : List.of();
        Stage mapped = new Stage(stage.id(), scan.withJoinFilters(ofTasks), stage.steps(), stage.output());
        // Without its steps, the stage builds only the key filters that prune.
        try (StageFunction function =
                client.prepare(new Stage(stage.id(), scan.withJoinFilters(ofClient), List.of(), stage.output()))) {
            TableSource source = job.sources().get(scan.source());
            ScanWork work = function.prune(source);
            return source instanceof PlannedInput input
                    ? new MapSide.Inputs(
                            mapped,
                            input,
                            new InputTasks(settings(), temporary(), job.cancellation()).of(input),
                            work.bounds())
                    : new MapSide.Chunks(mapped, work);
        }
    }

    /** Tasks are given every broadcast, but of a partitioned build side only a summary. */
    private Input.JoinFilter forTasks(Input.JoinFilter filter) {
        Stage build = job.plan().stage(filter.buildStage());
        if (build.output() instanceof Output.Broadcast) {
            return filter;
        }
        return HadoopCall.run(() -> {
            JobOutput output = produce(build);
            return output == null ? summaries.of(filter, client.broadcast(build.id())) : summaries.of(filter, output);
        });
    }

    private Input.JoinFilter forClient(Input.JoinFilter filter) {
        return filter.summary() != null
                ? filter
                : largeBroadcast(filter.buildStage())
                        .map(output -> summaries.of(filter, output))
                        .orElse(filter);
    }

    private List<FileStatus> writeFromClient(Stage stage) throws IOException {
        Path file = new Path(temporary().path, "client-" + stage.id());
        RecordFiles.write(
                settings().configuration,
                file,
                out -> client.run(
                        stage, new OrderedSink(batch -> out.accept(0, BatchCodec.encode(batch)), job.memory())));
        return List.of(file.getFileSystem(settings().configuration).getFileStatus(file));
    }

    private JobOutput runJob(List<MapSide> sides, Stage output) throws IOException, InterruptedException {
        List<MapSide> busy = sides.stream().filter(side -> !side.isEmpty()).toList();
        return busy.isEmpty()
                ? JobOutput.EMPTY
                : new MapReduceJob(this, settings(), temporary(), listener, busy, output).run();
    }

    private TemporaryFolder temporary() throws IOException {
        if (temporary == null) {
            temporary = TemporaryFolder.create(settings(), job.plan().last().output());
        }
        return temporary;
    }

    private JobSettings settings() {
        if (settings == null) {
            settings = new JobSettings(store, properties, size, job);
        }
        return settings;
    }

    @Override
    public void close() {
        client.close();
        if (temporary != null) {
            temporary.close();
        }
    }
}

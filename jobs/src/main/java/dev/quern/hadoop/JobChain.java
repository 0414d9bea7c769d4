package dev.quern.hadoop;

import dev.quern.local.JobExecution;
import dev.quern.local.StageDelegate;
import dev.quern.plan.Input;
import dev.quern.plan.Output;
import dev.quern.plan.Stage;
import dev.quern.scan.ScanWork;
import dev.quern.table.ChunkStore;
import dev.quern.table.TableSnapshot;
import dev.quern.table.WrittenChunk;
import dev.quern.task.Job;
import dev.quern.task.Sink;
import dev.quern.task.StageFunction;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The MapReduce jobs of one statement: decides which stages they run, and links them through temporary files. */
final class JobChain implements StageDelegate, AutoCloseable {
    private final Job job;
    private final ChunkStore store;
    private final Map<String, String> properties;
    private final JobListener listener;
    private final JobExecution client;
    /** By stage: what its job wrote, or nothing if the client must run it. */
    private final Map<Integer, Optional<JobOutput>> outputs = new HashMap<>();

    private @Nullable JobSettings settings;
    private @Nullable TemporaryFolder temporary;

    JobChain(Job job, ChunkStore store, Map<String, String> properties, JobListener listener) {
        this.job = job;
        this.store = store;
        this.properties = properties;
        this.listener = listener;
        this.client = new JobExecution(job, store, this);
    }

    JobExecution client() {
        return client;
    }

    /** The chunks that a job's tasks wrote for the last stage, unless that stage is the client's. */
    Optional<List<WrittenChunk>> writeInTasks() {
        return HadoopCall.run(() -> {
            JobOutput output = produce(job.plan().last());
            return output == null ? Optional.empty() : Optional.of(output.chunks());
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
        if (stage.input() instanceof Input.Scan scan) {
            return job.sources().get(scan.source()) instanceof TableSnapshot table
                    && !(endsInBroadcast(stage)
                            && table.storedBytes() <= settings().clientBytes());
        }
        Stage producer = producer(stage);
        if (producer == null || producer.output() instanceof Output.Gather) {
            return false;
        }
        // Rows that are sorted only to be gathered come to the client in any case, and it sorts on all its threads.
        boolean sortsForClient = producer.output() instanceof Output.Range && stage.output() instanceof Output.Gather;
        return !sortsForClient && suitsAJob(producer);
    }

    private @Nullable Stage producer(Stage stage) {
        return stage.input() instanceof Input.FromStage from ? job.plan().stage(from.stage()) : null;
    }

    private boolean endsInBroadcast(Stage stage) {
        return stage.output() instanceof Output.Broadcast
                || job.plan().stages().stream()
                        .anyMatch(reader -> reader.input() instanceof Input.FromStage from
                                && from.stage() == stage.id()
                                && endsInBroadcast(reader));
    }

    private @Nullable JobOutput runJobs(Stage stage) throws IOException, InterruptedException {
        Stage producer = producer(stage);
        Stage map = producer == null ? stage : producer;
        if (map.input() instanceof Input.Scan scan) {
            // Without its steps, the stage builds only the key filters that prune.
            List<Input.JoinFilter> small = scan.joinFilters().stream()
                    .filter(filter -> largeBroadcast(filter.buildStage()).isEmpty())
                    .toList();
            ScanWork work;
            try (StageFunction function =
                    client.prepare(new Stage(map.id(), scan.withJoinFilters(small), List.of(), map.output()))) {
                work = function.prune(job.sources().get(scan.source()));
            }
            return work.splits().isEmpty()
                    ? JobOutput.EMPTY
                    : newJob(map, stage).runOverChunks(work);
        }
        JobOutput input = produce(map);
        if (input == null || (input.bytes() <= settings().clientBytes() && !(stage.output() instanceof Output.Write))) {
            return null;
        }
        return input.parts().isEmpty() ? JobOutput.EMPTY : newJob(map, stage).runOver(input);
    }

    private MapReduceJob newJob(Stage map, Stage output) throws IOException {
        if (temporary == null) {
            temporary = TemporaryFolder.create(settings(), job.plan().last().output());
        }
        return new MapReduceJob(this, settings(), temporary, listener, map, output);
    }

    private JobSettings settings() {
        if (settings == null) {
            settings = new JobSettings(store, properties, job);
        }
        return settings;
    }

    @Override
    public void close() {
        if (temporary != null) {
            temporary.close();
        }
    }
}

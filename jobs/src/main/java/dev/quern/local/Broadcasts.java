package dev.quern.local;

import dev.quern.memory.MemoryAccount;
import dev.quern.plan.JobPlan;
import dev.quern.plan.Stage;
import dev.quern.task.CollectingSink;
import dev.quern.task.Sink;
import dev.quern.vector.Batch;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;

/** The outputs of a job's broadcast stages, each held from when it is first needed until its last reader is ready. */
final class Broadcasts {
    private final JobPlan plan;
    private final MemoryAccount memory;
    private final IntFunction<Optional<List<Batch>>> given;
    private final BiConsumer<Stage, Sink> runner;
    private final Map<Integer, Held> held = new HashMap<>();
    private final Map<Integer, Integer> readersLeft = new HashMap<>();

    private record Held(List<Batch> batches, MemoryAccount memory) {}

    Broadcasts(
            JobPlan plan,
            MemoryAccount memory,
            IntFunction<Optional<List<Batch>>> given,
            BiConsumer<Stage, Sink> runner) {
        this.given = given;
        this.plan = plan;
        this.memory = memory;
        this.runner = runner;
        for (Stage reader : plan.stages()) {
            plan.inputs(reader).forEach(stage -> readersLeft.merge(stage, 1, Integer::sum));
        }
    }

    List<Batch> of(int stage) {
        return given.apply(stage).orElseGet(() -> computed(stage));
    }

    private List<Batch> computed(int stage) {
        Held output = held.get(stage);
        if (output == null) {
            MemoryAccount own = memory.child();
            CollectingSink sink = new CollectingSink(own);
            runner.accept(plan.stage(stage), sink);
            output = new Held(sink.drain(), own);
            held.put(stage, output);
        }
        return output.batches();
    }

    /** Says that a stage will ask for its broadcasts no more. */
    void doneWith(Stage reader) {
        for (int stage : plan.inputs(reader)) {
            Held output = readersLeft.merge(stage, -1, Integer::sum) == 0 ? held.remove(stage) : null;
            if (output != null) {
                output.memory().close();
            }
        }
    }
}

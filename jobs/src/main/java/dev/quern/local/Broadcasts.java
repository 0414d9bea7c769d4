package dev.quern.local;

import dev.quern.plan.JobPlan;
import dev.quern.plan.Output;
import dev.quern.plan.Stage;
import dev.quern.shuffle.Spool;
import dev.quern.task.Sink;
import dev.quern.task.TaskContext;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;

/** The outputs of a job's broadcast stages, each held from when it is first needed until its last reader is ready. A hash output that filters a scan is held too, until its join takes it. */
final class Broadcasts {
    private final JobPlan plan;
    private final TaskContext task;
    private final IntFunction<Optional<Spool>> given;
    private final BiConsumer<Stage, Sink> runner;
    private final Map<Integer, Spool> held = new HashMap<>();
    private final Map<Integer, Integer> readersLeft = new HashMap<>();

    Broadcasts(TaskContext task, IntFunction<Optional<Spool>> given, BiConsumer<Stage, Sink> runner) {
        this.given = given;
        this.plan = task.plan();
        this.task = task;
        this.runner = runner;
        for (Stage reader : plan.stages()) {
            plan.inputs(reader).forEach(stage -> readersLeft.merge(stage, 1, Integer::sum));
        }
    }

    Spool of(int stage) {
        return given.apply(stage).orElseGet(() -> computed(stage));
    }

    private Spool computed(int id) {
        Spool output = held.get(id);
        if (output == null) {
            output = task.collect(plan.stage(id), sink -> runner.accept(plan.stage(id), sink));
            held.put(id, output);
        }
        return output;
    }

    /** Hands over a hash output that was computed early, for a join filter. */
    Optional<Spool> takeEarly(Stage stage) {
        return stage.output() instanceof Output.Hash ? Optional.ofNullable(held.remove(stage.id())) : Optional.empty();
    }

    /** Says that a stage will ask for its broadcasts no more. */
    void doneWith(Stage reader) {
        for (int stage : plan.inputs(reader)) {
            boolean last = readersLeft.merge(stage, -1, Integer::sum) == 0;
            Spool output = last && plan.stage(stage).output() instanceof Output.Broadcast ? held.remove(stage) : null;
            if (output != null) {
                output.close();
            }
        }
    }
}

package dev.quern.local;

import dev.quern.memory.MemoryAccount;
import dev.quern.operator.Operator;
import dev.quern.plan.Input;
import dev.quern.plan.Stage;
import dev.quern.plan.Step;
import dev.quern.shuffle.KeyTable;
import dev.quern.shuffle.Spool;
import dev.quern.task.Sink;
import dev.quern.task.TaskContext;
import dev.quern.vector.Batch;
import dev.quern.vector.BatchScratch;
import dev.quern.vector.Selection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;

/** Runs an {@link Input.Recursion} in this process, round after round, until one finds no rows or no more are wanted. */
final class Rounds {
    private final Input.Recursion recursion;
    private final TaskContext task;
    private final Broadcasts outer;
    private final Stage step;
    private final Map<Integer, Boolean> changes = new HashMap<>();

    /** Runs a stage that takes its broadcasts from the function where that gives any. */
    interface Round {
        void run(Stage stage, IntFunction<Optional<Spool>> given, MemoryAccount memory, Sink sink);
    }

    /** Finds a round's rows from those of the round before. */
    interface Advance extends AutoCloseable {
        void run(Spool previous, Sink sink);

        @Override
        default void close() {}
    }

    Rounds(Input.Recursion recursion, TaskContext task, Broadcasts outer) {
        this.recursion = recursion;
        this.task = task;
        this.outer = outer;
        this.step = task.plan().stage(recursion.step());
    }

    void run(Round round, Operator operators) {
        try (MemoryAccount memory = task.memory().child()) {
            TaskContext holding = task.withMemory(memory);
            UnaryOperator<Batch> unseen = recursion.distinct() ? unseenRows(memory) : UnaryOperator.identity();
            Spool rows = hold(outer.of(recursion.start()).iterator(), unseen, holding);
            if (emit(rows, operators)) {
                try (Advance advance = isSteady() ? new SteadyStep(step, holding, outer::of) : afresh(round, memory)) {
                    do {
                        rows = next(rows, advance, unseen, holding);
                    } while (emit(rows, operators));
                }
            }
        }
        operators.finish();
    }

    /** Makes new lookups and operators for each round. */
    private Advance afresh(Round round, MemoryAccount memory) {
        return (previous, sink) -> {
            try (MemoryAccount working = memory.child()) {
                round.run(step, stage -> broadcast(stage, previous), working, sink);
            }
        };
    }

    /** Closes the previous rows. */
    private Spool next(Spool previous, Advance advance, UnaryOperator<Batch> unseen, TaskContext holding) {
        try (previous;
                Spool found = holding.collect(step, sink -> advance.run(previous, sink))) {
            return hold(found.drain(), unseen, holding);
        }
    }

    private Spool hold(Iterator<Batch> found, UnaryOperator<Batch> unseen, TaskContext holding) {
        return holding.collect(step, sink -> found.forEachRemaining(batch -> keep(unseen.apply(batch), sink)));
    }

    /** Returns whether another round should follow. */
    private static boolean emit(Spool rows, Operator operators) {
        return !rows.isEmpty() && rows.stream().allMatch(operators::push);
    }

    private boolean isSteady() {
        return step.input() instanceof Input.Shared shared
                && shared.stage() == recursion.start()
                && step.steps().stream().allMatch(Step::worksRowByRow)
                && task.plan().broadcastInputs(step).stream().noneMatch(this::changes);
    }

    private static void keep(Batch batch, Sink sink) {
        if (batch.rowCount() > 0) {
            sink.accept(0, batch);
        }
    }

    /** What is the same in every round is computed once. */
    private Optional<Spool> broadcast(int stage, Spool previous) {
        if (stage == recursion.start()) {
            return Optional.of(previous);
        }
        return changes(stage) ? Optional.empty() : Optional.of(outer.of(stage));
    }

    private boolean changes(int stage) {
        Boolean known = changes.get(stage);
        if (known == null) {
            known = stage == recursion.start()
                    || task.plan().inputs(task.plan().stage(stage)).stream().anyMatch(this::changes);
            changes.put(stage, known);
        }
        return known;
    }

    private UnaryOperator<Batch> unseenRows(MemoryAccount memory) {
        KeyTable seen = new KeyTable(recursion.types(), memory);
        KeyTable.Cursor cursor = seen.cursor();
        return batch -> {
            int before = seen.size();
            cursor.findOrAdd(batch, new int[batch.rowCount()]);
            return new BatchScratch()
                    .take(seen.keys(), new Selection(null, before, seen.size() - before))
                    .retain();
        };
    }
}

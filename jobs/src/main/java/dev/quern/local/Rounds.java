package dev.quern.local;

import dev.quern.memory.MemoryAccount;
import dev.quern.operator.Operator;
import dev.quern.plan.Input;
import dev.quern.plan.Stage;
import dev.quern.shuffle.KeyTable;
import dev.quern.task.CollectingSink;
import dev.quern.task.Sink;
import dev.quern.task.TaskContext;
import dev.quern.vector.Batch;
import dev.quern.vector.BatchScratch;
import dev.quern.vector.Selection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;

/** Runs an {@link Input.Recursion} in this process, round after round, until one finds no rows or no more are wanted. */
final class Rounds {
    private final Input.Recursion recursion;
    private final TaskContext task;
    private final Broadcasts outer;
    private final Map<Integer, Boolean> changes = new HashMap<>();

    /** Runs a stage that takes its broadcasts from the function where that gives any. */
    interface Round {
        void run(Stage stage, IntFunction<Optional<List<Batch>>> given, MemoryAccount memory, Sink sink);
    }

    Rounds(Input.Recursion recursion, TaskContext task, Broadcasts outer) {
        this.recursion = recursion;
        this.task = task;
        this.outer = outer;
    }

    void run(Round round, Operator operators) {
        try (MemoryAccount memory = task.memory().child()) {
            UnaryOperator<Batch> unseen = recursion.distinct() ? unseenRows(memory) : UnaryOperator.identity();
            MemoryAccount held = memory.child();
            List<Batch> found = outer.of(recursion.start());
            while (true) {
                List<Batch> rows = found.stream()
                        .map(unseen)
                        .filter(batch -> batch.rowCount() > 0)
                        .toList();
                if (rows.isEmpty() || !rows.stream().allMatch(operators::push)) {
                    break;
                }
                MemoryAccount next = memory.child();
                CollectingSink sink = new CollectingSink(next);
                try (MemoryAccount working = memory.child()) {
                    round.run(task.plan().stage(recursion.step()), stage -> broadcast(stage, rows), working, sink);
                }
                found = sink.drain();
                held.close();
                held = next;
            }
        }
        operators.finish();
    }

    /** What is the same in every round is computed once. */
    private Optional<List<Batch>> broadcast(int stage, List<Batch> previous) {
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

package dev.quern.aggregate;

import dev.quern.memory.MemoryAccount;
import dev.quern.operator.OperatorContext;
import dev.quern.plan.Step;
import dev.quern.shuffle.GroupNumbers;
import dev.quern.vector.Batch;
import dev.quern.vector.BatchScratch;
import dev.quern.vector.Selection;
import dev.quern.vector.Vector;
import dev.quern.vector.VectorScratch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The groups seen so far, and every aggregate's state for each. Closing it frees its memory. */
final class GroupTable implements AutoCloseable {
    private final MemoryAccount memory;
    /** Absent without keys, when there is always exactly one group. */
    private final @Nullable GroupNumbers groups;

    private final Aggregator[] aggregators;
    private final VectorScratch numberScratch = new VectorScratch();
    private final BatchScratch keyScratch = new BatchScratch();

    GroupTable(Step.Aggregate step, OperatorContext context) {
        this.memory = context.memory().child();
        this.groups = step.keyTypes().isEmpty() ? null : new GroupNumbers(step.keyTypes(), memory);
        this.aggregators = new Aggregator[step.calls().size()];
        Arrays.setAll(aggregators, i -> new Aggregator(step.calls().get(i), memory, context.cancellation()));
        makeRoom();
    }

    int size() {
        return groups == null ? 1 : groups.size();
    }

    long bytes() {
        return memory.held();
    }

    void add(Batch batch) {
        int[] numbers = null;
        if (groups != null) {
            numbers = numberScratch.codes(batch.rowCount());
            groups.assign(batch, numbers);
            makeRoom();
        }
        for (Aggregator aggregator : aggregators) {
            aggregator.add(numbers, batch);
        }
    }

    private void makeRoom() {
        for (Aggregator aggregator : aggregators) {
            aggregator.ensureGroups(size());
        }
    }

    /** The keys of some groups, and then their results or states, as the phase demands. */
    Batch read(int first, int count, Step.Aggregate.Phase phase) {
        List<Vector> columns = new ArrayList<>();
        if (groups != null) {
            columns.addAll(keyScratch
                    .take(groups.keys(), new Selection(null, first, count))
                    .columns());
        }
        for (Aggregator aggregator : aggregators) {
            if (phase == Step.Aggregate.Phase.FINAL) {
                columns.add(aggregator.results(first, count));
            } else {
                columns.addAll(aggregator.states(first, count).columns());
            }
        }
        return new Batch(columns, count);
    }

    @Override
    public void close() {
        memory.close();
    }
}

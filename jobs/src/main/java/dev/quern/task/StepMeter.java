package dev.quern.task;

import dev.quern.operator.Operator;
import dev.quern.operator.StepMetrics;
import dev.quern.vector.Batch;
import org.jspecify.annotations.Nullable;

/** Stands between two steps, and counts the rows of the one before and the time of the one after. */
final class StepMeter implements Operator {
    private final @Nullable StepMetrics before;
    private final @Nullable StepMetrics after;
    private final Operator next;

    /** The first meter of a stage has no step before it, and the last none after. */
    StepMeter(@Nullable StepMetrics before, @Nullable StepMetrics after, Operator next) {
        this.before = before;
        this.after = after;
        this.next = next;
    }

    @Override
    public boolean push(Batch batch) {
        if (before != null) {
            before.rowsOut().add(batch.rowCount());
        }
        long start = System.nanoTime();
        boolean wanted = next.push(batch);
        charge(System.nanoTime() - start);
        return wanted;
    }

    @Override
    public void finish() {
        long start = System.nanoTime();
        next.finish();
        charge(System.nanoTime() - start);
    }

    /** The step before is charged for this time too, by its own meter, and so is given it back. */
    private void charge(long nanos) {
        if (after != null) {
            after.nanos().add(nanos);
        }
        if (before != null) {
            before.nanos().add(-nanos);
        }
    }
}

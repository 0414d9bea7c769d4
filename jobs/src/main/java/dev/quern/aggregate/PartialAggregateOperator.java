package dev.quern.aggregate;

import dev.quern.operator.Operator;
import dev.quern.operator.OperatorContext;
import dev.quern.plan.Step;
import dev.quern.vector.Batch;

/**
 * Groups what one thread sees, and hands the states on whenever its table has grown large. While nearly every row is a
 * group of its own, it skips the table and turns each row into a state.
 */
final class PartialAggregateOperator implements Operator {
    /** A table of more groups costs more in cache misses than the shuffle that it saves. */
    private static final int MAX_GROUPS = 1 << 21;

    /** Enough to tell a million groups, for which a table pays, from several million. */
    private static final int TRIAL_GROUPS = 1 << 17;

    /** Groups that rows do not come back to need not be kept, and a table of this many stays in the cache. */
    private static final int CLUSTERED_GROUPS = 1 << 14;

    private static final double USELESS_GROUPS_PER_ROW = 0.97;
    private static final int ROWS_BETWEEN_TRIALS = 1 << 23;

    private final Step.Aggregate step;
    private final OperatorContext context;
    private final Operator next;
    private GroupTable table;
    private long rows;
    private long rowsToSkip;

    PartialAggregateOperator(Step.Aggregate step, OperatorContext context, Operator next) {
        this.step = step;
        this.context = context;
        this.next = next;
        this.table = new GroupTable(step, context);
    }

    @Override
    public boolean push(Batch batch) {
        if (rowsToSkip > 0) {
            rowsToSkip -= batch.rowCount();
            return table.pushAsStates(batch, next);
        }
        table.add(batch);
        rows += batch.rowCount();
        boolean useless = table.size() >= TRIAL_GROUPS && table.size() > USELESS_GROUPS_PER_ROW * (double) rows;
        boolean clustered = table.size() >= CLUSTERED_GROUPS
                && !table.hasRevisited()
                && table.size() < USELESS_GROUPS_PER_ROW * (double) rows;
        if (!useless && !clustered && table.size() < MAX_GROUPS && table.bytes() < context.allowance()) {
            return true;
        }
        rowsToSkip = useless ? ROWS_BETWEEN_TRIALS : 0;
        rows = 0;
        boolean wanted = table.drain(step.phase(), next::push);
        table = new GroupTable(step, context);
        return wanted;
    }

    @Override
    public void finish() {
        table.drain(step.phase(), next::push);
        next.finish();
    }
}

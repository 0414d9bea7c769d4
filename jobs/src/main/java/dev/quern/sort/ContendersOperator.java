package dev.quern.sort;

import dev.quern.memory.MemoryAccount;
import dev.quern.operator.Operator;
import dev.quern.operator.OperatorContext;
import dev.quern.operator.StreamingOperator;
import dev.quern.plan.SortKey;
import dev.quern.plan.Step;
import dev.quern.shuffle.GroupNumbers;
import dev.quern.shuffle.RowOrder;
import dev.quern.vector.Batch;
import dev.quern.vector.BatchScratch;
import dev.quern.vector.FlatVector;
import dev.quern.vector.Selection;
import dev.quern.vector.VectorScratch;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link Step.Contenders}. For each group it keeps only the best few prefixes seen so far, and passes a row on at
 * once unless that many are certain to come before it.
 */
public final class ContendersOperator extends StreamingOperator {
    /** With more groups than this, few of their rows meet on one thread. */
    private static final int MAX_GROUPS = 1 << 21;

    private final Step.Contenders step;
    private final OperatorContext context;
    private final RowOrder order;
    private final MemoryAccount memory;
    private final VectorScratch scratch = new VectorScratch();
    private final VectorScratch flattened = new VectorScratch();
    private final BatchScratch output = new BatchScratch();
    private @Nullable GroupNumbers groups;

    /** For each group, its best prefixes, the last of them first. */
    private long[] best = {};

    public ContendersOperator(Step.Contenders step, OperatorContext context, Operator next) {
        super(next);
        this.step = step;
        this.context = context;
        this.order = new RowOrder(
                List.of(new SortKey(0, step.key().descending(), step.key().nullsFirst())));
        this.memory = context.memory().child();
        this.groups = new GroupNumbers(
                step.partition().stream().map(step.types()::get).toList(), memory, context.allowance());
    }

    @Override
    public boolean push(Batch batch) {
        if (groups == null) {
            return next.push(batch);
        }
        int count = batch.rowCount();
        int places = step.places();
        int[] numbers = scratch.codes(count);
        groups.assign(batch.project(step.partition()), numbers);
        if (groups.size() > MAX_GROUPS
                || memory.held() + 2L * Long.BYTES * groups.size() * places > context.allowance()) {
            free();
            return next.push(batch);
        } else if (best.length < groups.size() * places) {
            int filled = best.length;
            best = memory.grow(best, 2 * groups.size() * places);
            Arrays.fill(best, filled, best.length, Long.MAX_VALUE);
        }
        FlatVector[] values = {flattened.flatten(batch.column(step.key().column()))};
        long[] prefixes = scratch.longs(count);
        int[] rows = scratch.starts(count);
        int kept = 0;
        for (int row = 0; row < count; row++) {
            prefixes[row] = order.prefix(values, row);
        }
        // Without branches, so that the cache misses overlap.
        for (int row = 0; row < count; row++) {
            rows[kept] = row;
            kept += prefixes[row] <= best[numbers[row] * places] ? 1 : 0;
        }
        for (int i = 0; i < kept; i++) {
            insert(numbers[rows[i]] * places, places, prefixes[rows[i]]);
        }

        return kept == 0 || next.push(output.take(batch, Selection.of(rows, kept)));
    }

    private void insert(int start, int places, long prefix) {
        if (prefix < best[start]) {
            int at = start;
            for (; at + 1 < start + places && best[at + 1] > prefix; at++) {
                best[at] = best[at + 1];
            }
            best[at] = prefix;
        }
    }

    private void free() {
        groups = null;
        best = new long[0];
        memory.close();
    }

    @Override
    public void finish() {
        free();
        next.finish();
    }
}

package dev.quern.sort;

import dev.quern.operator.OperatorContext;
import dev.quern.operator.WidthLimiter;
import dev.quern.shuffle.RowOrder;
import dev.quern.shuffle.Spool;
import dev.quern.type.DataType;
import dev.quern.vector.Batch;
import dev.quern.vector.BatchScratch;
import dev.quern.vector.FlatVector;
import dev.quern.vector.Selection;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Merges runs of sorted rows. Each round takes from every run's current batch the rows up to the least of their last
 * rows, which no later row can come before, and sorts those as any others.
 */
final class SortedRuns {
    private static final int MAX_WIDTH = 64;

    private final RowOrder order;
    private final List<DataType> types;
    private final OperatorContext context;
    private final Deque<Spool> runs = new ArrayDeque<>();

    private static final class Cursor {
        final Iterator<Batch> batches;
        final BatchScratch scratch = new BatchScratch();
        FlatVector[] columns = {};
        int next;
        int end;

        Cursor(Spool run) {
            batches = run.drain();
        }

        boolean fill() {
            if (next == end && batches.hasNext()) {
                Batch batch = batches.next();
                columns = scratch.flatten(batch);
                next = 0;
                end = batch.rowCount();
            }
            return next < end;
        }
    }

    SortedRuns(RowOrder order, List<DataType> types, OperatorContext context) {
        this.order = order;
        this.types = types;
        this.context = context;
    }

    boolean isEmpty() {
        return runs.isEmpty();
    }

    /** Starts a run, and returns what takes its batches. */
    Predicate<Batch> add() {
        Spool run = new Spool(types, context);
        runs.add(run);
        BatchScratch slices = new BatchScratch();
        return batch -> WidthLimiter.slice(batch, context, slices, slice -> {
            run.append(slice);
            return true;
        });
    }

    /** Hands over all rows in order, for as long as they are wanted. */
    void drain(Predicate<Batch> consumer) {
        int width = (int) Math.max(
                2, Math.min(MAX_WIDTH, context.allowance() / (4 * runs.element().bytes(0) + 1)));
        while (runs.size() > width) {
            merge(take(width), add());
        }
        merge(take(runs.size()), consumer);
    }

    private List<Spool> take(int count) {
        return Stream.generate(runs::remove).limit(count).toList();
    }

    private void merge(List<Spool> sources, Predicate<Batch> consumer) {
        List<Cursor> cursors = new ArrayList<>(sources.stream().map(Cursor::new).toList());
        boolean wanted = true;
        for (cursors.removeIf(cursor -> !cursor.fill());
                wanted && !cursors.isEmpty();
                cursors.removeIf(cursor -> !cursor.fill())) {
            Cursor least = Collections.min(
                    cursors, (one, other) -> order.compare(one.columns, one.end - 1, other.columns, other.end - 1, 0));
            SortBuffer round = new SortBuffer(order, types, context);
            for (Cursor cursor : cursors) {
                int end = firstAfter(cursor, least.columns, least.end - 1);
                round.rows.append(
                        Batch.of(cursor.end, cursor.columns), new Selection(null, cursor.next, end - cursor.next));
                cursor.next = end;
            }
            wanted = round.drain(Long.MAX_VALUE, consumer);
        }
        sources.forEach(Spool::close);
    }

    private int firstAfter(Cursor cursor, FlatVector[] bound, int boundRow) {
        int low = cursor.next;
        int high = cursor.end;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (order.compare(cursor.columns, middle, bound, boundRow, 0) <= 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}

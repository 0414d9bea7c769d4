package dev.quern.scan;

import dev.quern.operator.Cancellation;
import dev.quern.operator.OperatorContext;
import dev.quern.plan.Input;
import dev.quern.table.IndexedZone;
import dev.quern.table.ReadContext;
import dev.quern.type.Field;
import dev.quern.vector.Batch;
import dev.quern.vector.BatchScratch;
import dev.quern.vector.FlatVector;
import dev.quern.vector.LongRange;
import dev.quern.vector.LongVector;
import dev.quern.vector.PerDictionary;
import dev.quern.vector.Selection;
import dev.quern.vector.StoredColumn;
import dev.quern.vector.Vector;
import dev.quern.vector.VectorScratch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Applies one condition to zones in the cheapest way that each zone's column allows, and tracks its pass rate. */
final class ZoneFilter {
    private static final double USELESS_PASS_RATE = 0.8;
    private static final double RARE_PASS_RATE = 0.02;
    private static final int ZONES_BETWEEN_RETRIES = 32;
    /** Old zones fade from the pass rate once this many rows have been seen. */
    private static final double ROWS_REMEMBERED = 1 << 17;

    // Rough cost of testing one row, in units of a table lookup.
    private static final double BLOCK_COST = 0.01;
    private static final double RANGE_COST = 0.4;
    private static final double TABLE_COST = 1;
    private static final double ROW_COST = 4;

    /** For writing down a row that passes, which the next test must then gather. */
    private static final double SURVIVOR_COST = 2;

    final ScanCondition condition;
    private final boolean byBlock;
    private final List<Field> fields;
    private final int fieldCount;
    private final int batchRows;
    private final Cancellation cancellation;
    private final RowPicker picker;
    private final BatchScratch inputs = new BatchScratch();
    private final VectorScratch passed = new VectorScratch();
    private @Nullable RowTest test;
    private final PerDictionary<PassingEntries> entryOutcomes =
            new PerDictionary<>(Integer.MAX_VALUE, this::testEntries);
    private final Backoff dictionaryLooks = new Backoff();

    private double rowsIn = 2;
    private double rowsOut = 1;
    private double cost;
    private int zonesIdle;

    ZoneFilter(ScanCondition condition, List<Field> fields, OperatorContext context, RowPicker picker) {
        this.cancellation = context.cancellation();
        this.picker = picker;
        this.condition = condition;
        this.byBlock = BlockPicker.suits(condition, fields);
        this.fields = fields;
        this.fieldCount = fields.size();
        this.batchRows = context.batchRows();
        this.cost = byBlock
                ? BLOCK_COST
                : condition.range() != null ? RANGE_COST : condition.table() != null ? TABLE_COST : ROW_COST;
    }

    /** The cost of removing one row: the lowest runs first. */
    double rank() {
        double passRate = rowsOut / rowsIn;
        return condition.role() == ScanCondition.Role.FIXED
                ? Double.POSITIVE_INFINITY
                : (cost + (byBlock ? 0 : SURVIVOR_COST * passRate)) / (1.001 - passRate);
    }

    /** Whether to run on the next zone. One that has been left out is tried again now and then, as data drifts. */
    boolean worthRunning() {
        return condition.role() != ScanCondition.Role.OPTIONAL
                || rowsOut / rowsIn < USELESS_PASS_RATE
                || ++zonesIdle % ZONES_BETWEEN_RETRIES == 0;
    }

    /**
     * Whether the zone's dictionary shows that no row passes. For the filter that runs first a look costs no reading, since
     * its column is needed anyway.
     */
    boolean failsEveryEntry(IndexedZone zone, ReadContext reads, boolean runsFirst) {
        if (condition.role() == ScanCondition.Role.FIXED || condition.fields().length != 1) {
            return false;
        }
        Field field = fields.get(condition.fields()[0]);
        boolean free = runsFirst && condition.role() == ScanCondition.Role.MOVABLE;
        if (!Input.Scan.isStored(field) || !(free || dictionaryLooks.isDue())) {
            return false;
        }
        FlatVector entries = zone.dictionary(field, reads);
        PassingEntries outcomes = entries == null ? null : entryOutcomes.of(entries, zone.rowCount());
        boolean fails = outcomes != null && outcomes.isEmpty();
        dictionaryLooks.note(fails);
        return fails;
    }

    /** Writes the selected rows that pass to {@code out}, which may be the selection's own array. */
    int apply(ZoneColumns columns, Selection selection, int[] out) {
        int kept = byBlock
                ? BlockPicker.select(test(), columns, selection, out)
                : condition.fields().length == 1
                        ? applyNarrow(columns.read(condition.fields()[0], selection), selection, out)
                        : -1;
        if (kept < 0) {
            cost = ROW_COST;
            kept = applyToRows(columns, selection, out);
        }
        double memory = rowsIn > ROWS_REMEMBERED || zonesIdle > 0 ? 0.5 : 1;
        rowsIn = rowsIn * memory + selection.count();
        rowsOut = rowsOut * memory + kept;
        zonesIdle = 0;
        return kept;
    }

    /** As {@link #apply}, but it may leave anything in {@code out}. */
    int count(ZoneColumns columns, Selection selection, int[] out) {
        boolean needsRows = byBlock || condition.fields().length != 1;
        return needsRows ? apply(columns, selection, out) : picker.counting(() -> apply(columns, selection, out));
    }

    /** Returns -1 if the column has no form that allows a shortcut. */
    private int applyNarrow(StoredColumn column, Selection selection, int[] out) {
        if (column instanceof StoredColumn.Coded coded) {
            PassingEntries outcomes = entryOutcomes.of(coded.dictionary(), selection.count());
            cost = TABLE_COST;
            return outcomes == null ? -1 : outcomes.pick(picker, coded.codes(), selection, out);
        }
        LongRange range = condition.range();
        if (range != null
                && rowsOut < RARE_PASS_RATE * rowsIn
                && column instanceof StoredColumn.Plain plain
                && plain.values() instanceof LongVector longs) {
            cost = TABLE_COST;
            return RowPicker.rarelyInRange(longs, range, selection, out);
        }
        if (!(column instanceof StoredColumn.Offsets offsets)) {
            return -1;
        }
        if (range != null) {
            cost = RANGE_COST;
            return picker.inRange(offsets, range, selection, out);
        }
        ValueTable table = condition.table();
        if (table == null || !table.covers(offsets)) {
            return -1;
        }
        cost = TABLE_COST;
        return table.pick(picker, offsets, selection, out);
    }

    private @Nullable PassingEntries testEntries(FlatVector entries) {
        byte[] outcomes = new byte[RowPicker.tableLength(entries.size())];
        return new EntryTest(test(), fieldCount, condition.fields()[0]).mark(entries, outcomes, 0)
                ? new PassingEntries(outcomes)
                : null;
    }

    private int applyToRows(ZoneColumns columns, Selection selection, int[] out) {
        Vector[] vectors = new Vector[fieldCount];
        int kept = 0;
        for (int first = 0; first < selection.count(); first += batchRows) {
            cancellation.check();
            Selection slice = selection.slice(first, batchRows);
            for (int field : condition.fields()) {
                vectors[field] = columns.read(field, selection).take(slice, inputs.column(field));
            }
            int[] rows = passed.codes(slice.count());
            int count = test().select(Batch.of(slice.count(), vectors), rows);
            for (int i = 0; i < count; i++) {
                out[kept++] = slice.row(rows[i]);
            }
        }
        return kept;
    }

    private RowTest test() {
        if (test == null) {
            test = condition.tests().get();
        }
        return test;
    }
}

package dev.quern.aggregate;

import dev.quern.memory.MemoryAccount;
import dev.quern.operator.Cancellation;
import dev.quern.plan.AggregateCall;
import dev.quern.plan.AggregateFunction;
import dev.quern.shuffle.Changes;
import dev.quern.shuffle.GroupNumbers;
import dev.quern.type.DataType;
import dev.quern.vector.Batch;
import dev.quern.vector.BatchScratch;
import dev.quern.vector.Bits;
import dev.quern.vector.BytesVector;
import dev.quern.vector.DictionaryVector;
import dev.quern.vector.FlatVector;
import dev.quern.vector.LongVector;
import dev.quern.vector.RowPages;
import dev.quern.vector.Selection;
import dev.quern.vector.Vector;
import dev.quern.vector.VectorScratch;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values of every group, each with how often it came. Equal values are counted together for as long as that saves
 * much room. Once it does not, each further value is an entry of its own, except for MODE.
 */
abstract class Tally extends Accumulator.Shared {
    static final int VALUE = 0;
    static final int TIMES = 1;
    static final int GROUP = 2;

    private static final int FEW_PAIRS = 1 << 16;
    private static final int MIN_ROWS_PER_PAIR = 2;

    private final DataType type;
    private final boolean mustCount;
    private final MemoryAccount memory;
    private final MemoryAccount groupedMemory;
    private final Cancellation cancellation;
    private final PackedRows packing;
    private final VectorScratch scratch = new VectorScratch();
    private final VectorScratch groupScratch = new VectorScratch();
    private final VectorScratch runScratch = new VectorScratch();
    private final BatchScratch headScratch = new BatchScratch();
    private final List<Changes> changes;
    private boolean[] changed = {};

    /** Numbers the pairs of a value and a group. */
    private final GroupNumbers pairs;

    private long[] times = {};
    private long counted;

    /** Every entry, once counting has stopped. */
    private @Nullable RowPages listed;

    private int capacity;
    private @Nullable GroupedRows grouped;

    Tally(AggregateCall call, MemoryAccount memory, Cancellation cancellation) {
        super(call);
        this.type = call.argumentTypes().get(0);
        this.mustCount = call.function() == AggregateFunction.MODE;
        this.memory = memory;
        this.changes = List.of(new Changes(GROUP, DataType.BIGINT), new Changes(VALUE, type));
        this.groupedMemory = memory.child();
        this.cancellation = cancellation;
        this.pairs = new GroupNumbers(List.of(type, DataType.BIGINT), memory);
        this.packing = new PackedRows(List.of(type, DataType.BIGINT), memory);
    }

    @Override
    public final void grow(int capacity) {
        this.capacity = capacity;
        forgetReadings();
    }

    final int capacity() {
        return capacity;
    }

    /** Drops what was worked out for reading, which no longer holds. */
    void forgetReadings() {
        grouped = null;
    }

    @Override
    public final boolean addCoded(int @Nullable [] groups, DictionaryVector values) {
        boolean counting = listed == null;
        if (counting) {
            addValues(groups, values, values.size());
        }
        return counting;
    }

    @Override
    public final void add(int @Nullable [] groups, FlatVector[] arguments, int count) {
        addValues(groups, arguments[0], count);
    }

    private void addValues(int @Nullable [] groups, Vector values, int count) {
        long[] ones = scratch.longs(count);
        Arrays.fill(ones, 0, count, 1);
        Batch entries = Batch.of(
                count, values, new LongVector(ones, null, count), GroupedRows.groupColumn(groups, count, groupScratch));
        // If only runs make values repeat, this shows that counting saves nothing more.
        addEntries(!mustCount && count > 0 && pairs.size() > FEW_PAIRS / 4 ? withoutRuns(entries) : entries);
    }

    @Override
    public final void merge(int @Nullable [] groups, FlatVector[] states, int count) {
        packing.unpack(groups, (BytesVector) states[0], count, this::addEntries);
    }

    /** Makes one entry of each run of equal values in one group, such as the lines of an order have. */
    private Batch withoutRuns(Batch entries) {
        int count = entries.rowCount();
        changed = changed.length < count ? new boolean[count] : changed;
        Arrays.fill(changed, 0, count, false);
        changed[0] = true;
        changes.forEach(column -> column.mark(entries, changed));
        long[] added = ((LongVector) entries.column(TIMES)).values();
        int[] heads = runScratch.codes(count);
        long[] sums = runScratch.longs(count);
        Arrays.fill(sums, 0, count, 0);
        int runs = 0;
        for (int row = 0; row < count; row++) {
            heads[runs] = row;
            runs += changed[row] ? 1 : 0;
            sums[runs - 1] += added[row];
        }
        if (runs == count) {
            return entries;
        }
        Batch taken = headScratch.take(entries, Selection.of(heads, runs));
        return Batch.of(runs, taken.column(VALUE), new LongVector(sums, null, runs), taken.column(GROUP));
    }

    private void addEntries(Batch entries) {
        forgetReadings();
        if (listed != null) {
            listed.append(entries);
            return;
        }
        int[] numbers = scratch.codes(entries.rowCount());
        pairs.assign(entries.project(List.of(VALUE, GROUP)), numbers);
        if (pairs.size() > times.length) {
            times = memory.grow(times, Math.max(pairs.size(), 2 * times.length));
        }
        long[] added = ((LongVector) entries.column(TIMES)).values();
        for (int row = 0; row < entries.rowCount(); row++) {
            times[numbers[row]] += added[row];
        }
        counted += entries.rowCount();
        if (!mustCount && pairs.size() > Math.max(FEW_PAIRS, counted / MIN_ROWS_PER_PAIR)) {
            listed = list(memory);
        }
    }

    /** The entries, until counting stops. Coded values came with their NULLs. */
    final Batch counts() {
        Batch keys = pairs.keys();
        return Batch.of(pairs.size(), keys.column(0), new LongVector(times, null, pairs.size()), keys.column(1));
    }

    private RowPages list(MemoryAccount account) {
        RowPages rows = new RowPages(List.of(type, DataType.BIGINT, DataType.BIGINT), account);
        Batch counts = counts();
        long[] validity = ((FlatVector) counts.column(VALUE)).validity();
        Selection present = Selection.all(counts.rowCount());
        if (validity != null) {
            int[] numbers = account.grow(new int[0], counts.rowCount());
            present = Selection.of(numbers, Bits.list(validity, counts.rowCount(), numbers));
        }
        for (int first = 0; first < present.count(); first += Batch.DEFAULT_ROWS) {
            rows.append(counts, present.slice(first, Batch.DEFAULT_ROWS));
        }
        return rows;
    }

    /** The entries by group, in no order within one. */
    final GroupedRows grouped() {
        if (grouped == null) {
            groupedMemory.close();
            grouped = new GroupedRows(
                    listed == null ? list(groupedMemory) : listed,
                    GROUP,
                    capacity,
                    List.of(),
                    groupedMemory,
                    cancellation);
        }
        return grouped;
    }

    static long times(GroupedRows entries, int place) {
        return ((LongVector) entries.column(place, TIMES)).values()[entries.offset(place)];
    }

    @Override
    public final List<Vector> states(int first, int count) {
        return List.of(packing.pack(grouped(), first, count));
    }
}

package dev.quern.function;

import dev.quern.type.ArrayReader;
import dev.quern.vector.BytesVector;
import dev.quern.vector.FlatVector;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The kernel of {@code array[subscript]}. Rows that share a long array share an index of its elements. */
final class Subscripts implements Kernel {
    /** A shorter array is walked sooner than its index is found. */
    private static final int MIN_INDEXED_BYTES = 128;

    /** Indexes are not reserved from the memory budget, so together they must stay small. */
    private static final int MAX_POSITIONS = 1 << 22;

    /** What an index costs beside its positions, counted as so many more. */
    private static final int INDEX_POSITIONS = 32;

    private final ArrayReader array = new ArrayReader();

    /** By where their arrays start. */
    private final Map<Integer, Index> indexes = new HashMap<>();

    private byte @Nullable [] lastingData;
    private @Nullable Index latest;
    private long positionsHeld;

    /** Where the elements of one array lie, as far as they have been read. */
    private static final class Index {
        final int start;
        final int length;
        final long lowerBound;
        int known;

        /** So many of the first lie at even steps, as numbers do, and need no positions. */
        private int even;

        private int step;
        private int[] positions = {};

        Index(int start, int length, long lowerBound) {
            this.start = start;
            this.length = length;
            this.lowerBound = lowerBound;
        }

        int position(int place) {
            return place < even ? start + place * step : positions[place - even];
        }

        /** Notes where the next element lies, and returns by how many positions it has grown. */
        int add(int position) {
            int before = positions.length;
            step = known == 1 ? position - start : step;
            if (known == even && position - start == (long) known * step) {
                even++;
            } else {
                positions = known - even < before ? positions : Arrays.copyOf(positions, 2 * before + 8);
                positions[known - even] = position;
            }
            known++;
            return positions.length - before;
        }
    }

    @Override
    public FlatVector apply(Invocation batch) {
        if (batch.bytes(0).data() != lastingData) {
            forget();
        }
        lastingData = batch.isFirstImmutable() ? batch.bytes(0).data() : null;
        return switch (batch.type().physical()) {
            case LONG -> batch.eachRow().longs((in, row) -> find(in, row) ? array.longValue() : 0);
            case DOUBLE -> batch.eachRow().doubles((in, row) -> find(in, row) ? array.doubleValue() : 0);
            case INT128 ->
                batch.eachRow().exact((in, row, out) -> {
                    if (find(in, row)) {
                        out.set(array.longValue(), array.lowValue());
                    }
                });
            case BYTES ->
                batch.eachRow().bytes((in, row, out) -> {
                    if (find(in, row)) {
                        array.appendBytes(out);
                    }
                });
        };
    }

    /** Moves to the row's element, or makes the result NULL and returns false. */
    private boolean find(Invocation in, int row) {
        BytesVector arrays = in.bytes(0);
        int start = arrays.starts()[row];
        int length = arrays.lengths()[row];
        array.open(arrays.data(), start, length);
        Index index = length >= MIN_INDEXED_BYTES && isShared(arrays, row) ? indexOf(start, length) : null;
        long lowerBound = index == null ? array.lowerBound() : index.lowerBound;
        long subscript = in.longAt(1, row);
        long place = subscript - lowerBound;
        boolean found = subscript >= lowerBound
                && place >= 0
                && (index == null ? walk(place) : reach(index, place))
                && !array.isNull();
        if (!found) {
            in.setNull(row);
        }
        return found;
    }

    /** Whether other rows may well have the same array. One that is computed for each row is read once. */
    private boolean isShared(BytesVector arrays, int row) {
        return lastingData != null || (row > 0 && arrays.starts()[row] <= arrays.starts()[row - 1]);
    }

    private boolean walk(long place) {
        long passed = 0;
        while (passed <= place && array.next()) {
            passed++;
        }
        return passed > place;
    }

    private Index indexOf(int start, int length) {
        if (latest == null || latest.start != start || latest.length != length) {
            Index known = indexes.get(start);
            if (known == null || known.length != length) {
                if (positionsHeld > MAX_POSITIONS) {
                    forget();
                }
                known = new Index(start, length, array.lowerBound());
                indexes.put(start, known);
                positionsHeld += INDEX_POSITIONS;
            }
            latest = known;
        }
        return latest;
    }

    private boolean reach(Index index, long place) {
        if (index.known > 0) {
            array.moveTo(index.position((int) Math.min(place, index.known - 1)));
        }
        while (index.known <= place && array.next()) {
            positionsHeld += index.add(array.position());
        }
        return place < index.known;
    }

    private void forget() {
        indexes.clear();
        latest = null;
        positionsHeld = 0;
    }
}

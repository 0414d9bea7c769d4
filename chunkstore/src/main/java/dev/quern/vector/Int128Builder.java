package dev.quern.vector;

import dev.quern.memory.MemoryAccount;
import dev.quern.type.Value;
import org.jspecify.annotations.Nullable;

/** Builds an {@link Int128Vector}, without a high half until a value needs one. */
public final class Int128Builder extends VectorBuilder {
    private long[] lows = {};
    private long[] highs = {};
    private boolean wide;

    public Int128Builder(MemoryAccount memory) {
        super(memory);
    }

    public void appendInt128(long high, long low) {
        ensureRoom(1);
        put(size++, high, low);
    }

    private void put(int row, long high, long low) {
        if (!wide && high != low >> 63) {
            widen(row);
        }
        lows[row] = low;
        if (wide) {
            highs[row] = high;
        }
    }

    private void widen(int rows) {
        highs = memory.grow(highs, lows.length);
        for (int row = 0; row < rows; row++) {
            highs[row] = lows[row] >> 63;
        }
        wide = true;
    }

    @Override
    public void clear() {
        super.clear();
        wide = false;
    }

    @Override
    void resize(int capacity) {
        lows = memory.grow(lows, capacity);
        if (wide) {
            highs = memory.grow(highs, capacity);
        }
    }

    @Override
    void copy(FlatVector source) {
        Int128Vector vector = (Int128Vector) source;
        if (gather(vector, Selection.all(vector.size()))) {
            return;
        }
        for (int row = 0; row < vector.size(); row++) {
            put(size + row, vector.highAt(row), vector.low()[row]);
        }
    }

    @Override
    boolean gather(FlatVector source, Selection selection) {
        Int128Vector vector = (Int128Vector) source;
        if (!wide && vector.high() == null) {
            VectorScratch.gather(vector.low(), selection, lows, size);
        }
        return !wide && vector.high() == null;
    }

    @Override
    void blank(int row) {
        put(row, 0, 0);
    }

    @Override
    void appendPresent(Value value) {
        Value.OfInt128 halves = (Value.OfInt128) value;
        appendInt128(halves.high(), halves.low());
    }

    @Override
    void appendPresent(FlatVector source, int row) {
        Int128Vector vector = (Int128Vector) source;
        appendInt128(vector.highAt(row), vector.low()[row]);
    }

    @Override
    FlatVector view(long @Nullable [] validity) {
        return new Int128Vector(wide ? highs : null, lows, validity, size);
    }
}

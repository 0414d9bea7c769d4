package dev.quern.vector;

import dev.quern.memory.MemoryAccount;
import dev.quern.type.Value;
import org.jspecify.annotations.Nullable;

/** Builds a {@link LongVector}. */
public final class LongBuilder extends VectorBuilder {
    private long[] values = {};

    public LongBuilder(MemoryAccount memory) {
        super(memory);
    }

    public void appendLong(long value) {
        ensureRoom(1);
        values[size++] = value;
    }

    @Override
    void resize(int capacity) {
        values = memory.grow(values, capacity);
    }

    @Override
    void copy(FlatVector source) {
        System.arraycopy(((LongVector) source).values(), 0, values, size, source.size());
    }

    @Override
    boolean gather(FlatVector source, Selection selection) {
        VectorScratch.gather(((LongVector) source).values(), selection, values, size);
        return true;
    }

    @Override
    void blank(int row) {
        values[row] = 0;
    }

    @Override
    void appendPresent(Value value) {
        appendLong(((Value.OfLong) value).value());
    }

    @Override
    void appendPresent(FlatVector source, int row) {
        appendLong(((LongVector) source).values()[row]);
    }

    @Override
    FlatVector view(long @Nullable [] validity) {
        return new LongVector(values, validity, size);
    }
}

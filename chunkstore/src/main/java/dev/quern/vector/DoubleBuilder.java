package dev.quern.vector;

import dev.quern.memory.MemoryAccount;
import dev.quern.type.Value;
import org.jspecify.annotations.Nullable;

/** Builds a {@link DoubleVector}. */
public final class DoubleBuilder extends VectorBuilder {
    private double[] values = {};

    public DoubleBuilder(MemoryAccount memory) {
        super(memory);
    }

    public void appendDouble(double value) {
        ensureRoom(1);
        values[size++] = value;
    }

    @Override
    void resize(int capacity) {
        values = memory.grow(values, capacity);
    }

    @Override
    void copy(FlatVector source) {
        System.arraycopy(((DoubleVector) source).values(), 0, values, size, source.size());
    }

    @Override
    boolean gather(FlatVector source, Selection selection) {
        VectorScratch.gather(((DoubleVector) source).values(), selection, values, size);
        return true;
    }

    @Override
    void blank(int row) {
        values[row] = 0;
    }

    @Override
    void appendPresent(Value value) {
        appendDouble(((Value.OfDouble) value).value());
    }

    @Override
    void appendPresent(FlatVector source, int row) {
        appendDouble(((DoubleVector) source).values()[row]);
    }

    @Override
    FlatVector view(long @Nullable [] validity) {
        return new DoubleVector(values, validity, size);
    }
}

package dev.quern.vector;

import dev.quern.memory.MemoryAccount;
import dev.quern.type.PhysicalType;
import dev.quern.type.TextParser;
import dev.quern.type.Value;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A flat vector that grows by appending, and reserves its memory as it does. One thread only. */
public abstract sealed class VectorBuilder permits LongBuilder, DoubleBuilder, Int128Builder, BytesBuilder {
    final MemoryAccount memory;
    int size;
    private int capacity;
    /** Absent until the first NULL. Bits past {@code size} stay set, so appending a value does not touch it. */
    private long @Nullable [] validity;

    private @Nullable VectorScratch scratch;

    VectorBuilder(MemoryAccount memory) {
        this.memory = memory;
    }

    public static VectorBuilder of(PhysicalType physical, MemoryAccount memory) {
        return switch (physical) {
            case LONG -> new LongBuilder(memory);
            case DOUBLE -> new DoubleBuilder(memory);
            case INT128 -> new Int128Builder(memory);
            case BYTES -> new BytesBuilder(memory);
        };
    }

    /** An immutable vector of the given values. */
    public static FlatVector vectorOf(PhysicalType physical, List<Value> values) {
        VectorBuilder builder = of(physical, MemoryAccount.UNTRACKED);
        values.forEach(builder::appendValue);
        return builder.build();
    }

    public final int size() {
        return size;
    }

    /** Starts again, reusing the arrays, which ends the life of every vector built so far. */
    public void clear() {
        size = 0;
        validity = null;
    }

    /** A view of the rows so far. Appending more leaves it valid. */
    public final FlatVector build() {
        return view(validity);
    }

    public final void appendNull() {
        ensureRoom(1);
        blank(size);
        markNull(size++);
    }

    public final void appendValue(Value value) {
        if (value.isNull()) {
            appendNull();
        } else {
            appendPresent(value);
        }
    }

    /** Appends what a parser of this builder's type has just read. */
    public final void appendParsed(TextParser parser) {
        if (this instanceof LongBuilder longs) {
            longs.appendLong(parser.longValue());
        } else if (this instanceof DoubleBuilder doubles) {
            doubles.appendDouble(parser.doubleValue());
        } else if (this instanceof Int128Builder wide) {
            wide.appendInt128(parser.highValue(), parser.longValue());
        } else if (this instanceof BytesBuilder bytes) {
            bytes.appendBytes(
                    parser.bytesValue().bytes(), 0, parser.bytesValue().length());
        }
    }

    /** Appends one row of a vector of this builder's type. */
    public final void appendRow(FlatVector source, int row) {
        if (source.isNull(row)) {
            appendNull();
        } else {
            appendPresent(source, row);
        }
    }

    /** Appends every row of a vector of this builder's type. */
    public final void append(Vector source) {
        FlatVector flat =
                source instanceof FlatVector already ? already : scratch().flatten(source);
        int count = flat.size();
        ensureRoom(count);
        copy(flat);
        long[] valid = flat.validity();
        if (valid != null) {
            for (int index = 0; index < Bits.words(count); index++) {
                for (long nulls = ~valid[index]; nulls != 0; nulls &= nulls - 1) {
                    int row = index * Long.SIZE + Long.numberOfTrailingZeros(nulls);
                    if (row < count) {
                        blank(size + row);
                        markNull(size + row);
                    }
                }
            }
        }
        size += count;
    }

    private void appendNulls(int count) {
        ensureRoom(count);
        for (int end = size + count; size < end; size++) {
            blank(size);
            markNull(size);
        }
    }

    public final void append(Vector source, Selection selection) {
        if (source instanceof ConstantVector constant && constant.single().isNull(0)) {
            appendNulls(selection.count());
            return;
        }
        if (source instanceof FlatVector flat && flat.validity() == null) {
            ensureRoom(selection.count());
            if (gather(flat, selection)) {
                size += selection.count();
                return;
            }
        }
        append(scratch().take(source, selection));
    }

    /** Saves growing step by step, if so many more rows are expected, which take so many bytes as a flat vector. */
    public void expect(int rows, long bytes) {
        ensureRoom(rows);
    }

    /** Copies some rows, none of them NULL, straight to those from {@code size} on, or returns false. */
    boolean gather(FlatVector source, Selection selection) {
        return false;
    }

    private VectorScratch scratch() {
        if (scratch == null) {
            scratch = new VectorScratch();
        }
        return scratch;
    }

    final void ensureRoom(int extra) {
        if (size + extra > capacity) {
            grow(size + extra);
        }
    }

    private void grow(int needed) {
        int grown = Math.max(needed, capacity * 2);
        resize(grown);
        capacity = grown;
        if (validity != null) {
            int words = validity.length;
            validity = Arrays.copyOf(validity, Bits.words(capacity));
            Arrays.fill(validity, words, validity.length, -1L);
        }
    }

    private void markNull(int row) {
        if (validity == null) {
            validity = new long[Bits.words(capacity)];
            Arrays.fill(validity, -1L);
        }
        Bits.clear(validity, row);
    }

    abstract void resize(int capacity);

    /** Copies the values of {@code source} to the rows from {@code size} on, for which there is room. */
    abstract void copy(FlatVector source);

    /** Zeroes the slot under a NULL, so that no leftover is ever stored or sent. */
    abstract void blank(int row);

    abstract void appendPresent(Value value);

    abstract void appendPresent(FlatVector source, int row);

    abstract FlatVector view(long @Nullable [] validity);
}

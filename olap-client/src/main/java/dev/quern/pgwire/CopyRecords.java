package dev.quern.pgwire;

import dev.quern.memory.MemoryAccount;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.io.IOException;
import java.io.InputStream;

/** Cuts the data of a COPY into rows and fields, one row at a time. A subclass knows one format. */
abstract class CopyRecords {
    static final int END = -1;
    private static final int MAX_ROW_BYTES = 32 << 20;

    private final InputStream in;
    private final MemoryAccount memory;
    private final byte[] buffer = new byte[1 << 16];
    private int position;
    private int limit;

    private byte[] row = {};
    private int size;
    private final int[] ends;
    private final boolean[] nulls;
    private int fields;

    CopyRecords(InputStream in, int columns, MemoryAccount memory) {
        this.in = in;
        this.memory = memory;
        this.ends = new int[columns + 1];
        this.nulls = new boolean[columns];
    }

    /** Moves to the next row, or returns false after the last. */
    final boolean next() throws IOException {
        size = 0;
        fields = 0;
        return readRow();
    }

    /** Calls {@link #append} and {@link #endField}. */
    abstract boolean readRow() throws IOException;

    /** Those past the expected number are only counted. */
    final int fields() {
        return fields;
    }

    final byte[] bytes() {
        return row;
    }

    final int start(int field) {
        return ends[field];
    }

    final int length(int field) {
        return ends[field + 1] - ends[field];
    }

    final boolean isNull(int field) {
        return nulls[field];
    }

    /** Of all fields so far. */
    final int size() {
        return size;
    }

    final void append(int value) {
        if (size == row.length) {
            if (size == MAX_ROW_BYTES) {
                throw new QuernException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "a quote is never closed, or a row is longer than %d MB".formatted(MAX_ROW_BYTES >> 20));
            }
            row = memory.grow(row, Math.max(1 << 10, 2 * size));
        }
        row[size++] = (byte) value;
    }

    final void endField(boolean isNull) {
        if (fields < nulls.length) {
            nulls[fields] = isNull;
            ends[fields + 1] = size;
        }
        fields = Math.addExact(fields, 1);
    }

    /** The next byte, or {@link #END}. */
    final int take() throws IOException {
        return position < limit || fill(1) ? buffer[position++] & 0xFF : END;
    }

    /** The byte that follows so many more, or {@link #END}. */
    final int peek(int ahead) throws IOException {
        return position + ahead < limit || fill(ahead + 1) ? buffer[position + ahead] & 0xFF : END;
    }

    private boolean fill(int wanted) throws IOException {
        System.arraycopy(buffer, position, buffer, 0, limit - position);
        limit -= position;
        position = 0;
        for (int count = 0; count >= 0 && limit < wanted; limit += Math.max(0, count)) {
            count = limit < buffer.length ? in.read(buffer, limit, buffer.length - limit) : END;
        }
        return limit >= wanted;
    }

    static QuernException malformed(String problem) {
        return new QuernException(ErrorCode.BAD_INPUT_FILE, problem);
    }
}

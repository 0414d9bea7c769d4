package dev.quern.pgwire;

import dev.quern.memory.MemoryAccount;
import java.io.IOException;
import java.io.InputStream;

/** PostgreSQL's binary format. */
final class CopyTuples extends CopyRecords {
    /** A flag in the upper half changes the format. */
    private static final int CRITICAL_FLAGS = 0xFFFF0000;

    CopyTuples(InputStream in, int columns, MemoryAccount memory) throws IOException {
        super(in, columns, memory);
        for (byte expected : Copies.SIGNATURE) {
            if (take() != (expected & 0xFF)) {
                throw malformed("the data does not begin as the binary format does");
            }
        }
        if ((number(Integer.BYTES) & CRITICAL_FLAGS) != 0) {
            throw malformed("the header has flags that are not known");
        }
        for (int extension = number(Integer.BYTES); extension > 0; extension--) {
            number(1);
        }
    }

    @Override
    boolean readRow() throws IOException {
        int count = peek(0) == END ? END : (short) number(Short.BYTES);
        if (count == END && peek(0) != END) {
            throw malformed("more data follows the mark of the end");
        }
        for (int field = 0; field < count; field++) {
            int length = number(Integer.BYTES);
            if (length < -1) {
                throw malformed("a field's length is negative");
            }
            for (int i = 0; i < length; i++) {
                append(number(1));
            }
            endField(length < 0);
        }
        return count != END;
    }

    private int number(int bytes) throws IOException {
        int value = 0;
        for (int i = 0; i < bytes; i++) {
            int next = take();
            if (next == END) {
                throw malformed("the data is cut short");
            }
            value = value << Byte.SIZE | next;
        }
        return value;
    }
}

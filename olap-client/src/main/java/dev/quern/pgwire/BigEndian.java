package dev.quern.pgwire;

import dev.quern.type.TextBuffer;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Numbers in the protocol's byte order. */
final class BigEndian {
    private static final VarHandle SHORTS = MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    private BigEndian() {}

    static void appendShort(int value, TextBuffer out) {
        int at = out.extend(Short.BYTES);
        SHORTS.set(out.bytes(), at, (short) value);
    }

    static void appendInt(int value, TextBuffer out) {
        putInt(value, out, out.extend(Integer.BYTES));
    }

    static void appendLong(long value, TextBuffer out) {
        int at = out.extend(Long.BYTES);
        LONGS.set(out.bytes(), at, value);
    }

    static void putInt(int value, TextBuffer out, int at) {
        INTS.set(out.bytes(), at, value);
    }

    /** Fills in four bytes with the number of those that follow them. */
    static void putLength(TextBuffer out, int at) {
        putInt(out.length() - at - Integer.BYTES, out, at);
    }
}

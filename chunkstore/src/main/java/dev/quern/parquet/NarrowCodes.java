package dev.quern.parquet;

import dev.quern.vector.Codes;
import java.util.Arrays;

/** Stores into codes of any width. */
public final class NarrowCodes {
    private NarrowCodes() {}

    static void set(Codes target, int row, int code) {
        if (target instanceof Codes.Of8 bytes) {
            bytes.values()[row] = (byte) code;
        } else if (target instanceof Codes.Of16 chars) {
            chars.values()[row] = (char) code;
        } else {
            ((Codes.Of32) target).values()[row] = code;
        }
    }

    static void fill(Codes target, int at, int count, int code) {
        if (target instanceof Codes.Of8 bytes) {
            Arrays.fill(bytes.values(), at, at + count, (byte) code);
        } else if (target instanceof Codes.Of16 chars) {
            Arrays.fill(chars.values(), at, at + count, (char) code);
        } else {
            Arrays.fill(((Codes.Of32) target).values(), at, at + count, code);
        }
    }

    /** Copies the first {@code count} of the source to the rows from {@code at} on. */
    public static void copy(int[] source, int count, Codes target, int at) {
        if (target instanceof Codes.Of8 bytes) {
            byte[] values = bytes.values();
            for (int i = 0; i < count; i++) {
                values[at + i] = (byte) source[i];
            }
        } else if (target instanceof Codes.Of16 chars) {
            char[] values = chars.values();
            for (int i = 0; i < count; i++) {
                values[at + i] = (char) source[i];
            }
        } else {
            System.arraycopy(source, 0, ((Codes.Of32) target).values(), at, count);
        }
    }

    static void clear(Codes target, int at, int count) {
        if (target instanceof Codes.Of8 bytes) {
            Arrays.fill(bytes.values(), at, at + count, (byte) 0);
        } else if (target instanceof Codes.Of16 chars) {
            Arrays.fill(chars.values(), at, at + count, (char) 0);
        } else {
            Arrays.fill(((Codes.Of32) target).values(), at, at + count, 0);
        }
    }
}

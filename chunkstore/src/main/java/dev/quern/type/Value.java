package dev.quern.type;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One value in its physical form, for literals and bounds. Rows travel in vectors instead. */
public sealed interface Value {
    Value NULL = new Null();

    static Value of(long value) {
        return new OfLong(value);
    }

    static Value of(double value) {
        return new OfDouble(value);
    }

    static Value of(String text) {
        return new OfBytes(text.getBytes(StandardCharsets.UTF_8));
    }

    boolean isNull();

    /** Orders two values of one physical type, neither of them NULL. */
    static int compare(Value left, Value right) {
        if (left instanceof OfLong a && right instanceof OfLong b) {
            return Long.compare(a.value, b.value);
        } else if (left instanceof OfDouble a && right instanceof OfDouble b) {
            return Ordering.compare(a.value, b.value);
        } else if (left instanceof OfInt128 a && right instanceof OfInt128 b) {
            return Ordering.compare(a.high, a.low, b.high, b.low);
        } else if (left instanceof OfBytes a && right instanceof OfBytes b) {
            return Arrays.compareUnsigned(a.value, b.value);
        }
        throw new IllegalArgumentException("cannot compare " + left + " with " + right);
    }

    record Null() implements Value {
        @Override
        public boolean isNull() {
            return true;
        }
    }

    /** That of a parameter while its statement is described. It is NULL, and notes the type that it is converted to. */
    final class Awaited implements Value {
        private DataType type = DataType.UNKNOWN;

        /** The first counts. Text does not, since it is what a value becomes when nothing asks for a type. */
        public void convertedTo(DataType wanted) {
            if (type.equals(DataType.UNKNOWN) && !wanted.equals(DataType.VARCHAR)) {
                type = wanted;
            }
        }

        public DataType type() {
            return type;
        }

        @Override
        public boolean isNull() {
            return true;
        }
    }

    /** Any value but NULL. */
    sealed interface Present extends Value {
        @Override
        default boolean isNull() {
            return false;
        }
    }

    record OfLong(long value) implements Present {}

    record OfDouble(double value) implements Present {}

    record OfInt128(long high, long low) implements Present {
        /** Keeps the low 128 bits, in two's complement. */
        public static OfInt128 of(BigInteger value) {
            return new OfInt128(value.shiftRight(Long.SIZE).longValue(), value.longValue());
        }

        public BigInteger toBigInteger() {
            return new BigInteger(
                    ByteBuffer.allocate(16).putLong(high).putLong(low).array());
        }
    }

    record OfBytes(byte[] value) implements Present {
        public String text() {
            return new String(value, StandardCharsets.UTF_8);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof OfBytes bytes && Arrays.equals(value, bytes.value);
        }

        @Override
        public int hashCode() {
            return Arrays.hashCode(value);
        }

        @Override
        public String toString() {
            return "OfBytes[" + text() + "]";
        }
    }
}

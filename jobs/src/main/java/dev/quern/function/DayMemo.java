package dev.quern.function;

import java.util.Arrays;
import java.util.function.LongUnaryOperator;

/** Remembers a function of a day, since calendar arithmetic is slow and a column holds few days. One thread only. */
final class DayMemo {
    /** Ninety years of days before any two share a slot. */
    private static final int MAX_SLOTS = 1 << 15;

    private static final long EMPTY = Long.MIN_VALUE;

    private final LongUnaryOperator function;

    /** A day and then its result, for each slot. It grows with the misses, so a constant costs next to nothing. */
    private long[] slots = {EMPTY, 0};

    private int misses;

    DayMemo(LongUnaryOperator function) {
        this.function = function;
    }

    long of(long day) {
        long[] known = slots;
        int slot = (int) day << 1 & (known.length - 2);
        return known[slot] == day ? known[slot + 1] : compute(day);
    }

    private long compute(long day) {
        if (slots.length < 2 * MAX_SLOTS && ++misses > slots.length / 2) {
            slots = new long[slots.length * 8];
            Arrays.fill(slots, EMPTY);
            misses = 0;
        }
        int slot = (int) day << 1 & (slots.length - 2);
        slots[slot + 1] = function.applyAsLong(day);
        slots[slot] = day;
        return slots[slot + 1];
    }
}

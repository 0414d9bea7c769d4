package dev.quern.aggregate;

import dev.quern.memory.MemoryAccount;
import java.util.stream.IntStream;

/**
 * Estimates how many different coupons it has been given. It counts them exactly for as long as a set of them is no
 * larger than its registers. Its state depends only on which coupons came, and not on their order or on any merging.
 *
 * <p>It takes hashes that are already computed. DataSketches hashes each again, and takes 7 times as long for one
 * sketch and 3 times for a thousand.
 */
final class HyperLogLog {
    /** 4,096 registers, for a standard error of 1.6%. */
    private static final int LOG_REGISTERS = 12;

    static final int REGISTERS = 1 << LOG_REGISTERS;
    private static final int MAX_SLOTS = REGISTERS / Integer.BYTES;
    private static final int RANK_BITS = 6;
    private static final int RANK_MASK = (1 << RANK_BITS) - 1;
    private static final int MAX_RANK = 39;
    private static final int OBJECT_BYTES = 80;

    private final MemoryAccount memory;

    /** A hash set that is at most half full, or empty once there are registers. */
    private int[] slots = new int[64];

    private int size;
    private byte[] registers = {};

    HyperLogLog(MemoryAccount memory) {
        this.memory = memory;
        memory.reserve(OBJECT_BYTES + (long) slots.length * Integer.BYTES);
    }

    /** All that matters of a hash, and never zero: its first 26 bits, and the place of the last set bit among the rest. */
    static int coupon(long hash) {
        return ((int) (hash >>> Integer.SIZE) & ~RANK_MASK)
                | (1 + Long.numberOfTrailingZeros(hash | 1L << (MAX_RANK - 1)));
    }

    /** Whether its registers show that the coupon of this hash would change nothing. */
    boolean covers(long hash) {
        int register = (int) (hash >>> -LOG_REGISTERS);
        return register < registers.length && Long.numberOfTrailingZeros(hash) < registers[register];
    }

    void add(int coupon) {
        if (registers.length == 0) {
            addToSet(coupon);
        } else if (registers[coupon >>> -LOG_REGISTERS] < (coupon & RANK_MASK)) {
            registers[coupon >>> -LOG_REGISTERS] = (byte) (coupon & RANK_MASK);
        }
    }

    private void addToSet(int coupon) {
        int slot = (coupon >>> RANK_BITS) & (slots.length - 1);
        while (slots[slot] != 0 && slots[slot] != coupon) {
            slot = (slot + 1) & (slots.length - 1);
        }
        if (slots[slot] == 0) {
            slots[slot] = coupon;
            if (++size > slots.length / 2) {
                resize(2 * slots.length);
            }
        }
    }

    private void resize(int wanted) {
        int[] old = slots;
        memory.reserve((long) (Math.min(wanted, MAX_SLOTS) - old.length) * Integer.BYTES);
        slots = new int[wanted > MAX_SLOTS ? 0 : wanted];
        registers = new byte[wanted > MAX_SLOTS ? REGISTERS : 0];
        size = 0;
        for (int coupon : old) {
            if (coupon != 0) {
                add(coupon);
            }
        }
    }

    /** Takes what another has written as its {@link #registers}. */
    void merge(byte[] others, int start) {
        if (registers.length == 0) {
            resize(Integer.MAX_VALUE);
        }
        for (int i = 0; i < REGISTERS; i++) {
            registers[i] = (byte) Math.max(registers[i], others[start + i]);
        }
    }

    /** None once it has registers. */
    IntStream coupons() {
        return IntStream.of(slots).filter(coupon -> coupon != 0);
    }

    /** None while it has coupons. */
    byte[] registers() {
        return registers;
    }

    /** By Ertl's improved estimator, which needs no correction for small counts. */
    long estimate() {
        if (registers.length == 0) {
            return size;
        }
        int[] withRank = new int[MAX_RANK + 1];
        for (byte rank : registers) {
            withRank[rank]++;
        }
        double sum = 0;
        for (int rank = MAX_RANK; rank > 0; rank--) {
            sum = (sum + withRank[rank]) / 2;
        }
        double power = (double) withRank[0] / REGISTERS;
        sum += withRank[0];
        for (double weight = REGISTERS; power > 0; weight *= 2) {
            power *= power;
            sum += power * weight;
        }
        return Math.round(REGISTERS / (2 * Math.log(2)) * REGISTERS / sum);
    }
}

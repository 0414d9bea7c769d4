package dev.quern.aggregate;

import dev.quern.memory.MemoryAccount;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A multiset of longs in sorted blocks. Asking for a rank near the last one asked for takes constant time. */
final class SortedLongs {
    private static final int BLOCK = 256;
    private static final long BLOCK_BYTES = (BLOCK + 8L) * Long.BYTES;

    private final MemoryAccount memory;

    /** None is empty, unless it is the only one. */
    private final List<Block> blocks = new ArrayList<>(List.of(new Block()));

    private long size;
    private int cursor;
    private long beforeCursor;

    private static final class Block {
        final long[] values = new long[BLOCK];
        int size;

        /** The value's place, or where it would go. */
        int find(long value) {
            int place = Arrays.binarySearch(values, 0, size, value);
            return place < 0 ? ~place : place;
        }
    }

    SortedLongs(MemoryAccount memory) {
        this.memory = memory;
    }

    long size() {
        return size;
    }

    void add(long value) {
        int index = blockFor(value);
        Block block = blocks.get(index);
        int place = block.find(value);
        System.arraycopy(block.values, place, block.values, place + 1, block.size++ - place);
        block.values[place] = value;
        size++;
        beforeCursor += index < cursor ? 1 : 0;
        if (block.size == BLOCK) {
            memory.reserve(BLOCK_BYTES);
            Block upper = new Block();
            block.size = BLOCK / 2;
            upper.size = BLOCK / 2;
            System.arraycopy(block.values, block.size, upper.values, 0, upper.size);
            blocks.add(index + 1, upper);
            cursor += index < cursor ? 1 : 0;
        }
    }

    /** Removes one occurrence of a value that is present. */
    void remove(long value) {
        int index = blockFor(value);
        Block block = blocks.get(index);
        int place = block.find(value);
        System.arraycopy(block.values, place + 1, block.values, place, --block.size - place);
        size--;
        beforeCursor -= index < cursor ? 1 : 0;
        if (block.size == 0 && blocks.size() > 1) {
            blocks.remove(index);
            memory.release(BLOCK_BYTES);
            cursor -= index < cursor ? 1 : 0;
            if (cursor == blocks.size()) {
                beforeCursor -= blocks.get(--cursor).size;
            }
        }
    }

    /** The first block that reaches the value, or else the last. */
    private int blockFor(long value) {
        int low = 0;
        int high = blocks.size() - 1;
        while (low < high) {
            int middle = (low + high) >>> 1;
            Block block = blocks.get(middle);
            if (block.values[block.size - 1] < value) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** The value with so many before it. */
    long at(long rank) {
        while (rank < beforeCursor) {
            beforeCursor -= blocks.get(--cursor).size;
        }
        while (rank >= beforeCursor + blocks.get(cursor).size) {
            beforeCursor += blocks.get(cursor++).size;
        }
        return blocks.get(cursor).values[(int) (rank - beforeCursor)];
    }

    void clear() {
        if (blocks.size() > 1) {
            memory.release((blocks.size() - 1) * BLOCK_BYTES);
            blocks.subList(1, blocks.size()).clear();
        }
        blocks.get(0).size = 0;
        size = 0;
        cursor = 0;
        beforeCursor = 0;
    }
}

package dev.quern.aggregate;

import dev.quern.memory.MemoryAccount;
import dev.quern.operator.Cancellation;
import dev.quern.vector.BytesVector;
import dev.quern.vector.LittleEndian;
import dev.quern.vector.VectorScratch;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The longs of every group. They are appended to pages with their group numbers, and brought together by one counting
 * sort when they are read.
 */
final class GroupedLongs {
    private static final int MIN_PAGE = 64;
    private static final int MAX_PAGE = 1 << 15;
    private static final int PAGE_BYTES_PER_VALUE = Long.BYTES + Integer.BYTES;

    private final MemoryAccount memory;
    private final Cancellation cancellation;
    private final List<Page> pages = new ArrayList<>();
    private final VectorScratch scratch = new VectorScratch();
    private byte[] packed = {};
    private long size;
    /** The number of each group's values in the pages. */
    private int[] pending = {};

    private long[] arranged = {};
    /** Where each group starts in {@code arranged}, and last where they all end. */
    private int[] starts = {0};

    private static final class Page {
        final long[] values;
        final int[] groups;
        int size;

        Page(int capacity) {
            values = new long[capacity];
            groups = new int[capacity];
        }
    }

    GroupedLongs(MemoryAccount memory, Cancellation cancellation) {
        this.memory = memory;
        this.cancellation = cancellation;
    }

    void grow(int capacity) {
        int before = pending.length;
        pending = memory.grow(pending, capacity);
        starts = memory.grow(starts, capacity + 1);
        Arrays.fill(starts, before, capacity + 1, starts[before]);
    }

    void append(int @Nullable [] groups, long[] values, int count) {
        int done = 0;
        while (done < count) {
            Page page = pageWithRoom();
            int length = Math.min(count - done, page.values.length - page.size);
            System.arraycopy(values, done, page.values, page.size, length);
            if (groups != null) {
                System.arraycopy(groups, done, page.groups, page.size, length);
            }
            page.size += length;
            size += length;
            done += length;
        }
        if (groups == null) {
            pending[0] += count;
        } else {
            for (int row = 0; row < count; row++) {
                pending[groups[row]]++;
            }
        }
    }

    /** The longs of each of some groups as one value, which is valid until the next call. */
    BytesVector pack(int first, int count) {
        long[] all = arrange();
        int from = start(first);
        int length = start(first + count) - from;
        if (packed.length < (long) length * Long.BYTES) {
            packed = memory.grow(packed, Sizes.array((long) length * Long.BYTES));
        }
        ByteBuffer.wrap(packed).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer().put(all, from, length);
        int[] offsets = scratch.starts(count);
        int[] lengths = scratch.lengths(count);
        for (int row = 0; row < count; row++) {
            offsets[row] = (start(first + row) - from) * Long.BYTES;
            lengths[row] = (start(first + row + 1) - start(first + row)) * Long.BYTES;
        }
        return new BytesVector(packed, offsets, lengths, null, count);
    }

    /** Appends the longs of each packed value to its group. */
    void unpack(int @Nullable [] groups, BytesVector states, int count) {
        for (int row = 0; row < count; row++) {
            append(Accumulator.group(groups, row), states, row);
        }
    }

    private void append(int group, BytesVector states, int row) {
        byte[] data = states.data();
        int at = states.starts()[row];
        int end = states.end(row);
        pending[group] += (end - at) / Long.BYTES;
        while (at < end) {
            Page page = pageWithRoom();
            int length = Math.min((end - at) / Long.BYTES, page.values.length - page.size);
            for (int i = page.size; i < page.size + length; i++, at += Long.BYTES) {
                page.values[i] = LittleEndian.longAt(data, at);
                page.groups[i] = group;
            }
            page.size += length;
            size += length;
        }
    }

    private Page pageWithRoom() {
        Page last = pages.isEmpty() ? null : pages.get(pages.size() - 1);
        if (last == null || last.size == last.values.length) {
            int capacity = last == null ? MIN_PAGE : Math.min(MAX_PAGE, 2 * last.size);
            memory.reserve((long) capacity * PAGE_BYTES_PER_VALUE);
            last = new Page(capacity);
            pages.add(last);
        }
        return last;
    }

    /** All the values, each group's from its {@link #start} to the next one's. A reader may reorder a group's. */
    long[] arrange() {
        if (pages.isEmpty()) {
            return arranged;
        }
        int length = Sizes.array(size);
        memory.reserve((long) length * Long.BYTES);
        long[] all = new long[length];
        int[] next = pending;
        int position = 0;
        for (int group = 0; group < next.length; group++) {
            int earlier = starts[group + 1] - starts[group];
            int added = next[group];
            if (earlier > 0) {
                System.arraycopy(arranged, starts[group], all, position, earlier);
            }
            starts[group] = position;
            next[group] = position + earlier;
            position += earlier + added;
        }
        starts[next.length] = position;
        for (Page page : pages) {
            cancellation.check();
            scatter(page, next, all);
            memory.release((long) page.values.length * PAGE_BYTES_PER_VALUE);
        }
        pages.clear();
        Arrays.fill(pending, 0);
        memory.release((long) arranged.length * Long.BYTES);
        arranged = all;
        return all;
    }

    private static void scatter(Page page, int[] next, long[] all) {
        long[] values = page.values;
        int[] groups = page.groups;
        for (int i = 0; i < page.size; i++) {
            all[next[groups[i]]++] = values[i];
        }
    }

    int start(int group) {
        return starts[group];
    }
}

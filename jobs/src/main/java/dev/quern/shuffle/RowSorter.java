package dev.quern.shuffle;

import dev.quern.memory.MemoryAccount;
import dev.quern.plan.SortKey;
import dev.quern.vector.FlatVector;
import dev.quern.vector.RowPages;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** A stable sort of row numbers: a radix sort on one normalised word, and then again within each run of ties. */
public final class RowSorter {
    /** What a sort takes beside the rows. */
    public static final int BYTES_PER_ROW = 2 * (Integer.BYTES + Long.BYTES);

    private static final int INSERTION_ROWS = 24;
    private static final int MAX_DIGIT_BITS = 12;
    private static final int CHECKED_ROWS = 1 << 12;

    private final RowPages rows;
    private final RowOrder order;
    private final Runnable checkpoint;
    private final FlatVector @Nullable [] onlyPage;
    private final int[] numbers;
    private final int[] spareNumbers;
    private final long[] words;
    private final long[] spareWords;
    private final int[] counts;
    /** Not the call stack, which long texts with a common prefix would overflow. */
    private final Deque<Run> runs = new ArrayDeque<>();

    /** Rows that tie on everything before the given word of the given key. */
    private record Run(int from, int to, int key, int word) {}

    private RowSorter(RowPages rows, RowOrder order, Runnable checkpoint) {
        this.checkpoint = checkpoint;
        this.rows = rows;
        this.order = order;
        this.onlyPage = rows.onlyPage();
        this.numbers = new int[rows.size()];
        this.spareNumbers = new int[rows.size()];
        this.counts = new int[1 << digitBits(rows.size())];
        this.words = new long[rows.size()];
        this.spareWords = new long[rows.size()];
        Arrays.setAll(numbers, row -> row);
    }

    /** The row numbers in order. {@code checkpoint} runs now and then, and may throw to stop the sort. */
    public static int[] sort(RowPages rows, RowOrder order, MemoryAccount memory, Runnable checkpoint) {
        long workspace = (long) rows.size() * (BYTES_PER_ROW - Integer.BYTES);
        memory.reserve(workspace + (long) rows.size() * Integer.BYTES);
        RowSorter sorter = new RowSorter(rows, order, checkpoint);
        sorter.schedule(0, rows.size(), 0, 0);
        for (int done = 0; !sorter.runs.isEmpty(); done++) {
            if (done % CHECKED_ROWS == 0) {
                checkpoint.run();
            }
            sorter.sort(sorter.runs.pop());
        }
        memory.release(workspace);
        return sorter.numbers;
    }

    private void schedule(int from, int to, int key, int word) {
        if (key < order.keyCount() && to - from > 1) {
            runs.push(new Run(from, to, key, word));
        }
    }

    private void sort(Run run) {
        SortKey key = order.key(run.key);
        if (onlyPage != null && onlyPage[key.column()].validity() == null) {
            RowOrder.words(key, onlyPage[key.column()], numbers, run.from, run.to, run.word, words);
            sortByWords(run.from, run.to);
            scheduleTies(run.from, run.to, run);
            return;
        }
        int from = run.from;
        int to = from;
        int nulls = 0;
        for (int i = from; i < run.to; i++) {
            int row = numbers[i];
            FlatVector column = rows.page(row)[key.column()];
            if (column.isNull(rows.offset(row))) {
                spareNumbers[from + nulls++] = row;
            } else {
                words[to] = RowOrder.word(key, column, rows.offset(row), run.word);
                numbers[to++] = row;
            }
        }
        int nullsAt = to;
        if (key.nullsFirst() && nulls > 0) {
            System.arraycopy(numbers, from, numbers, from + nulls, to - from);
            System.arraycopy(words, from, words, from + nulls, to - from);
            nullsAt = from;
            from += nulls;
            to += nulls;
        }
        System.arraycopy(spareNumbers, run.from, numbers, nullsAt, nulls);
        schedule(nullsAt, nullsAt + nulls, run.key + 1, 0);
        sortByWords(from, to);
        scheduleTies(from, to, run);
    }

    private void scheduleTies(int from, int to, Run run) {
        int column = order.key(run.key).column();
        int start = from;
        while (start < to) {
            int end = start + 1;
            while (end < to && words[end] == words[start]) {
                end++;
            }
            if (end - start > 1) {
                int row = numbers[start];
                boolean continues = RowOrder.continues(rows.page(row)[column], rows.offset(row), run.word);
                schedule(start, end, continues ? run.key : run.key + 1, continues ? run.word + 1 : 0);
            }
            start = end;
        }
    }

    /** Deals the rows by the leading bits in which their words differ, and then sorts each pile. */
    private void sortByWords(int from, int to) {
        if (to - from <= INSERTION_ROWS) {
            insert(from, to);
            return;
        } else if (to - from > CHECKED_ROWS) {
            checkpoint.run();
        }
        long varying = 0;
        boolean ascending = true;
        for (int i = from + 1; i < to; i++) {
            varying |= words[i] ^ words[from];
            ascending &= words[i] >= words[i - 1];
        }
        if (ascending) {
            return;
        }
        int top = Long.SIZE - Long.numberOfLeadingZeros(varying);
        int bits = Math.min(digitBits(to - from), top);
        int shift = top - bits;
        boolean largePiles = distribute(from, to, shift, 1 << bits) > INSERTION_ROWS;
        for (int start = from; shift > 0 && largePiles && start < to; ) {
            int end = start + 1;
            while (end < to && words[end] >> shift == words[start] >> shift) {
                end++;
            }
            sortByWords(start, end);
            start = end;
        }
        if (shift > 0 && !largePiles) {
            insert(from, to);
        }
    }

    private static int digitBits(int rows) {
        return Math.min(MAX_DIGIT_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(rows));
    }

    private void insert(int from, int to) {
        for (int i = from + 1; i < to; i++) {
            long word = words[i];
            int row = numbers[i];
            int place = i;
            for (; place > from && words[place - 1] > word; place--) {
                words[place] = words[place - 1];
                numbers[place] = numbers[place - 1];
            }
            words[place] = word;
            numbers[place] = row;
        }
    }

    /** Returns the size of the largest pile. */
    private int distribute(int from, int to, int shift, int digits) {
        Arrays.fill(counts, 0, digits, 0);
        for (int i = from; i < to; i++) {
            counts[digit(words[i], shift, digits)]++;
        }
        int start = from;
        int largest = 0;
        for (int digit = 0; digit < digits; digit++) {
            int count = counts[digit];
            counts[digit] = start;
            start += count;
            largest = Math.max(largest, count);
        }
        for (int i = from; i < to; i++) {
            int place = counts[digit(words[i], shift, digits)]++;
            spareWords[place] = words[i];
            spareNumbers[place] = numbers[i];
        }
        System.arraycopy(spareWords, from, words, from, to - from);
        System.arraycopy(spareNumbers, from, numbers, from, to - from);
        return largest;
    }

    private static int digit(long word, int shift, int digits) {
        return (int) ((word ^ Long.MIN_VALUE) >>> shift) & (digits - 1);
    }
}

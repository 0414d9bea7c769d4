package dev.quern.shuffle;

import dev.quern.memory.MemoryAccount;
import dev.quern.plan.SortKey;
import dev.quern.vector.FlatVector;
import dev.quern.vector.RowPages;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/** A stable sort of row numbers: a radix sort on one normalised word, and then again within each run of ties. */
public final class RowSorter {
    /** What a sort takes beside the rows. */
    public static final int BYTES_PER_ROW = 2 * (Integer.BYTES + Long.BYTES);

    private static final int INSERTION_ROWS = 24;
    private static final int DIGITS = 256;

    private final RowPages rows;
    private final RowOrder order;
    private final Runnable checkpoint;
    private final int[] numbers;
    private final int[] spareNumbers;
    private final long[] words;
    private final long[] spareWords;
    private final int[] counts = new int[DIGITS];
    /** Not the call stack, which long texts with a common prefix would overflow. */
    private final Deque<Run> runs = new ArrayDeque<>();

    /** Rows that tie on everything before the given word of the given key. */
    private record Run(int from, int to, int key, int word) {}

    private RowSorter(RowPages rows, RowOrder order, Runnable checkpoint) {
        this.checkpoint = checkpoint;
        this.rows = rows;
        this.order = order;
        this.numbers = new int[rows.size()];
        this.spareNumbers = new int[rows.size()];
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
        while (!sorter.runs.isEmpty()) {
            checkpoint.run();
            sorter.sort(sorter.runs.pop());
        }
        memory.release(workspace);
        return sorter.numbers;
    }

    private void schedule(int from, int to, int key, int word) {
        if (key == order.keyCount()) {
            return;
        } else if (to - from > INSERTION_ROWS) {
            runs.push(new Run(from, to, key, word));
            return;
        }
        for (int i = from + 1; i < to; i++) {
            int row = numbers[i];
            int place = i;
            for (; place > from && compare(numbers[place - 1], row, key) > 0; place--) {
                numbers[place] = numbers[place - 1];
            }
            numbers[place] = row;
        }
    }

    private int compare(int left, int right, int key) {
        return order.compare(rows.page(left), rows.offset(left), rows.page(right), rows.offset(right), key);
    }

    private void sort(Run run) {
        SortKey key = order.key(run.key);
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

    private void sortByWords(int from, int to) {
        long varying = 0;
        for (int i = from; i < to; i++) {
            varying |= words[i] ^ words[from];
        }
        boolean inSpare = false;
        for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
            if ((varying >>> shift) % DIGITS == 0) {
                continue;
            } else if (inSpare) {
                distribute(spareWords, spareNumbers, words, numbers, from, to, shift);
            } else {
                distribute(words, numbers, spareWords, spareNumbers, from, to, shift);
            }
            inSpare = !inSpare;
        }
        if (inSpare) {
            System.arraycopy(spareWords, from, words, from, to - from);
            System.arraycopy(spareNumbers, from, numbers, from, to - from);
        }
    }

    private void distribute(long[] keys, int[] ids, long[] toKeys, int[] toIds, int from, int to, int shift) {
        checkpoint.run();
        Arrays.fill(counts, 0);
        for (int i = from; i < to; i++) {
            counts[digit(keys[i], shift)]++;
        }
        int start = from;
        for (int digit = 0; digit < DIGITS; digit++) {
            int count = counts[digit];
            counts[digit] = start;
            start += count;
        }
        for (int i = from; i < to; i++) {
            int place = counts[digit(keys[i], shift)]++;
            toKeys[place] = keys[i];
            toIds[place] = ids[i];
        }
    }

    private static int digit(long word, int shift) {
        return (int) ((word ^ Long.MIN_VALUE) >>> shift) & (DIGITS - 1);
    }
}

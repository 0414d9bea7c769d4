package dev.quern.output;

import dev.quern.type.TextBuffer;
import java.io.IOException;
import java.io.OutputStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Spelling rows costs more than finding them, so threads share a run of rows, and their lines are written in order. */
final class SharedLines {
    /** Fewer are not worth waking a thread for. */
    private static final int LEAST_CELLS_PER_THREAD = 1 << 12;

    private static final int MOST_CELLS_PER_THREAD = 1 << 16;

    /** A buffer is written once it has this much, so that long values are never all held at once. */
    private static final int BUFFER_BYTES = 1 << 21;

    private static final int MOST_THREADS = 8;

    private final OutputStream out;
    private final int columns;
    private final Slice[] slices;

    /** Several threads call it at once. */
    interface Speller {
        void append(int row, TextBuffer text);

        /** A last look at some lines before they are written. */
        default void review(TextBuffer text) {}
    }

    /** One thread's work on the rows from {@code first} up to {@code end}. Threads count from 0. */
    interface Share {
        void run(int thread, int first, int end);
    }

    /** Some rows, and the text of those that are done. */
    private final class Slice {
        private final TextBuffer text = new TextBuffer();
        private int next;
        private int end;

        void spell(Speller speller, int first, int last) {
            int row = first;
            for (; row < last && text.length() < BUFFER_BYTES; row++) {
                speller.append(row, text);
            }
            next = row;
            end = last;
            speller.review(text);
        }

        void write(Speller speller) throws IOException {
            while (true) {
                out.write(text.bytes(), 0, text.length());
                text.clear();
                if (next == end) {
                    return;
                }
                spell(speller, next, end);
            }
        }
    }

    SharedLines(OutputStream out, int columns, int threads) {
        this.out = out;
        this.columns = Math.max(1, columns);
        this.slices = Stream.generate(Slice::new)
                .limit(Math.min(threads, MOST_THREADS))
                .toArray(Slice[]::new);
    }

    int threads() {
        return slices.length;
    }

    /** Writes the lines of so many rows, which count from 0. */
    void write(int rows, Speller speller) throws IOException {
        int step = slices.length * Math.max(1, MOST_CELLS_PER_THREAD / columns);
        for (int from = 0; from < rows; from += step) {
            int used = share(
                    from,
                    Math.min(step, rows - from),
                    (thread, first, end) -> slices[thread].spell(speller, first, end));
            for (int thread = 0; thread < used; thread++) {
                slices[thread].write(speller);
            }
        }
    }

    /** Returns the number of threads that it used, once all are done. */
    int share(int first, int rows, Share work) {
        int used = Math.max(1, Math.min(slices.length, rows * columns / LEAST_CELLS_PER_THREAD));
        if (used == 1) {
            work.run(0, first, first + rows);
        } else {
            IntStream.range(0, used)
                    .parallel()
                    .forEach(thread ->
                            work.run(thread, first + rows * thread / used, first + rows * (thread + 1) / used));
        }
        return used;
    }
}

package dev.quern.session;

import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import dev.quern.vector.Batch;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A cursor's place in the rows of its query. Rows count from 1; 0 is before the first, and one more than their number is
 * after the last. It reads from the query no further than it is moved.
 */
final class Scroller {
    static final Consumer<Batch> DISCARD = batch -> {};

    private long position;
    private long read;
    private boolean exhausted;
    private boolean scrolls;
    private @Nullable KeptRows kept;

    /** Lends the taker up to so many of the query's next rows. Fewer mean that it has ended. */
    interface Source {
        long next(long rows, Consumer<Batch> taker);
    }

    /** From now on, keeps every row that it reads, so that it can go back. */
    void scrollOver(KeptRows rows) {
        scrolls = true;
        kept = rows;
    }

    /** Reads the rest of the query now, without moving. */
    void readAhead(Source source, Supplier<KeptRows> room) {
        if (kept == null) {
            kept = room.get();
        }
        pull(Long.MAX_VALUE, DISCARD, source);
    }

    /** Returns how many rows it passed. */
    long forward(long rows, Consumer<Batch> taker, Source source) {
        long passed = Math.max(0, Math.min(rows, read - position));
        if (passed > 0 && kept != null) {
            kept.read(position + 1, position + passed, taker);
        }
        passed += pull(rows - passed, taker, source);
        position = passed < rows ? read + 1 : position + passed;
        return passed;
    }

    private long pull(long rows, Consumer<Batch> taker, Source source) {
        if (rows == 0 || exhausted) {
            return 0;
        }
        long pulled = source.next(rows, batch -> {
            if (kept != null) {
                kept.add(read + 1, batch);
            }
            read += batch.rowCount();
            taker.accept(batch);
        });
        exhausted = pulled < rows;
        return pulled;
    }

    long backward(long rows, Consumer<Batch> taker) {
        checkScrolls();
        long passed = Math.max(0, Math.min(rows, position - 1));
        if (passed > 0 && kept != null) {
            kept.read(position - 1, position - passed, taker);
        }
        position = passed < rows ? 0 : position - passed;
        return passed;
    }

    /** Moves to a row, counted from the end if the number is negative. Returns 1 if there is such a row, and else 0. */
    long absolute(long row, Consumer<Batch> taker, Source source) {
        if (row >= 0) {
            return moveTo(row, taker, source);
        }
        checkScrolls();
        pull(Long.MAX_VALUE, DISCARD, source);
        return moveTo(read + 1 + row, taker, source);
    }

    long relative(long rows, Consumer<Batch> taker, Source source) {
        return rows == 0 && !isOnRow() ? 0 : moveTo(position + rows, taker, source);
    }

    boolean scrolls() {
        return scrolls;
    }

    boolean isOnRow() {
        return position > 0 && position <= read;
    }

    private long moveTo(long row, Consumer<Batch> taker, Source source) {
        if (row <= position && position > 0) {
            checkScrolls();
            position = Math.max(0, row - 1);
        }
        if (row <= 0) {
            return 0;
        }
        forward(row - 1 - position, DISCARD, source);
        return forward(1, taker, source);
    }

    private void checkScrolls() {
        if (!scrolls) {
            throw new QuernException(
                    ErrorCode.WRONG_STATE, "the cursor can only move forward. Declare it with SCROLL to go back.");
        }
    }

    void close() {
        if (kept != null) {
            kept.close();
        }
    }
}

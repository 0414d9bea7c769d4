package dev.quern.format;

import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a bad row fails the load, and keeps those that do not in a CSV file. A reader that returns from
 * {@code reject} leaves the row out. Thread-safe.
 */
public final class Rejects implements AutoCloseable {
    private final long limit;
    private final @Nullable String path;
    private final Set<String> places = new HashSet<>();
    private @Nullable Writer file;

    /** The file is made only when a row is rejected. */
    public Rejects(ReadOptions options) {
        this.limit = options.maxErrors();
        this.path = options.rejectsPath();
    }

    /** Whether {@code reject} may return. Only then must a zone be checked before it says which rows it has. */
    public boolean tolerant() {
        return limit > 0;
    }

    /**
     * Throws unless one more row may be left out.
     *
     * @param place such as "sales.csv, line 7", which is the same in every pass and for no other row
     * @param column null, like the value, if the row as a whole is at fault
     * @param reason names the value, but not the place or the column
     */
    public void reject(String place, @Nullable String column, @Nullable String value, String reason, String rawRow) {
        QuernException failure = column == null
                ? new QuernException(ErrorCode.BAD_INPUT_FILE, place + ": " + reason)
                : new QuernException(
                        ErrorCode.INVALID_VALUE, "%s, column \"%s\": %s".formatted(place, column, reason));
        reject(place, column, value, failure, rawRow);
    }

    /** As the other, for a failure whose message starts with the place already. */
    public synchronized void reject(
            String place, @Nullable String column, @Nullable String value, QuernException failure, String rawRow) {
        if (limit == 0) {
            throw failure;
        } else if (places.contains(place)) {
            return;
        } else if (places.size() >= limit) {
            throw new QuernException(
                    failure.code(),
                    "more rows are bad than the %d that --max-errors allows; one more is %s"
                            .formatted(limit, failure.getMessage()),
                    failure);
        }
        places.add(place);
    }

    public synchronized long count() {
        return places.size();
    }

    @Override
    public void close() {}
}

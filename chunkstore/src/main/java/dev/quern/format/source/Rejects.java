package dev.quern.format.source;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.quern.file.PendingFile;
import dev.quern.type.ErrorCode;
import dev.quern.type.Plural;
import dev.quern.type.QuernException;
import dev.quern.type.Reasons;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a bad row fails the load, and keeps those that do not in a CSV file. A reader that returns from
 * {@code reject} leaves the row out. Thread-safe.
 */
public final class Rejects implements AutoCloseable {
    /** Each is remembered, so that a second pass does not count it again. */
    private static final int MAX_ROWS = 1_000_000;

    private final long limit;
    private final Consumer<InputRemark.Rejection> listener;
    private final @Nullable Path path;
    private final Set<UUID> places = new HashSet<>();
    private @Nullable PendingFile draft;
    private @Nullable Writer file;

    /** Tolerates no bad row. */
    public Rejects() {
        this(0, null, row -> {});
    }

    /**
     * @param limit how many rows may be left out
     * @param path the local file for them, which is made only if there is one, and has its name only after {@link #publish}
     * @param listener hears once of each
     */
    public Rejects(long limit, @Nullable String path, Consumer<InputRemark.Rejection> listener) {
        this.listener = listener;
        this.limit = limit;
        this.path = path == null ? null : Path.of(path).toAbsolutePath();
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
                : new QuernException(ErrorCode.INVALID_VALUE, where(place, column) + reason);
        reject(place, column, value, failure, rawRow);
    }

    /** As the other, for a failure whose message starts with the place already. */
    public synchronized void reject(
            String place, @Nullable String column, @Nullable String value, QuernException failure, String rawRow) {
        if (!tolerant()) {
            throw failure;
        } else if (!places.add(UUID.nameUUIDFromBytes(place.getBytes(StandardCharsets.UTF_8)))) {
            return;
        } else if (places.size() > Math.min(limit, MAX_ROWS)) {
            throw new QuernException(
                    failure.code(),
                    "more than %s bad, which is all that --max-errors allows; the next is %s"
                            .formatted(
                                    Plural.count(Math.min(limit, MAX_ROWS), "row") + (limit == 1 ? " is" : " are"),
                                    failure.getMessage()),
                    failure);
        }
        String reason = String.valueOf(failure.getMessage());
        listener.accept(new InputRemark.Rejection(place, column, value, failure.code(), reason, rawRow));
        for (String prefix : List.of(where(place, String.valueOf(column)), place + ": ")) {
            reason = reason.startsWith(prefix) ? reason.substring(prefix.length()) : reason;
        }
        if (path != null) {
            write(path, line(Arrays.asList(place, column, value, reason, rawRow)));
        }
    }

    private static String where(String place, String column) {
        return "%s, column \"%s\": ".formatted(place, column);
    }

    /** A record of CSV, without its line end. */
    public static String line(List<@Nullable String> fields) {
        StringWriter text = new StringWriter();
        try (CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(text)) {
            csv.writeRecord(fields);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.getBuffer().substring(0, text.getBuffer().length() - 1);
    }

    private void write(Path target, String line) {
        try {
            if (file == null) {
                draft = PendingFile.at(target.toString(), Configuration::new);
                // Unlike the writers of Files, this one does not fail on half a surrogate pair, which JSON may hold.
                file = new BufferedWriter(new OutputStreamWriter(draft.open(), StandardCharsets.UTF_8));
                file.write("place,column,value,reason,row\n");
            }
            file.write(line + "\n");
        } catch (IOException e) {
            throw cannotWrite(e);
        }
    }

    public synchronized long count() {
        return places.size();
    }

    /** Makes the file durable under its name, which must come before the commit that leaves its rows out. */
    public synchronized void publish() {
        if (file == null || draft == null) {
            return;
        }
        try {
            file.flush();
            draft.publish();
        } catch (IOException e) {
            throw cannotWrite(e);
        }
    }

    private QuernException cannotWrite(IOException cause) {
        return new QuernException(
                ErrorCode.IO_ERROR,
                "cannot write the rejected rows to %s: %s. Choose another file with --rejects."
                        .formatted(path, Reasons.of(cause)),
                cause);
    }

    /** Discards the file unless it was published. */
    @Override
    public synchronized void close() {
        if (draft != null) {
            try {
                draft.close();
            } catch (IOException e) {
                throw cannotWrite(e);
            }
        }
    }
}

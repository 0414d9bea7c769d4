package dev.quern.cli;

import static java.util.Objects.requireNonNull;

import dev.quern.explain.Explainer;
import dev.quern.hadoop.JobListener;
import dev.quern.output.BareLines;
import dev.quern.output.Cells;
import dev.quern.output.Format;
import dev.quern.output.ResultWriter;
import dev.quern.output.Screen;
import dev.quern.session.ResultHandler;
import dev.quern.statement.Outcome;
import dev.quern.type.DataType;
import dev.quern.type.Field;
import dev.quern.type.QuernException;
import dev.quern.vector.Batch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints the result of one statement. Nothing is printed for a statement that fails before its first row. */
final class ResultPrinter implements ResultHandler {
    private final Console console;
    private final Format format;
    private final Screen screen;
    private final ZoneId timeZone;
    private final int threads;
    private final String separator;
    private @Nullable Cells cells;
    private @Nullable ResultWriter writer;
    private boolean isPlan;
    private boolean readerGone;

    /** The separator comes before the result, if there is one. */
    ResultPrinter(Console console, Format format, Screen screen, Session session, String separator) {
        this.console = console;
        this.format = format;
        this.screen = screen;
        this.timeZone = session.timeZone();
        this.threads = session.outputThreads();
        this.separator = separator;
    }

    @Override
    public void columns(List<String> names, List<DataType> types) {
        cells = new Cells(names, types, timeZone);
        isPlan = names.equals(List.of(Explainer.COLUMN));
    }

    @Override
    public void batch(Batch batch) {
        write(result -> result.write(batch));
    }

    @Override
    public void completed(Outcome outcome) {
        if (cells != null) {
            write(ResultWriter::finish);
        }
        if (!outcome.message().isEmpty()) {
            console.tell(outcome.message());
        }
    }

    @Override
    public void notice(String message) {
        console.notice(message);
    }

    @Override
    public JobListener jobs() {
        return new JobProgress(console);
    }

    /** Prints rows that no statement made. */
    void print(List<Field> fields, Batch rows) {
        columns(
                fields.stream().map(Field::name).toList(),
                fields.stream().map(Field::type).toList());
        if (rows.rowCount() > 0) {
            batch(rows);
        }
        write(ResultWriter::finish);
    }

    boolean printed() {
        return writer != null;
    }

    /** Whether the statement was stopped because nobody reads its result, which is no failure. */
    boolean readerGone() {
        return readerGone;
    }

    private interface Write {
        void to(ResultWriter result) throws IOException;
    }

    private void write(Write write) {
        try {
            if (writer == null) {
                console.print(separator);
                writer = isPlan && format == Format.TABLE
                        ? new BareLines(requireNonNull(cells), console.out())
                        : format.open(requireNonNull(cells), console.out(), screen, threads);
            }
            write.to(writer);
        } catch (IOException failure) {
            throw stop(failure);
        } catch (UncheckedIOException failure) {
            throw stop(requireNonNull(failure.getCause()));
        }
    }

    private QuernException stop(IOException failure) {
        readerGone = Console.isClosedPipe(failure);
        return Console.cannotWrite(failure);
    }
}

package dev.quern.cli;

import static java.util.Objects.requireNonNull;

import dev.quern.output.Format;
import dev.quern.output.Printable;
import dev.quern.output.Screen;
import dev.quern.output.Units;
import dev.quern.statement.LoadRequest;
import dev.quern.statement.LoadResult;
import dev.quern.type.Field;
import dev.quern.type.Plural;
import java.util.List;
import java.util.stream.Collectors;

/** Runs a load for a command, and tells the user how it goes. */
final class Loads {
    private Loads() {}

    /** Loads behind a progress bar, and says what was loaded. */
    static LoadResult run(Invocation invocation, LoadRequest request) {
        long start = System.nanoTime();
        LoadResult result = work(invocation, request);
        invocation
                .console()
                .tell("%s loaded into %s%s%s: %s in %s, %s"
                        .formatted(
                                Plural.count(result.rows(), "row"),
                                result.created() ? "the new table " : "",
                                result.table(),
                                result.replacedRows() == 0
                                        ? ""
                                        : ", replacing " + Plural.count(result.replacedRows(), "row"),
                                Units.bytes(result.storedBytes()),
                                Plural.count(result.chunks(), "chunk"),
                                Units.time(System.nanoTime() - start)));
        return result;
    }

    private static LoadResult work(Invocation invocation, LoadRequest request) {
        Console console = invocation.console();
        LoadResult result;
        try (LoadMeter meter = new LoadMeter(console, request.table().toString(), System::nanoTime)) {
            result = invocation.work(connection -> connection.load(request, meter, new JobProgress(console)));
        }
        result.notices().forEach(console::notice);
        return result;
    }

    /** Shows the dialects, the columns and the first rows, and loads nothing. */
    static void preview(Invocation invocation, LoadRequest request) {
        LoadResult result = work(invocation, request.asDryRun());
        Console console = invocation.console();
        LoadResult.Preview preview = requireNonNull(result.preview());
        preview.dialects().forEach(dialect -> console.print(Printable.escape(dialect) + "\n"));
        console.print(Printable.escape(columns(result.fields())) + "\n");
        ResultPrinter printer = new ResultPrinter(
                console,
                Format.TABLE,
                console.screen(console.columns(), Screen.DEFAULT_ROWS),
                invocation.session(),
                "");
        printer.print(result.fields(), preview.rows());
        console.tell("This was a dry run: nothing was loaded into %s.".formatted(result.table()));
    }

    static String columns(List<Field> fields) {
        return fields.stream()
                .map(field -> field.name() + " " + field.type())
                .collect(Collectors.joining(", ", "Columns: ", ""));
    }
}

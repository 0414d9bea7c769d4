package dev.quern.cli;

import dev.quern.output.Format;
import dev.quern.output.Screen;
import dev.quern.sql.SqlText;
import dev.quern.type.QuernException;
import java.util.List;

/** Runs statements, and prints their results, messages, times and failures. The shell changes its fields as it goes. */
final class ScriptRunner {
    private final Invocation invocation;
    private boolean printedResult;
    private boolean failed;

    Format format = Format.TABLE;
    int width;
    int maxRows = Screen.DEFAULT_ROWS;
    boolean timing;
    boolean keepGoing;

    ScriptRunner(Invocation invocation) {
        this.invocation = invocation;
        this.width = invocation.console().columns();
    }

    /** Returns whether to go on with what follows the source. */
    boolean run(Source source) {
        List<SqlText> statements = source.statements();
        boolean amongOthers = statements.size() > 1 || source.firstLine() > 1;
        for (SqlText statement : statements) {
            ResultPrinter printer = printer();
            long start = System.nanoTime();
            QuernException failure = null;
            try {
                invocation.execute(statement, printer);
            } catch (QuernException thrown) {
                // The statements that follow still run: a reader's leaving must not drop their writes.
                failure = printer.readerGone() ? null : thrown;
            }
            long nanos = System.nanoTime() - start;
            printedResult |= printer.printed();
            if (failure != null) {
                failed = true;
                invocation.report(failure, place(failure, statement, source, amongOthers));
            }
            if (timing) {
                invocation.console().tellTime(nanos);
            }
            if (invocation.stopping() || (failure != null && !keepGoing)) {
                return false;
            }
        }
        return true;
    }

    /** Whether any statement has failed. */
    boolean failed() {
        return failed;
    }

    private ResultPrinter printer() {
        Console console = invocation.console();
        // Markdown would join two tables that touch.
        String separator = printedResult && format == Format.MARKDOWN ? "\n" : "";
        return new ResultPrinter(console, format, console.screen(width, maxRows), invocation.session(), separator);
    }

    /** A failure with no place of its own still shows which of several statements it belongs to. */
    private static List<String> place(QuernException failure, SqlText statement, Source source, boolean amongOthers) {
        QuernException.Position position = failure.position();
        if (position != null) {
            return source.excerpt(position);
        }
        return amongOthers ? source.excerpt(statement.start()).subList(0, 1) : List.of();
    }
}

package dev.quern.cli;

import dev.quern.output.Printable;
import java.util.Locale;
import java.util.function.LongSupplier;

/** One line of standard error, redrawn in place and erased at the end. It shows only on a terminal. */
final class ProgressBar implements AutoCloseable {
    private static final long REDRAW_NANOS = 100_000_000;
    private static final int WIDEST_BAR = 30;

    private final Console console;
    private final String subject;
    private final LongSupplier clock;
    private long drawnAt;
    private int drawnWidth;

    ProgressBar(Console console, String subject, LongSupplier clock) {
        this.console = console;
        this.subject = Printable.escape(subject);
        this.clock = clock;
    }

    /** Whether {@link #show} would draw. */
    boolean isDue() {
        return console.errIsTerminal() && (drawnWidth == 0 || clock.getAsLong() - drawnAt >= REDRAW_NANOS);
    }

    void show(double share, String detail) {
        if (!isDue()) {
            return;
        }
        drawnAt = clock.getAsLong();

        int barWidth = Math.min(WIDEST_BAR, console.columns() / 5);
        int filled = (int) (share * barWidth);
        draw(String.format(
                Locale.ROOT,
                "%s%s %3d%%  %s: %s",
                "█".repeat(filled),
                "░".repeat(barWidth - filled),
                (int) (share * 100),
                subject,
                detail));
    }

    /** A line that reached the last column would wrap, and could not be redrawn. */
    private void draw(String text) {
        String line = text.substring(0, Printable.fit(text, 0, console.columns() - 1));
        int width = Printable.width(line);
        console.err().print("\r" + line + " ".repeat(Math.max(0, drawnWidth - width)));
        drawnWidth = Math.max(drawnWidth, width);
    }

    @Override
    public void close() {
        if (drawnWidth > 0) {
            console.err().print("\r" + " ".repeat(drawnWidth) + "\r");
        }
    }
}

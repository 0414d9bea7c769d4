package dev.quern.cli;

import dev.quern.output.Units;
import dev.quern.statement.LoadProgress;
import dev.quern.type.Plural;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Shows how far a load has come, its rate and the time left: as a bar on a terminal, else as a line now and then. */
final class LoadMeter implements LoadProgress, AutoCloseable {
    /** A rate over less time than this says more about starting up than about the load. */
    private static final long SETTLE_NANOS = TimeUnit.SECONDS.toNanos(1);

    private static final long LOG_EVERY_NANOS = TimeUnit.SECONDS.toNanos(5);

    private final Console console;
    private final String subject;
    private final LongSupplier clock;
    private final ProgressBar bar;
    private @Nullable Phase current;
    private long startedAt;
    private long loggedAt;

    LoadMeter(Console console, String subject, LongSupplier clock) {
        this.console = console;
        this.subject = subject;
        this.clock = clock;
        this.bar = new ProgressBar(console, subject, clock);
        this.loggedAt = clock.getAsLong();
    }

    @Override
    public void report(Phase phase, long done, long total) {
        long now = clock.getAsLong();
        if (phase != current) {
            current = phase;
            startedAt = now;
        }
        double share = total == 0 ? 0 : (double) done / total;
        if (bar.isDue()) {
            bar.show(share, describe(phase, done, total, now - startedAt));
        } else if (!console.errIsTerminal() && now - loggedAt >= LOG_EVERY_NANOS && done > 0 && done != total) {
            loggedAt = now;
            console.tell(subject + ": " + (total == 0 ? "" : (int) (share * 100) + "%, ")
                    + describe(phase, done, total, now - startedAt));
        }
    }

    private static String describe(Phase phase, long done, long total, long nanos) {
        String text = switch (phase) {
            case RECEIVING -> Units.bytes(done) + " received";
            case INFERRING -> "finding the types";
            case WRITING -> Plural.count(done, "row");
        };
        if (nanos < SETTLE_NANOS || done == 0) {
            return text;
        }
        double rate = done * 1e9 / nanos;
        text += ", " + (phase == Phase.WRITING ? rows(rate) : Units.bytes((long) rate)) + "/s";
        if (total > done) {
            return text + ", " + span((long) Math.ceil((total - done) / rate)) + " left";
        }
        return total > 0 && phase == Phase.WRITING ? text + ", finishing" : text;
    }

    private static String rows(double count) {
        if (count >= 1e6) {
            return String.format(Locale.ROOT, "%.1fM rows", count / 1e6);
        }
        return count >= 1e4 ? (long) (count / 1e3) + "k rows" : (long) count + " rows";
    }

    private static String span(long seconds) {
        if (seconds < 100) {
            return seconds + " s";
        }
        long minutes = (seconds + 30) / 60;
        return minutes < 100 ? minutes + " min" : minutes / 60 + " h " + minutes % 60 + " min";
    }

    @Override
    public void close() {
        bar.close();
    }
}

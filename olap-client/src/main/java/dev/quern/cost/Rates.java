package dev.quern.cost;

import static java.util.Objects.requireNonNull;

import dev.quern.account.UserFolder;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.Properties;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * How this machine's times compare with the built-in ones. Each finished job moves the factors of its kinds of work a
 * little towards what it measured. Thread-safe.
 */
@SuppressWarnings("EnumOrdinal") // The arrays never leave this process.
public final class Rates {
    private static final Work.Kind[] KINDS = Work.Kind.values();
    private static final double MAX_FACTOR = 5;

    /** A job that is further off has a wrong count of rows, which says nothing of the machine. */
    private static final double MAX_SURPRISE = Math.log(3);

    private static final double FIRST_WEIGHT = 0.2;
    private static final double LEAST_WEIGHT = 0.02;
    private static final int LESSONS_PER_SAVE = 256;

    /** Code that the JVM has yet to compile runs this many times slower. */
    private static final double COLD_SLOWDOWN = 8;

    private static final double MAX_COLD_NANOS = 4e8;
    private static final double WARM_AFTER_NANOS = 1e9;

    /** The JVM's warmth belongs to the process, whatever engines it has. */
    private static final AtomicLong PROCESS_NANOS = new AtomicLong();

    private final @Nullable Path file;
    private final double[] lessons = new double[KINDS.length];
    private volatile double[] factors = new double[KINDS.length];
    private int unsaved;

    /** The file, which need not exist, keeps the factors from one process to the next. */
    public Rates(@Nullable Path file) {
        this.file = file;
        Arrays.fill(factors, 1);
        if (file != null && Files.exists(file)) {
            read(file);
        }
    }

    /** The time in a warm process. */
    double nanos(Work work) {
        double[] now = factors;
        double nanos = 0;
        for (Work.Kind kind : KINDS) {
            nanos += work.of(kind) * now[kind.ordinal()];
        }
        return nanos;
    }

    /** What this process adds to such a time because it has run little so far. */
    static double coldNanos(double warmNanos) {
        double coldness = Math.max(0, 1 - (double) PROCESS_NANOS.get() / WARM_AFTER_NANOS);
        return coldness * Math.min(MAX_COLD_NANOS, warmNanos * (COLD_SLOWDOWN - 1));
    }

    /** The most that it adds to any job. */
    public static long mostColdNanos() {
        return Math.round(coldNanos(Double.POSITIVE_INFINITY));
    }

    static void warm(long nanos) {
        PROCESS_NANOS.addAndGet(nanos);
    }

    synchronized void learn(Work work, double measuredNanos) {
        double expected = nanos(work);
        double surprise = Math.max(-MAX_SURPRISE, Math.min(MAX_SURPRISE, Math.log(measuredNanos / expected)));
        if (!Double.isFinite(surprise)) {
            return;
        }
        double[] next = factors.clone();
        for (int i = 0; i < next.length; i++) {
            double share = work.of(KINDS[i]) * next[i] / expected;
            double weight = Math.max(LEAST_WEIGHT, 1 / (1 / FIRST_WEIGHT + lessons[i]));
            next[i] = plausible(next[i] * Math.exp(weight * share * surprise));
            lessons[i] += share;
        }
        factors = next;
        if (++unsaved == LESSONS_PER_SAVE) {
            // Off the statement's path.
            ForkJoinPool.commonPool().execute(this::save);
        }
    }

    private static double plausible(double factor) {
        return Math.max(1 / MAX_FACTOR, Math.min(MAX_FACTOR, factor));
    }

    private void read(Path from) {
        Properties stored = new Properties();
        try (Reader in = Files.newBufferedReader(from)) {
            stored.load(in);
            for (int i = 0; i < KINDS.length; i++) {
                double factor = Double.parseDouble(stored.getProperty(KINDS[i].name(), "1"));
                double count = Double.parseDouble(stored.getProperty(KINDS[i].name() + ".lessons", "0"));
                if (factor > 0 && count >= 0) {
                    factors[i] = plausible(factor);
                    lessons[i] = count;
                }
            }
        } catch (IOException | IllegalArgumentException damaged) {
            // The built-in rates serve until others have been learned.
        }
    }

    /** Writes the file if anything was learned. Never fails. */
    public synchronized void save() {
        if (file == null || unsaved == 0) {
            return;
        }
        unsaved = 0;
        Properties stored = new Properties();
        for (int i = 0; i < KINDS.length; i++) {
            stored.setProperty(KINDS[i].name(), Double.toString(factors[i]));
            stored.setProperty(KINDS[i].name() + ".lessons", Double.toString(lessons[i]));
        }
        try {
            Path folder = requireNonNull(file.toAbsolutePath().getParent());
            UserFolder.create(folder);
            Path fresh = Files.createTempFile(folder, "rates", ".tmp");
            try {
                try (Writer out = Files.newBufferedWriter(fresh)) {
                    stored.store(out, "This machine's times, as multiples of Quern's built-in ones");
                }
                Files.move(fresh, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(fresh);
            }
        } catch (IOException unwritable) {
            // The next process learns them again.
        }
    }
}

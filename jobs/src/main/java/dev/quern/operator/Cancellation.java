package dev.quern.operator;

import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Stops a statement from another thread, or at a deadline. Long loops call {@link #check}. Thread-safe. */
public final class Cancellation {
    private final long startNanos = System.nanoTime();
    private final long timeoutNanos;
    private volatile boolean cancelled;
    private volatile boolean checked;
    private volatile @Nullable Runnable pacer;

    /** A timeout of zero means none. */
    public Cancellation(Duration timeout) {
        this.timeoutNanos = timeout.toNanos();
    }

    public void cancel() {
        cancelled = true;
    }

    /** From now on each check also runs this, which may pause the calling thread briefly in favour of other statements. */
    public void pace(Runnable step) {
        pacer = step;
    }

    /** Empty if there is no timeout. */
    public Optional<Duration> timeLeft() {
        return timeoutNanos == 0
                ? Optional.empty()
                : Optional.of(Duration.ofNanos(timeoutNanos - (System.nanoTime() - startNanos)));
    }

    /** Whether {@link #check} has run since the last call, which shows that the work is moving. */
    public boolean takeSignOfLife() {
        boolean seen = checked;
        checked = false;
        return seen;
    }

    public void check() {
        if (!checked) {
            checked = true;
        }
        Runnable step = pacer;
        if (step != null) {
            step.run();
        }
        if (cancelled) {
            throw new QuernException(ErrorCode.CANCELLED, "the statement was cancelled");
        } else if (timeoutNanos > 0 && System.nanoTime() - startNanos > timeoutNanos) {
            throw new QuernException(ErrorCode.TIMEOUT, "the statement ran longer than statement_timeout");
        }
    }
}

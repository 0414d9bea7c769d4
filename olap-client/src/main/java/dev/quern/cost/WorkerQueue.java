package dev.quern.cost;

import dev.quern.operator.Cancellation;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/**
 * Counts the workers of an engine's parallel statements, and makes further ones wait their turn. A statement does not wait
 * for those that are far longer, nor for those that are stalled by their clients. Thread-safe.
 */
public final class WorkerQueue {
    private static final long CHECK_MILLIS = 10;
    private static final int FAR_LONGER = 10;

    private final List<Ticket> waiting = new ArrayList<>();
    private final List<Ticket> holding = new ArrayList<>();

    /** One statement's workers, which it keeps until it closes the ticket. */
    public final class Ticket implements AutoCloseable {
        private final int target;
        private final int max;
        private final BooleanSupplier stalled;
        private long estimatedNanos;
        private boolean mayJump;
        private long heldSince;
        private int held;
        private boolean jumped;
        private boolean closed;

        private Ticket(int target, int max, BooleanSupplier stalled) {
            this.target = target;
            this.max = max;
            this.stalled = stalled;
        }

        /**
         * Waits for the statements before it, and for fewer than the target to be busy. Then as {@link #take}.
         *
         * @param serialNanos its estimated time on one thread
         * @param byEstimate whether that made it parallel; if not, it does not get ahead of others by it either
         */
        public int await(
                int wanted, long serialNanos, boolean byEstimate, Cancellation cancellation, Runnable onQueued) {
            try {
                synchronized (WorkerQueue.this) {
                    estimatedNanos = serialNanos;
                    mayJump = byEstimate;
                    waiting.add(this);
                    if (mayStart()) {
                        return start(wanted);
                    }
                }
                onQueued.run();
                synchronized (WorkerQueue.this) {
                    for (cancellation.check(); !mayStart(); cancellation.check()) {
                        WorkerQueue.this.wait(CHECK_MILLIS);
                    }
                    return start(wanted);
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new QuernException(ErrorCode.CANCELLED, "the statement was interrupted", e);
            } finally {
                synchronized (WorkerQueue.this) {
                    if (waiting.remove(this)) {
                        WorkerQueue.this.notifyAll();
                    }
                }
            }
        }

        private boolean mayStart() {
            for (Ticket earlier : waiting.subList(0, waiting.indexOf(this))) {
                if (!isFarShorterThan(earlier)) {
                    return false;
                }
            }
            // Those that jumped ahead do not count against the long ones, which a stream of them would starve.
            return busy(other -> !isFarShorterThan(other) && !(other.jumped && other.isFarShorterThan(this))) < target;
        }

        private int start(int wanted) {
            jumped = waiting.indexOf(this) > 0 || busy(other -> true) >= target;
            waiting.remove(this);
            if (!waiting.isEmpty() && busy(other -> true) + wanted < target) {
                WorkerQueue.this.notifyAll();
            }
            return take(wanted);
        }

        private boolean isFarShorterThan(Ticket other) {
            return mayJump && length() < other.length() / FAR_LONGER;
        }

        /**
         * Its estimate, or the work that it has done if that is more. That does not count for one that jumped, or
         * statements with low estimates would all jump each other in turn.
         */
        private long length() {
            return jumped ? estimatedNanos : Math.max(estimatedNanos, held * (System.nanoTime() - heldSince));
        }

        /**
         * Never waits. Returns the threads that the statement may use: up to those wanted, but no more than it holds while
         * others would have to queue, and never so many that the workers pass the maximum. One thread is no worker.
         */
        public int takeIfFree(int wanted) {
            synchronized (WorkerQueue.this) {
                return take(!closed && waiting.isEmpty() && others() < target ? wanted : Math.min(wanted, held));
            }
        }

        private int others() {
            return busy(other -> !equals(other));
        }

        private int take(int wanted) {
            int granted = Math.min(wanted, Math.max(held, max - others()));
            if (granted > Math.max(1, held)) {
                if (held == 0) {
                    holding.add(this);
                    heldSince = System.nanoTime();
                }
                held = granted;
            }
            return Math.max(1, granted);
        }

        @Override
        public void close() {
            synchronized (WorkerQueue.this) {
                closed = true;
                held = 0;
                if (holding.remove(this)) {
                    WorkerQueue.this.notifyAll();
                }
            }
        }
    }

    /**
     * For a statement with these values of {@code parallel_servers_target} and {@code parallel_max_servers}.
     *
     * @param stalled says, without blocking, whether its workers are only waiting for its client
     */
    public Ticket ticket(int target, int max, BooleanSupplier stalled) {
        return new Ticket(target, max, stalled);
    }

    public synchronized int busyWorkers() {
        return busy(ticket -> true);
    }

    public synchronized int waitingStatements() {
        return waiting.size();
    }

    private int busy(Predicate<Ticket> counted) {
        int busy = 0;
        for (Ticket ticket : holding) {
            busy += counted.test(ticket) && !ticket.stalled.getAsBoolean() ? ticket.held : 0;
        }
        return busy;
    }
}

package dev.quern.cost;

import dev.quern.operator.Cancellation;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.util.ArrayDeque;
import java.util.Deque;

/** Counts the workers of an engine's parallel statements, and makes further ones wait their turn. Thread-safe. */
public final class WorkerQueue {
    private static final long CHECK_MILLIS = 10;

    private final Deque<Ticket> waiting = new ArrayDeque<>();
    private int busy;

    /** One statement's workers, which it keeps until it closes the ticket. */
    public final class Ticket implements AutoCloseable {
        private final int target;
        private final int max;
        private int held;
        private boolean closed;

        private Ticket(int target, int max) {
            this.target = target;
            this.max = max;
        }

        /** Waits for the statements before it, and for fewer than the target to be busy. Then as {@link #take}. */
        public int await(int wanted, Cancellation cancellation, Runnable onQueued) {
            try {
                synchronized (WorkerQueue.this) {
                    if (waiting.isEmpty() && hasRoom()) {
                        return take(wanted);
                    }
                    waiting.add(this);
                }
                onQueued.run();
                synchronized (WorkerQueue.this) {
                    for (cancellation.check(); !equals(waiting.peek()) || !hasRoom(); cancellation.check()) {
                        WorkerQueue.this.wait(CHECK_MILLIS);
                    }
                    return take(wanted);
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new QuernException(ErrorCode.CANCELLED, "the statement was interrupted", e);
            } finally {
                synchronized (WorkerQueue.this) {
                    waiting.remove(this);
                    WorkerQueue.this.notifyAll();
                }
            }
        }

        private boolean hasRoom() {
            return busy < target;
        }

        /**
         * Never waits. Returns the threads that the statement may use: up to those wanted, but no more than it holds while
         * others would have to queue, and never so many that the workers pass the maximum. One thread is no worker.
         */
        public int takeIfFree(int wanted) {
            synchronized (WorkerQueue.this) {
                return take(!closed && waiting.isEmpty() && busy - held < target ? wanted : Math.min(wanted, held));
            }
        }

        private int take(int wanted) {
            int granted = Math.min(wanted, Math.max(held, max - busy + held));
            if (granted > Math.max(1, held)) {
                busy += granted - held;
                held = granted;
            }
            return Math.max(1, granted);
        }

        @Override
        public void close() {
            synchronized (WorkerQueue.this) {
                closed = true;
                busy -= held;
                held = 0;
                WorkerQueue.this.notifyAll();
            }
        }
    }

    /** For a statement with these values of {@code parallel_servers_target} and {@code parallel_max_servers}. */
    public Ticket ticket(int target, int max) {
        return new Ticket(target, max);
    }
}

package dev.quern.cost;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.operator.Cancellation;
import dev.quern.type.QuernException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class WorkerQueueTest {
    private final WorkerQueue queue = new WorkerQueue();

    private WorkerQueue.Ticket ticket(int target, int max) {
        return queue.ticket(target, max, () -> false);
    }

    /** Whether a statement of so many hours begins without waiting. If so, it keeps two workers. */
    private static boolean begins(WorkerQueue.Ticket ticket, long hours, boolean byEstimate) {
        Cancellation givesUp = new Cancellation(Duration.ZERO);
        try {
            return ticket.await(2, TimeUnit.HOURS.toNanos(hours), byEstimate, givesUp, givesUp::cancel) == 2;
        } catch (QuernException cancelled) {
            return false;
        }
    }

    private static int atOnce(WorkerQueue.Ticket ticket, int wanted) {
        return ticket.await(wanted, 0, false, new Cancellation(Duration.ZERO), () -> {
            throw new AssertionError("it queued");
        });
    }

    private static CompletableFuture<Integer> queued(WorkerQueue.Ticket ticket, Cancellation cancellation)
            throws InterruptedException {
        CountDownLatch waits = new CountDownLatch(1);
        CompletableFuture<Integer> granted = CompletableFuture.supplyAsync(
                () -> ticket.await(2, 0, false, cancellation, waits::countDown), work -> new Thread(work).start());
        assertThat(waits.await(30, TimeUnit.SECONDS)).isTrue();
        return granted;
    }

    @Test
    void statementsWaitInOrderAndOneThatIsCancelledGivesUpItsPlace() throws Exception {
        WorkerQueue.Ticket running = ticket(2, 8);
        assertThat(atOnce(running, 2)).isEqualTo(2);
        Cancellation impatient = new Cancellation(Duration.ZERO);
        CompletableFuture<Integer> cancelled = queued(ticket(2, 8), impatient);
        WorkerQueue.Ticket second = ticket(2, 8);
        CompletableFuture<Integer> secondRuns = queued(second, new Cancellation(Duration.ZERO));
        CompletableFuture<Integer> thirdRuns = queued(ticket(2, 8), new Cancellation(Duration.ZERO));

        impatient.cancel();
        assertThatThrownBy(() -> cancelled.get(30, TimeUnit.SECONDS)).hasMessageContaining("cancelled");
        assertThat(ticket(8, 8).takeIfFree(2))
                .as("helpers do not pass those who wait")
                .isEqualTo(1);
        running.close();
        assertThat(secondRuns.get(30, TimeUnit.SECONDS)).isEqualTo(2);
        assertThat(thirdRuns).isNotDone();
        second.close();
        assertThat(thirdRuns.get(30, TimeUnit.SECONDS)).isEqualTo(2);
    }

    @Test
    void theWorkersNeverPassTheMaximum() {
        WorkerQueue.Ticket first = ticket(100, 6);
        assertThat(atOnce(first, 4)).isEqualTo(4);
        assertThat(atOnce(ticket(100, 6), 4)).isEqualTo(2);
        assertThat(atOnce(ticket(100, 6), 4)).isEqualTo(1);
        assertThat(first.takeIfFree(6))
                .as("a later job keeps what the statement has")
                .isEqualTo(4);
        first.close();
        assertThat(atOnce(ticket(100, 6), 8)).isEqualTo(4);
    }

    @Test
    void aShortStatementDoesNotWaitForFarLongerOnesNorKeepThemWaiting() {
        WorkerQueue.Ticket longOne = ticket(2, 8);
        assertThat(begins(longOne, 100, true)).isTrue();

        assertThat(begins(ticket(2, 8), 20, true)).isFalse();
        assertThat(begins(ticket(2, 8), 1, false)).as("under a hint").isFalse();
        assertThat(begins(ticket(2, 8), 1, true)).isTrue();
        assertThat(begins(ticket(2, 8), 1, true)).as("behind its like").isFalse();
        longOne.close();
        assertThat(begins(ticket(2, 8), 100, true)).isTrue();
    }

    @Test
    void statementsThatProveLongArePassedOnceAndNotWithoutEnd() {
        Cancellation patient = new Cancellation(Duration.ofMinutes(1));
        assertThat(ticket(2, 8).await(2, 1, true, patient, () -> {})).isEqualTo(2);
        assertThat(ticket(2, 8).await(2, 1, true, patient, () -> {})).isEqualTo(2);

        assertThatThrownBy(() -> ticket(2, 8).await(2, 1, true, new Cancellation(Duration.ofMillis(50)), () -> {}))
                .hasMessageContaining("statement_timeout");
    }

    @Test
    void theWorkersOfAStalledStatementAreNotBusy() {
        AtomicBoolean stalled = new AtomicBoolean();
        atOnce(queue.ticket(2, 2, stalled::get), 2);
        assertThat(begins(ticket(2, 2), 1, false)).isFalse();

        stalled.set(true);
        assertThat(begins(ticket(2, 2), 1, false)).isTrue();
        assertThat(queue.busyWorkers()).isEqualTo(2);
    }
}

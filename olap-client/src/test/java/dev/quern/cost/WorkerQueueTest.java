package dev.quern.cost;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.operator.Cancellation;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class WorkerQueueTest {
    private final WorkerQueue queue = new WorkerQueue();

    private static int atOnce(WorkerQueue.Ticket ticket, int wanted) {
        return ticket.await(wanted, new Cancellation(Duration.ZERO), () -> {
            throw new AssertionError("it queued");
        });
    }

    private static CompletableFuture<Integer> queued(WorkerQueue.Ticket ticket, Cancellation cancellation)
            throws InterruptedException {
        CountDownLatch waits = new CountDownLatch(1);
        CompletableFuture<Integer> granted = CompletableFuture.supplyAsync(
                () -> ticket.await(2, cancellation, waits::countDown), work -> new Thread(work).start());
        assertThat(waits.await(30, TimeUnit.SECONDS)).isTrue();
        return granted;
    }

    @Test
    void statementsWaitInOrderAndOneThatIsCancelledGivesUpItsPlace() throws Exception {
        WorkerQueue.Ticket running = queue.ticket(2, 8);
        assertThat(atOnce(running, 2)).isEqualTo(2);
        Cancellation impatient = new Cancellation(Duration.ZERO);
        CompletableFuture<Integer> cancelled = queued(queue.ticket(2, 8), impatient);
        WorkerQueue.Ticket second = queue.ticket(2, 8);
        CompletableFuture<Integer> secondRuns = queued(second, new Cancellation(Duration.ZERO));
        CompletableFuture<Integer> thirdRuns = queued(queue.ticket(2, 8), new Cancellation(Duration.ZERO));

        impatient.cancel();
        assertThatThrownBy(() -> cancelled.get(30, TimeUnit.SECONDS)).hasMessageContaining("cancelled");
        assertThat(queue.ticket(8, 8).takeIfFree(2))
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
        WorkerQueue.Ticket first = queue.ticket(100, 6);
        assertThat(atOnce(first, 4)).isEqualTo(4);
        assertThat(atOnce(queue.ticket(100, 6), 4)).isEqualTo(2);
        assertThat(atOnce(queue.ticket(100, 6), 4)).isEqualTo(1);
        assertThat(first.takeIfFree(6))
                .as("a later job keeps what the statement has")
                .isEqualTo(4);
        first.close();
        assertThat(atOnce(queue.ticket(100, 6), 8)).isEqualTo(4);
    }
}

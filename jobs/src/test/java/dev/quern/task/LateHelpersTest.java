package dev.quern.task;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class LateHelpersTest {
    @Test
    void workThatEndsInTimeStaysOnItsThread() {
        Set<Integer> started = ConcurrentHashMap.newKeySet();
        new LateHelpers(TimeUnit.HOURS.toNanos(1), () -> 4).around(() -> {
            new Workers(() -> {}).run(4, started::add);
            return started;
        });
        assertThat(started).containsExactly(0);

        new Workers(() -> {}).run(4, started::add);
        assertThat(started).hasSize(4);
    }

    @Test
    void helpersJoinWorkThatIsUnderWayOnceSomeAreFree() {
        AtomicInteger asked = new AtomicInteger();
        CountDownLatch together = new CountDownLatch(3);
        Set<Integer> met = ConcurrentHashMap.newKeySet();
        new LateHelpers(1_000_000, () -> asked.incrementAndGet() < 3 ? 1 : 3).around(() -> {
            new Workers(() -> {}).run(8, worker -> {
                together.countDown();
                try {
                    if (together.await(30, TimeUnit.SECONDS)) {
                        met.add(worker);
                    }
                } catch (InterruptedException e) {
                    throw new IllegalStateException(e);
                }
            });
            return met;
        });
        assertThat(met).containsExactlyInAnyOrder(0, 1, 2);
    }
}

package dev.quern.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.type.QuernException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MemoryBudgetTest {
    private final MemoryBudget budget = new MemoryBudget(100 << 20);

    @Test
    void aStatementPushesTheCacheOutBeforeItFails() {
        AtomicLong cached = new AtomicLong(90 << 20);
        assertThat(budget.tryReserve(cached.get())).isTrue();
        budget.addReclaimer(bytes -> {
            long freed = Math.min(bytes, cached.get());
            cached.addAndGet(-freed);
            budget.release(freed);
            return freed;
        });

        try (MemoryAccount account = budget.openAccount(Long.MAX_VALUE)) {
            account.child().reserve(60 << 20);

            assertThat(cached.get()).isEqualTo(40 << 20);
            assertThat(budget.tryReserve(1)).isFalse();
            assertThatThrownBy(() -> account.reserve(41 << 20))
                    .isInstanceOf(QuernException.class)
                    .hasMessageContaining("memory_limit (100 MB)");
        }
        assertThat(budget.reserved()).isEqualTo(cached.get());
    }

    @Test
    void onlyTheStatementThatAsksTooMuchFails() {
        MemoryAccount first = budget.openAccount(Long.MAX_VALUE);
        MemoryAccount second = budget.openAccount(Long.MAX_VALUE);
        first.reserve(70 << 20);

        assertThatThrownBy(() -> second.reserve(70 << 20)).hasMessageContaining("memory_limit");
        first.reserve(30 << 20);

        assertThat(budget.reserved()).isEqualTo(100 << 20);
    }

    @Test
    void threadsThatPushAFullCacheOutNeverFailEachOther() {
        MemoryBudget shared = new MemoryBudget(1000);
        AtomicLong cached = new AtomicLong();
        shared.addReclaimer(bytes -> {
            long freed = Math.min(bytes, cached.getAndUpdate(held -> Math.max(0, held - bytes)));
            shared.release(freed);
            return freed;
        });
        MemoryAccount account = shared.openAccount(1000);
        AtomicLong refusals = new AtomicLong();
        IntStream.range(0, 2_000_000).parallel().forEach(unused -> {
            while (shared.tryReserve(2)) {
                cached.addAndGet(2);
            }
            if (account.tryReserve(2)) {
                account.release(2);
            } else {
                refusals.incrementAndGet();
            }
        });
        assertThat(refusals).hasValue(0);
    }
}

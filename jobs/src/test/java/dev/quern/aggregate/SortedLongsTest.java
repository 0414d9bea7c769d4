package dev.quern.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.memory.MemoryAccount;
import dev.quern.memory.MemoryBudget;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SortedLongsTest {
    @Test
    void ranksAgreeWithASortedListWhileItGrowsAndShrinks() {
        MemoryAccount memory = new MemoryBudget(1 << 20).openAccount(1 << 20);
        for (int distinct : new int[] {3, 1_000_000}) {
            Random random = new Random(distinct);
            SortedLongs actual = new SortedLongs(memory);
            List<Long> expected = new ArrayList<>();
            for (int step = 0; step < 40_000; step++) {
                boolean growing = step / 4000 % 2 == 0;
                if (expected.isEmpty() || random.nextInt(10) < (growing ? 8 : 1)) {
                    long value = random.nextInt(distinct);
                    int place = Collections.binarySearch(expected, value);
                    expected.add(place < 0 ? ~place : place, value);
                    actual.add(value);
                } else {
                    actual.remove(expected.remove(random.nextInt(expected.size())));
                }
                if (!expected.isEmpty()) {
                    int rank = random.nextInt(expected.size());
                    assertThat(actual.at(rank)).as("step %d", step).isEqualTo(expected.get(rank));
                }
            }
            actual.clear();
            assertThat(memory.held()).isZero();
        }
    }
}

package dev.quern.shuffle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.memory.MemoryAccount;
import dev.quern.memory.MemoryBudget;
import dev.quern.vector.Batch;
import dev.quern.vector.DictionaryVector;
import dev.quern.vector.LongVector;
import java.util.List;
import org.junit.jupiter.api.Test;

class CodeCellsTest {
    private final MemoryAccount memory = new MemoryBudget(1 << 20).openAccount(1000);
    private final CodeCells cells = new CodeCells(1 << 10, memory);

    private static Batch keys(int entries) {
        return new Batch(
                List.of(new DictionaryVector(new int[entries], LongVector.of(new long[entries]), entries)), entries);
    }

    @Test
    void cellsAreReservedAndDoneWithoutWhereThereIsNoRoom() {
        assertThat(cells.of(keys(200))).hasSize(200);
        assertThat(memory.held()).isEqualTo(800);

        assertThat(cells.of(keys(300))).isNull();
        assertThat(cells.of(keys(100))).isNotNull();
        assertThat(memory.held()).isEqualTo(800);
    }
}

package dev.quern.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.plan.PlanCodec;
import dev.quern.table.DeletedRows;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class WrittenTest {
    private static Written deleting(String chunk, long... positions) {
        DeletedRows rows = new DeletedRows();
        LongStream.of(positions).forEach(position -> rows.add(chunk, position));
        return PlanCodec.decode(PlanCodec.encode(new Written(List.of(), rows.toPlain(), 1, null)), Written.class);
    }

    @Test
    void theReportsOfTasksAddUp() {
        Written all = Written.together(List.of(deleting("a", 1, 2), deleting("b", 2), deleting("a", 3)));

        assertThat(DeletedRows.of(all.deleted()).count()).isEqualTo(4);
        assertThat(all.updated()).isEqualTo(3);
        assertThat(all.repeated()).isNull();
    }

    @Test
    void aRowThatTwoTasksDeleteIsNamed() {
        assertThat(Written.together(List.of(deleting("a", 1, 7), deleting("b", 1), deleting("a", 3, 7)))
                        .repeated())
                .isEqualTo(new Written.Row("a", 7));
    }
}

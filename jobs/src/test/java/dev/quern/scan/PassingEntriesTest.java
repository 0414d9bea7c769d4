package dev.quern.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.vector.Codes;
import dev.quern.vector.Selection;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PassingEntriesTest {
    @Test
    void everySetOfEntriesPicksItsRowsWhetherOrNotItIsOneRun() {
        RowPicker picker = new RowPicker(new ScalarRangeKernel());
        byte[] codes = new byte[500];
        for (int row = 0; row < codes.length; row++) {
            codes[row] = (byte) (row * 7 % 5);
        }
        int[] everyThird = IntStream.range(0, codes.length / 3).map(i -> 3 * i).toArray();
        for (int set = 0; set < 1 << 5; set++) {
            byte[] table = new byte[RowPicker.tableLength(5)];
            for (int entry = 0; entry < 5; entry++) {
                table[entry] = (byte) (set >> entry & 1);
            }
            for (Selection rows : List.of(Selection.all(codes.length), Selection.of(everyThird, everyThird.length))) {
                int[] out = new int[codes.length];
                int kept = new PassingEntries(table).pick(picker, new Codes.Of8(codes), rows, out);

                assertThat(Arrays.copyOf(out, kept))
                        .as("entries %s", Integer.toBinaryString(set))
                        .isEqualTo(IntStream.range(0, rows.count())
                                .map(rows::row)
                                .filter(row -> table[codes[row]] == 1)
                                .toArray());
            }
        }
    }
}

package dev.quern.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.vector.Bits;
import dev.quern.vector.Codes;
import dev.quern.vector.LongRange;
import dev.quern.vector.Selection;
import dev.quern.vector.StoredColumn;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RowPickerTest {
    private static final long SEED = 20_270_102;

    static List<RangeKernel> kernels() {
        return List.of(new ScalarRangeKernel(), new VectorRangeKernel());
    }

    @ParameterizedTest
    @MethodSource("kernels")
    void picksTheRowsThatANaiveLoopPicks(RangeKernel kernel) {
        Random random = new Random(SEED);
        RowPicker picker = new RowPicker(kernel);
        for (int round = 0; round < 600; round++) {
            int max = new int[] {0xFF, 0xFFFF, Integer.MAX_VALUE}[round % 3];
            int[] values = IntStream.generate(() -> edgy(random, max))
                    .limit(round % 4 == 0 ? 64L * random.nextInt(1, 100) : random.nextInt(1, 10_000))
                    .toArray();
            int low = edgy(random, max);
            int high = (int) random.nextLong(low, max + 1L);
            int[] rows = IntStream.range(0, values.length)
                    .filter(row -> row == 0 || random.nextBoolean())
                    .toArray();
            Selection selection = random.nextBoolean() ? Selection.all(values.length) : Selection.of(rows, rows.length);
            int[] expected = IntStream.range(0, selection.count())
                    .map(selection::row)
                    .filter(row -> values[row] >= low && values[row] <= high)
                    .toArray();

            int[] out = new int[values.length];
            int count = picker.inRange(narrowed(values, max), low, high, selection, out);
            assertThat(Arrays.copyOf(out, count)).as("range, round %d", round).isEqualTo(expected);

            if (max <= 0xFFFF) {
                byte[] table = new byte[RowPicker.tableLength(max + 6)];
                Arrays.fill(table, low + 5, high + 6, (byte) 1);
                int[] inPlace = selection.rows() == null ? out : rows;
                count = picker.byTable(
                        narrowed(values, round % 2 == 0 ? max : Integer.MAX_VALUE), table, 5, selection, inPlace);
                assertThat(Arrays.copyOf(inPlace, count))
                        .as("table, round %d", round)
                        .isEqualTo(expected);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("kernels")
    void everyRangeOfBytesIsRight(RangeKernel kernel) {
        Codes codes = narrowed(IntStream.range(0, 256).toArray(), 0xFF);
        RowPicker picker = new RowPicker(kernel);
        int[] out = new int[256];
        for (int low = 0; low < 256; low++) {
            for (int high = low; high < 256; high++) {
                int count = picker.inRange(codes, low, high, Selection.all(256), out);
                assertThat(new int[] {count, out[0], out[count - 1]}).isEqualTo(new int[] {high - low + 1, low, high});
            }
        }
    }

    @Test
    void nullsAreNeitherPickedNorCounted() {
        Random random = new Random(SEED);
        RowPicker picker = new RowPicker(new ScalarRangeKernel());
        for (int round = 0; round < 300; round++) {
            int[] values = random.ints(random.nextInt(200, 10_000), 0, 10).toArray();
            long[] validity = random.longs(Bits.words(values.length)).toArray();
            StoredColumn.Offsets column = new StoredColumn.Offsets(narrowed(values, 0xFF), 100, 9, validity);
            int[] even = IntStream.range(0, values.length / 2).map(i -> 2 * i).toArray();
            Selection whole = round % 2 == 0 ? Selection.all(values.length) : Selection.of(even, even.length);
            Selection selection = whole.slice(new int[] {0, 64, 37}[round % 3], values.length);
            int[] expected = IntStream.range(0, selection.count())
                    .map(selection::row)
                    .filter(row -> Bits.get(validity, row) && values[row] <= 4)
                    .toArray();

            int[] out = new int[values.length];
            IntSupplier test = () -> picker.inRange(column, new LongRange(100, 104), selection, out);

            assertThat(picker.counting(test)).as("round %d", round).isEqualTo(expected.length);
            assertThat(Arrays.copyOf(out, test.getAsInt()))
                    .as("round %d", round)
                    .isEqualTo(expected);
        }
    }

    @Test
    void picksByBitAsANaiveLoopDoes() {
        Random random = new Random(SEED);
        for (int round = 0; round < 2000; round++) {
            int size = random.nextInt(1, 300);
            int wanted = random.nextInt(2);
            long[] bits = random.longs(Bits.words(size))
                    .map(word -> new long[] {0, -1, word, word & (word >>> 7)}[random.nextInt(4)])
                    .toArray();
            int[] rows = IntStream.range(0, size)
                    .filter(row -> row == 0 || random.nextBoolean())
                    .toArray();
            Selection whole = random.nextBoolean() ? Selection.all(size) : Selection.of(rows, rows.length);
            Selection selection = whole.slice(random.nextInt(whole.count()), size);
            int[] expected = IntStream.range(0, selection.count())
                    .map(selection::row)
                    .filter(row -> Bits.bit(bits, row) == wanted)
                    .toArray();

            int[] out = selection.rows() == null ? new int[size] : rows;
            int count = RowPicker.byBit(bits, wanted, selection, out);

            assertThat(Arrays.copyOf(out, count)).as("round %d", round).isEqualTo(expected);
        }
    }

    private static int edgy(Random random, int max) {
        return random.nextInt(4) == 0
                ? new int[] {0, max / 2, max / 2 + 1, max}[random.nextInt(4)]
                : random.nextInt(max);
    }

    private static Codes narrowed(int[] values, int max) {
        byte[] bytes = new byte[values.length];
        char[] chars = new char[values.length];
        for (int i = 0; i < values.length; i++) {
            bytes[i] = (byte) values[i];
            chars[i] = (char) values[i];
        }
        return max == 0xFF ? new Codes.Of8(bytes) : max == 0xFFFF ? new Codes.Of16(chars) : new Codes.Of32(values);
    }
}

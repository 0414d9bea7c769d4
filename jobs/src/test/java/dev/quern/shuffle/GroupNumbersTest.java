package dev.quern.shuffle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.memory.MemoryAccount;
import dev.quern.type.DataType;
import dev.quern.type.PhysicalType;
import dev.quern.type.Value;
import dev.quern.vector.Batch;
import dev.quern.vector.BytesVector;
import dev.quern.vector.ConstantVector;
import dev.quern.vector.DictionaryVector;
import dev.quern.vector.DoubleVector;
import dev.quern.vector.FlatVector;
import dev.quern.vector.KeyHasher;
import dev.quern.vector.LongVector;
import dev.quern.vector.Vector;
import dev.quern.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GroupNumbersTest {
    private static final List<DataType> TYPES = List.of(DataType.BIGINT, DataType.VARCHAR);

    @Test
    void equalKeysShareANumberWhileRangesGrowAndEncodingsChange() {
        for (int seed = 0; seed < 30; seed++) {
            Random random = new Random(seed);
            GroupNumbers numbers = new GroupNumbers(TYPES, MemoryAccount.UNTRACKED);
            Map<List<Value>, Integer> known = new HashMap<>();
            for (int round = 1; round <= 60; round++) {
                int reach = seed % 3 == 0 ? round * round * round * round : round;
                Batch batch = Batch.of(
                        200,
                        encoded(random, PhysicalType.LONG, () -> Value.of(random.nextLong(-reach, reach))),
                        encoded(random, PhysicalType.BYTES, () -> Value.of("k" + random.nextInt(Math.min(reach, 40)))));
                int[] groups = new int[200];
                numbers.assign(batch, groups);
                for (int row = 0; row < 200; row++) {
                    List<Value> key = key(batch, row);
                    known.putIfAbsent(key, groups[row]);
                    assertThat(groups[row]).as("seed %d", seed).isEqualTo(known.get(key));
                    assertThat(key(numbers.keys(), groups[row])).isEqualTo(key);
                }
            }
            assertThat(numbers.size()).isEqualTo(known.size());
        }
    }

    @Test
    void equalNamesOfALargeDimensionShareANumberWhateverTheirCodes() {
        Random random = new Random(1);
        GroupNumbers numbers =
                new GroupNumbers(List.of(DataType.VARCHAR, DataType.BIGINT, DataType.VARCHAR), MemoryAccount.UNTRACKED);
        Map<List<Value>, Integer> known = new HashMap<>();
        for (int dimension = 0; dimension < 3; dimension++) {
            FlatVector firstNames = names(random, 70_000);
            FlatVector lastNames = names(random, 70_000);
            for (int round = 0; round < 20; round++) {
                int[] codes = random.ints(500, 0, 2000).toArray();
                // Now and then the names come from two joins.
                int[] lastCodes = round % 9 == 8 ? random.ints(500, 0, 2000).toArray() : codes;
                Batch batch = Batch.of(
                        500,
                        new DictionaryVector(codes, firstNames, 500),
                        LongVector.of(random.longs(500, 0, 2).toArray()),
                        new DictionaryVector(lastCodes, lastNames, 500));
                int[] groups = new int[500];
                numbers.assign(batch, groups);
                for (int row = 0; row < 500; row++) {
                    List<Value> key = key(batch, row);
                    known.putIfAbsent(key, groups[row]);
                    assertThat(groups[row]).isEqualTo(known.get(key));
                }
            }
        }
        assertThat(numbers.size()).isEqualTo(known.size());
        known.forEach((key, group) -> assertThat(key(numbers.keys(), group)).isEqualTo(key));
    }

    private static FlatVector names(Random random, int count) {
        return (FlatVector) VectorBuilder.vectorOf(
                PhysicalType.BYTES,
                random.ints(count, 0, 40)
                        .mapToObj(name -> name == 0 ? Value.NULL : Value.of("name " + name))
                        .toList());
    }

    @Test
    void shortTextsAreToldApartByEveryByteAndByTheirLength() {
        List<Value> texts = new ArrayList<>(List.of(Value.NULL));
        for (int length = 0; length <= 15; length++) {
            texts.add(Value.of("\0".repeat(length)));
            for (int at = 0; at < length; at++) {
                texts.add(Value.of("\0".repeat(at) + "x" + "\0".repeat(length - at - 1)));
            }
        }
        int count = texts.size();
        texts.add(Value.of("\0".repeat(16)));
        BytesVector column = (BytesVector) VectorBuilder.vectorOf(PhysicalType.BYTES, texts);
        int[] rows = IntStream.rangeClosed(0, count).toArray();
        ShortTexts copy = new ShortTexts(MemoryAccount.UNTRACKED);
        assertThat(copy.append(column, rows, count)).isTrue();

        for (int key = 0; key < count; key++) {
            int[] numbers = new int[rows.length];
            Arrays.fill(numbers, key);
            boolean[] differs = new boolean[rows.length];
            copy.markDifferent(column, rows, rows.length, numbers, differs);
            assertThat(IntStream.of(rows).filter(row -> !differs[row])).containsExactly(key);
        }
        assertThat(copy.append(column, new int[] {count}, 1)).isFalse();
    }

    @Test
    void keysThatCameInOrderAreFoundWhenTheyComeAgain() {
        GroupNumbers numbers = new GroupNumbers(List.of(DataType.BIGINT), MemoryAccount.UNTRACKED);
        int[] groups = new int[1000];
        for (int first : new int[] {0, 1000, 2000, 500, 3000, 0}) {
            long[] keys = LongStream.range(first, first + 1000)
                    .map(row -> (row / 3) << 40)
                    .toArray();
            numbers.assign(Batch.of(1000, LongVector.of(keys)), groups);
            assertThat(groups)
                    .isEqualTo(IntStream.range(first, first + 1000)
                            .map(row -> row / 3)
                            .toArray());
        }
        assertThat(numbers.size()).isEqualTo(1334);
    }

    @Test
    void runsOfKeysInNoOrderKeepTheirNumbersAsTheirRangeGrows() {
        Random random = new Random(1);
        GroupNumbers numbers = new GroupNumbers(List.of(DataType.BIGINT), MemoryAccount.UNTRACKED);
        Map<Long, Integer> known = new HashMap<>();
        for (long reach : new long[] {1, 500, 500, 500, 50_000, 50_000, 500, 1L << 40, 500}) {
            long[] keys = random.longs(250, -reach, reach)
                    .flatMap(key -> LongStream.of(key, key, key, key))
                    .toArray();
            int[] groups = new int[keys.length];
            numbers.assign(Batch.of(keys.length, LongVector.of(keys)), groups);
            for (int row = 0; row < keys.length; row++) {
                known.putIfAbsent(keys[row], groups[row]);
                assertThat(groups[row]).isEqualTo(known.get(keys[row]));
                assertThat(numbers.keys().column(0).value(groups[row])).isEqualTo(Value.of(keys[row]));
            }
        }
        assertThat(numbers.size()).isEqualTo(known.size());
    }

    @Test
    void theSameCodesOfAnotherDictionaryAreOtherKeys() {
        GroupNumbers numbers = new GroupNumbers(List.of(DataType.BIGINT, DataType.BIGINT), MemoryAccount.UNTRACKED);
        int[] codes = {0, 1, 2, 0};
        int[] groups = new int[4];
        Vector first = new DictionaryVector(codes, LongVector.of(7, 7, 8), 4);
        numbers.assign(Batch.of(4, first, new DictionaryVector(codes, LongVector.of(1, 1, 1), 4)), groups);
        assertThat(groups).containsExactly(0, 0, 1, 0);
        numbers.assign(Batch.of(4, first, new DictionaryVector(codes, LongVector.of(2, 1, 1), 4)), groups);
        assertThat(groups).containsExactly(2, 0, 1, 2);
    }

    @Test
    void columnsKeepTheirNumbersWhetherOrNotTheyShareTheirCodes() {
        Random random = new Random(2);
        GroupNumbers numbers =
                new GroupNumbers(List.of(DataType.BIGINT, DataType.BIGINT, DataType.BIGINT), MemoryAccount.UNTRACKED);
        Map<List<Value>, Integer> known = new HashMap<>();
        FlatVector first = LongVector.of(random.longs(400, 0, 4).toArray());
        FlatVector last = first;
        for (int round = 0; round < 30; round++) {
            last = round % 7 == 0
                    ? LongVector.of(random.longs(400, 0, 3 + round).toArray())
                    : last;
            int[] codes = random.ints(100, 0, 400).toArray();
            int[] lastCodes = round == 24 ? random.ints(100, 0, 400).toArray() : codes;
            Batch batch = Batch.of(
                    100,
                    new DictionaryVector(codes, first, 100),
                    LongVector.of(random.longs(100, 0, 3).toArray()),
                    new DictionaryVector(lastCodes, last, 100));
            int[] groups = new int[100];
            numbers.assign(batch, groups);
            for (int row = 0; row < 100; row++) {
                known.putIfAbsent(key(batch, row), groups[row]);
                assertThat(groups[row]).isEqualTo(known.get(key(batch, row)));
                assertThat(key(numbers.keys(), groups[row])).isEqualTo(key(batch, row));
            }
        }
    }

    @Test
    void keysWhoseHashTagsCollideStayApart() {
        // Among a million keys, over a hundred pairs share their 32-bit tag.
        KeyTable table = new KeyTable(List.of(DataType.BIGINT), MemoryAccount.UNTRACKED);
        long[] keys = new Random(1).longs().distinct().limit(1_000_000).toArray();
        Batch batch = Batch.of(keys.length, LongVector.of(keys));
        int[] added = new int[keys.length];
        int[] found = new int[keys.length];

        table.cursor().findOrAdd(batch, added);
        table.cursor().find(batch, found);

        assertThat(table.size()).isEqualTo(keys.length);
        assertThat(found).isEqualTo(added);
    }

    @Test
    void zerosAndNansEachLandInOnePartition() {
        double otherNan = Double.longBitsToDouble(0xFFF8000000000001L);
        FlatVector[] keys = {new DoubleVector(new double[] {0.0, -0.0, Double.NaN, otherNan}, null, 4)};

        long[] hashes = new KeyHasher().hash(keys, 4);

        assertThat(hashes[0]).isEqualTo(hashes[1]).isNotEqualTo(hashes[2]);
        assertThat(hashes[2]).isEqualTo(hashes[3]);
    }

    private static List<Value> key(Batch batch, int row) {
        return batch.columns().stream().map(column -> column.value(row)).toList();
    }

    private static Vector encoded(Random random, PhysicalType type, Supplier<Value> values) {
        FlatVector flat = VectorBuilder.vectorOf(
                type,
                Stream.generate(() -> random.nextInt(20) == 0 ? Value.NULL : values.get())
                        .limit(200)
                        .toList());
        int choice = random.nextInt(10);
        if (choice == 0) {
            return ConstantVector.of(type, flat.value(0), 200);
        }
        boolean coded = type == PhysicalType.BYTES ? choice > 1 : choice == 1;
        return coded ? new DictionaryVector(random.ints(200, 0, 200).toArray(), flat, 200) : flat;
    }
}

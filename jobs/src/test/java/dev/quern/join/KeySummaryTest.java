package dev.quern.join;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.memory.MemoryAccount;
import dev.quern.plan.Input;
import dev.quern.plan.QueryContext;
import dev.quern.type.ColumnBounds;
import dev.quern.type.DataType;
import dev.quern.type.PhysicalType;
import dev.quern.type.Value;
import dev.quern.vector.LongRange;
import dev.quern.vector.VectorBuilder;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeySummaryTest {
    private static final long LIMIT = 1 << 20;

    @ParameterizedTest
    @CsvSource({"0, 3, true", "-40000, 3, true", "-9000000000000000000, 9000000000000000, false", "65000, 1000, false"})
    void mergedPartsKeepEveryKeyAndFewOthers(long first, long step, boolean exact) {
        List<Value> keys = LongStream.range(0, 1000)
                .mapToObj(i -> Value.of(first + i * step))
                .toList();
        List<Value> others = LongStream.range(0, 1000)
                .mapToObj(i -> Value.of(first + i * step + 1))
                .toList();

        KeyFilter filter = merged(DataType.BIGINT, keys.subList(0, 10), List.of(Value.NULL), keys.subList(10, 1000));

        assertThat(filter.isExact()).isEqualTo(exact);
        assertThat(filter.range()).isEqualTo(new LongRange(first, first + 999 * step));
        assertThat(passing(filter, PhysicalType.LONG, keys)).isEqualTo(1000);
        assertThat(passing(filter, PhysicalType.LONG, others)).isLessThan(exact ? 1 : 30);
        assertThat(passing(filter, PhysicalType.LONG, List.of(Value.NULL))).isZero();
    }

    @Test
    void textsHaveAnExtent() {
        KeyFilter filter = merged(DataType.VARCHAR, List.of(Value.of("d")), List.of(Value.of("b")));

        assertThat(passing(filter, PhysicalType.BYTES, List.of(Value.of("b"), Value.of("c"), Value.of("d"))))
                .isEqualTo(2);
        assertThat(filter.mayOverlap(new ColumnBounds(Value.of("a"), Value.of("b"), false, true)))
                .isTrue();
        assertThat(filter.mayOverlap(new ColumnBounds(Value.of("e"), Value.NULL, false, true)))
                .isFalse();
    }

    @Test
    void noKeysOverlapNothing() {
        assertThat(merged(DataType.BIGINT).mayOverlap(ColumnBounds.UNKNOWN)).isFalse();
    }

    @SafeVarargs
    private static KeyFilter merged(DataType type, List<Value>... parts) {
        KeySummary all = new KeySummary(type, LIMIT, MemoryAccount.UNTRACKED);
        for (List<Value> keys : parts) {
            KeySummary part = new KeySummary(type, LIMIT, MemoryAccount.UNTRACKED);
            part.add(VectorBuilder.vectorOf(type.physical(), keys));
            all.merge(part.part());
        }
        return KeyFilter.ofSummary(
                new Input.JoinFilter(0, 0, 0, null, false, all.whole()),
                new QueryContext("UTC", 0, 0),
                MemoryAccount.UNTRACKED);
    }

    private static int passing(KeyFilter filter, PhysicalType type, List<Value> values) {
        return filter.tester().select(VectorBuilder.vectorOf(type, values), new int[values.size()]);
    }
}

package dev.quern.aggregate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.memory.MemoryAccount;
import dev.quern.plan.AggregateCall;
import dev.quern.plan.AggregateFunction;
import dev.quern.type.DataType;
import dev.quern.type.PhysicalType;
import dev.quern.type.QuernException;
import dev.quern.type.Value;
import dev.quern.vector.FlatVector;
import dev.quern.vector.VectorBuilder;
import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ExactSumTest {
    private static final BigInteger LARGEST = BigInteger.TEN.pow(38).subtract(BigInteger.ONE);
    private static final AggregateCall SUM =
            new AggregateCall(AggregateFunction.SUM, List.of(), List.of(DataType.decimal(38, 0)), List.of(0), false);

    @Test
    void partialSumsMayPassTheTypeAsLongAsTheTotalFits() {
        for (int seed = 0; seed < 200; seed++) {
            Random random = new Random(seed);
            List<BigInteger> rising = Stream.generate(() -> new BigInteger(random.nextInt(60, 127), random))
                    .limit(40)
                    .toList();
            BigInteger rest = new BigInteger(random.nextInt(126), random).multiply(BigInteger.valueOf(seed % 3 - 1));
            List<BigInteger> falling = Stream.concat(rising.stream().map(BigInteger::negate), Stream.of(rest))
                    .toList();

            Accumulator total = accumulator();
            for (List<BigInteger> part : List.of(rising, falling)) {
                Accumulator partial = accumulator();
                partial.add(random.nextBoolean() ? null : new int[part.size()], vector(part), part.size());
                total.merge(null, partial.states(0, 1).toArray(new FlatVector[0]), 1);
            }

            assertThat(total.results(0, 1).value(0)).as("seed %d", seed).isEqualTo(Value.OfInt128.of(rest));
        }
    }

    @Test
    void aTotalPastTheTypeIsAnErrorEvenIfItWrapsBackIntoRange() {
        for (int copies = 2; copies <= 7; copies++) {
            Accumulator sum = accumulator();
            sum.add(null, vector(Collections.nCopies(copies, LARGEST)), copies);

            assertThatThrownBy(() -> sum.results(0, 1))
                    .isInstanceOf(QuernException.class)
                    .hasMessageContaining("out of range for DECIMAL(38,0)");
        }
    }

    private static Accumulator accumulator() {
        Accumulator accumulator = new ExactSum(SUM, MemoryAccount.UNTRACKED);
        accumulator.grow(1);
        return accumulator;
    }

    private static FlatVector[] vector(List<BigInteger> values) {
        return new FlatVector[] {
            VectorBuilder.vectorOf(
                    PhysicalType.INT128,
                    values.stream().<Value>map(Value.OfInt128::of).toList())
        };
    }
}

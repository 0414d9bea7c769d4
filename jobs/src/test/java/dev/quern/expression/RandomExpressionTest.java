package dev.quern.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.expression.RandomExpressions.Term;
import dev.quern.plan.Expr;
import dev.quern.plan.QueryContext;
import dev.quern.type.ColumnBounds;
import dev.quern.type.DataType;
import dev.quern.type.QuernException;
import dev.quern.type.Value;
import dev.quern.vector.Batch;
import dev.quern.vector.DictionaryVector;
import dev.quern.vector.LongRange;
import dev.quern.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Checks the builder, evaluator, simplifier and the tests on bounds against a row-at-a-time reference. */
class RandomExpressionTest {
    private static final QueryContext CONTEXT = new QueryContext("UTC", 0, 0);
    private static final List<DataType> COLUMNS = RandomExpressions.COLUMNS;
    private static final int[] BATCH_SIZES = {1, 2, 7, 64, 65, 130};

    @Test
    void everyFormOfAnExpressionAgreesWithTheReference() {
        long firstSeed = Long.getLong("seed", System.nanoTime());
        for (long seed = firstSeed; seed < firstSeed + Integer.getInteger("expressions", 2500); seed++) {
            Random random = new Random(seed);
            Term term = new RandomExpressions(random).any(random.nextInt(4));
            try {
                check(term, random);
            } catch (AssertionError | RuntimeException failure) {
                throw new AssertionError("-Dseed=" + seed + ": " + term.expr(), failure);
            }
        }
    }

    private static void check(Term term, Random random) {
        Expr simple = Simplifier.simplify(term.expr(), CONTEXT);
        assertThat(simple.type()).isEqualTo(term.expr().type());
        Evaluator asBuilt = Evaluator.of(term.expr(), CONTEXT);
        Evaluator simplified = Evaluator.of(simple, CONTEXT);
        Batch batch = Batch.of(0);
        for (int round = 0; round < 4; round++) {
            batch = nextBatch(batch, random);
            List<Object> expected = expected(term, batch);
            if (expected == null) {
                continue;
            }
            checkValues(asBuilt, term.expr().type(), batch, expected);
            checkValues(simplified, simple.type(), batch, expected);
            if (simple.type().equals(DataType.BOOLEAN)) {
                checkBounds(term.expr(), batch, expected);
                checkBounds(simple, batch, expected);
                checkRange(simple, batch, expected);
            }
        }
    }

    @Test
    void arithmeticFailsExactlyWhereTheReferenceDoes() {
        long firstSeed = System.nanoTime();
        int failures = 0;
        for (long seed = firstSeed; seed < firstSeed + 6000; seed++) {
            Random random = new Random(seed);
            Term term = new RandomExpressions(random).operation();
            Batch batch = nextBatch(Batch.of(0), random);
            if (expected(term, batch) == null) {
                failures++;
                assertThat(Fallibility.canFail(term.expr())).as("seed %d", seed).isTrue();
                assertThatThrownBy(() -> Evaluator.of(term.expr(), CONTEXT).evaluate(batch), "seed %d", seed)
                        .isInstanceOf(QuernException.class);
            }
        }
        assertThat(failures).isGreaterThan(100);
    }

    /** Keeps some dictionaries of the batch before, so that results cached for them are used again. */
    private static Batch nextBatch(Batch previous, Random random) {
        Samples samples = new Samples(random);
        int rows = BATCH_SIZES[random.nextInt(BATCH_SIZES.length)];
        Vector[] columns = new Vector[COLUMNS.size()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = previous.rowCount() > 0
                            && previous.column(i) instanceof DictionaryVector coded
                            && random.nextBoolean()
                    ? samples.coded(coded.dictionary(), rows)
                    : samples.vector(COLUMNS.get(i), rows, random.nextInt(3) == 0);
        }
        return Batch.of(rows, columns);
    }

    /** Null if a row fails. */
    private static List<Object> expected(Term term, Batch batch) {
        List<Object> values = new ArrayList<>();
        try {
            for (int row = 0; row < batch.rowCount(); row++) {
                List<Object> inputs = new ArrayList<>();
                for (int i = 0; i < COLUMNS.size(); i++) {
                    inputs.add(RandomExpressions.plain(batch.column(i).value(row), COLUMNS.get(i)));
                }
                values.add(term.at(inputs));
            }
            return values;
        } catch (ArithmeticException failure) {
            return null;
        }
    }

    private static void checkValues(Evaluator evaluator, DataType type, Batch batch, List<Object> expected) {
        Vector actual = evaluator.evaluate(batch);
        assertThat(actual.physical()).isEqualTo(type.physical());
        assertThat(IntStream.range(0, actual.size())
                        .mapToObj(row -> RandomExpressions.plain(actual.value(row), type))
                        .toList())
                .isEqualTo(expected);
        if (type.equals(DataType.BOOLEAN)) {
            int[] rows = new int[batch.rowCount()];
            assertThat(Arrays.copyOf(rows, evaluator.select(batch, rows))).isEqualTo(trueRows(expected));
        }
    }

    private static void checkBounds(Expr condition, Batch batch, List<Object> expected) {
        IntFunction<ColumnBounds> bounds = column -> IntStream.range(0, batch.rowCount())
                .mapToObj(batch.column(column)::value)
                .map(value -> value.isNull() ? ColumnBounds.ALL_NULL : new ColumnBounds(value, value, false, true))
                .reduce(ColumnBounds::union)
                .orElseThrow();
        if (!BoundsTest.of(List.of(condition), CONTEXT).mayBeTrue(bounds)) {
            assertThat(trueRows(expected)).as("rows that were pruned").isEmpty();
        }
        if (BoundsTest.of(List.of(condition), CONTEXT).alwaysTrue(bounds)) {
            assertThat(trueRows(expected)).as("rows taken as true").hasSize(batch.rowCount());
        }
    }

    private static void checkRange(Expr condition, Batch batch, List<Object> expected) {
        LongRange range = ConditionRange.of(condition);
        if (range != null) {
            Vector column = batch.column(condition.columns().nextSetBit(0));
            assertThat(IntStream.range(0, batch.rowCount())
                            .filter(row -> column.value(row) instanceof Value.OfLong number
                                    && number.value() >= range.low()
                                    && number.value() <= range.high())
                            .toArray())
                    .isEqualTo(trueRows(expected));
        }
    }

    private static int[] trueRows(List<Object> values) {
        return IntStream.range(0, values.size())
                .filter(row -> Objects.equals(values.get(row), true))
                .toArray();
    }
}

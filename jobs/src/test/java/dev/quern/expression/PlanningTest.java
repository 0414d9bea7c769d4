package dev.quern.expression;

import static dev.quern.expression.Expressions.and;
import static dev.quern.expression.Expressions.between;
import static dev.quern.expression.Expressions.call;
import static dev.quern.expression.Expressions.cast;
import static dev.quern.expression.Expressions.compare;
import static dev.quern.expression.Expressions.in;
import static dev.quern.expression.Expressions.integer;
import static dev.quern.expression.Expressions.not;
import static dev.quern.expression.Expressions.number;
import static dev.quern.expression.Expressions.or;
import static dev.quern.expression.Expressions.quoted;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.plan.Expr;
import dev.quern.plan.Expr.Compare.Operator;
import dev.quern.plan.QueryContext;
import dev.quern.type.ColumnBounds;
import dev.quern.type.DataType;
import dev.quern.type.Value;
import dev.quern.vector.LongRange;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The shapes that the planner and the scan rely on. */
class PlanningTest {
    private static final QueryContext CONTEXT = new QueryContext("UTC", 0, 0);
    private static final Expr COUNT = new Expr.Column(0, DataType.INTEGER);
    private static final Expr KEY = new Expr.Column(1, DataType.BIGINT);
    private static final Expr PRICE = new Expr.Column(2, DataType.decimal(15, 2));
    private static final Expr DAY = new Expr.Column(3, DataType.DATE);
    private static final Expr NAME = new Expr.Column(4, DataType.VARCHAR);

    @Test
    void aLiteralGivesWayToTheColumn() {
        assertThat(ConditionRange.of(compare("<", COUNT, number("2.5")))).isEqualTo(new LongRange(Long.MIN_VALUE, 2));
        assertThat(ConditionRange.of(between(PRICE, integer(1), quoted("2.005"))))
                .isEqualTo(new LongRange(100, 200));
        assertThat(ConditionRange.of(compare(">=", DAY, cast(quoted("1970-01-03 00:00:01"), DataType.TIMESTAMP))))
                .isEqualTo(new LongRange(3, Long.MAX_VALUE));
        assertThat(in(PRICE, List.of(integer(1), number("2.5"))))
                .isEqualTo(new Expr.In(PRICE, List.of(Value.of(100L), Value.of(250L))));
        assertThat(compare("=", COUNT, KEY)).isEqualTo(new Expr.Compare(Operator.EQUAL, COUNT, KEY));
    }

    @Test
    void aFoldedConstantGivesWayToo() {
        Expr cutOff = call("-", cast(quoted("1998-12-01"), DataType.DATE), cast(quoted("90 days"), DataType.INTERVAL));
        Expr lastWeek = call("-", call("now"), cast(quoted("7 days"), DataType.INTERVAL));

        assertThat(ConditionRange.of(simplify(compare("<=", DAY, cutOff))))
                .isEqualTo(
                        new LongRange(Long.MIN_VALUE, LocalDate.of(1998, 9, 2).toEpochDay()));
        assertThat(ConditionRange.of(simplify(compare(">", DAY, lastWeek))))
                .isEqualTo(new LongRange(-6, Long.MAX_VALUE));
        assertThat(ConditionRange.of(simplify(compare(">", COUNT, call("+", number("0.25"), integer(1))))))
                .isEqualTo(new LongRange(2, Long.MAX_VALUE));
    }

    @Test
    void conjunctsCommonToAllBranchesComeOut() {
        Expr join = compare("=", COUNT, KEY);
        Expr branches = or(List.of(
                and(List.of(join, compare("=", NAME, quoted("a")))),
                and(List.of(compare("=", NAME, quoted("b")), join))));

        assertThat(simplify(branches))
                .isEqualTo(new Expr.And(List.of(join, new Expr.In(NAME, List.of(Value.of("a"), Value.of("b"))))));
    }

    @Test
    void aConstantThatThrowsIsLeftForTheRowsThatReachIt() {
        Expr division = call("/", integer(1), integer(0));

        assertThat(simplify(division)).isEqualTo(division);
    }

    @Test
    void onlyWhatCanThrowIsFallible() {
        assertThat(List.of(
                        call("+", call("*", COUNT, COUNT), COUNT),
                        call("*", PRICE, call("-", integer(1), PRICE)),
                        call("/", KEY, integer(7)),
                        cast(COUNT, DataType.decimal(12, 2)),
                        compare("<", cast(KEY, DataType.decimal(38, 0)), PRICE),
                        Expressions.call("like", NAME, quoted("a%\\_"))))
                .noneMatch(Fallibility::canFail);
        assertThat(List.of(
                        call("+", KEY, COUNT),
                        call("*", call("*", COUNT, COUNT), COUNT),
                        call("/", KEY, integer(-1)),
                        cast(KEY, DataType.INTEGER),
                        cast(PRICE, DataType.decimal(14, 1)),
                        Expressions.call("like", NAME, quoted("a\\")),
                        Expressions.call("like", NAME, NAME)))
                .allMatch(Fallibility::canFail);
    }

    @Test
    void boundsPruneAndProve() {
        ColumnBounds teens = new ColumnBounds(Value.of(13L), Value.of(19L), false, true);
        ColumnBounds orNull = teens.union(ColumnBounds.ALL_NULL);
        Expr small = compare("<", COUNT, integer(20));

        assertThat(BoundsTest.of(List.of(small), CONTEXT).alwaysTrue(column -> teens))
                .isTrue();
        assertThat(BoundsTest.of(List.of(small), CONTEXT).alwaysTrue(column -> orNull))
                .isFalse();
        assertThat(BoundsTest.of(List.of(not(small)), CONTEXT).mayBeTrue(column -> orNull))
                .isFalse();
        assertThat(BoundsTest.of(List.of(not(small)), CONTEXT).mayBeTrue(column -> ColumnBounds.UNKNOWN))
                .isTrue();
        assertThat(BoundsTest.of(List.of(in(COUNT, List.of(integer(12), integer(20)))), CONTEXT)
                        .mayBeTrue(column -> teens))
                .isFalse();
        assertThat(BoundsTest.of(List.of(not(in(COUNT, List.of(integer(1), Expressions.NULL)))), CONTEXT)
                        .mayBeTrue(column -> teens))
                .isFalse();
        assertThat(BoundsTest.of(List.of(Expressions.isNull(COUNT)), CONTEXT).mayBeTrue(column -> teens))
                .isFalse();
    }

    @Test
    void typesAreDerivedAsInPostgres() {
        assertThat(call("*", PRICE, call("-", integer(1), PRICE)).type()).isEqualTo(DataType.decimal(31, 4));
        assertThat(call("+", COUNT, COUNT).type()).isEqualTo(DataType.BIGINT);
        assertThat(call("/", PRICE, COUNT).type()).isEqualTo(DataType.DOUBLE);
        assertThat(call("*", cast(COUNT, DataType.REAL), COUNT).type()).isEqualTo(DataType.DOUBLE);
        assertThat(call("coalesce", PRICE, quoted("1.005"), integer(0)).type()).isEqualTo(DataType.decimal(16, 3));
        assertThat(call("coalesce", Expressions.NULL, quoted("a")).type()).isEqualTo(DataType.VARCHAR);
        assertThat(call("coalesce", cast(Expressions.NULL, PRICE.type()), Expressions.NULL)
                        .type())
                .isEqualTo(PRICE.type());
        assertThat(call("-", DAY, quoted("2024-01-01")).type()).isEqualTo(DataType.BIGINT);
    }

    @Test
    void mistakesNameTheTypesAndTheNearestFunction() {
        assertThatThrownBy(() -> compare("=", NAME, COUNT))
                .hasMessageStartingWith("VARCHAR and INTEGER cannot be compared");
        assertThatThrownBy(() -> call("*", DAY, COUNT)).hasMessageStartingWith("there is no operator DATE * INTEGER");
        assertThatThrownBy(() -> call("lowr", NAME)).hasMessageEndingWith("Closest match: \"lower\".");
        assertThatThrownBy(() -> call("lower", COUNT))
                .hasMessage("there is no function lower(INTEGER), only lower(VARCHAR): VARCHAR");
        assertThatThrownBy(() -> call("coalesce", DAY, COUNT))
                .hasMessageStartingWith("COALESCE cannot mix DATE and INTEGER");
        assertThatThrownBy(() -> compare(">", DAY, quoted("soon")))
                .hasMessageStartingWith("\"soon\" is not a valid DATE");
        assertThatThrownBy(() -> Expressions.assign(NAME, DataType.DATE, "born"))
                .hasMessage("column \"born\" is DATE, but the value is VARCHAR; cast it");
        assertThatThrownBy(() -> call("extract", quoted("hour"), DAY))
                .hasMessageStartingWith("DATE has no field \"hour\"");
        assertThatThrownBy(() -> call("date_trunc", quoted("mounth"), DAY))
                .hasMessageEndingWith("Closest match: \"month\".");
    }

    private static Expr simplify(Expr expr) {
        return Simplifier.simplify(expr, new QueryContext("UTC", 1, 0));
    }
}

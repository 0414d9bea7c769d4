package dev.quern.expression;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.plan.Expr;
import dev.quern.plan.QueryContext;
import dev.quern.type.DataType;
import dev.quern.type.Value;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A scalar subquery's value is constant but not yet known, so nothing may be computed from it. */
class UnknownConstantTest {
    private static final QueryContext CONTEXT = new QueryContext("UTC", 0, 0);
    private static final Expr SCALAR = new Expr.Scalar(0, 0, DataType.BIGINT);

    @Test
    void callsAndCastsOfItStay() {
        for (Expr expr : List.of(
                Expressions.call("+", SCALAR, Expressions.integer(1)),
                Expressions.cast(SCALAR, DataType.VARCHAR),
                Expressions.isNull(SCALAR),
                Expressions.coalesce(List.of(SCALAR, Expressions.integer(1))))) {
            assertThat(Simplifier.simplify(expr, CONTEXT)).isEqualTo(expr);
        }
    }

    @Test
    void itIsNoMemberOfAnInList() {
        Expr column = new Expr.Column(0, DataType.BIGINT);
        Expr test = Expressions.in(column, List.of(Expressions.integer(1), SCALAR, Expressions.integer(2)));

        assertThat(Simplifier.simplify(test, CONTEXT).children())
                .containsExactly(
                        new Expr.In(column, List.of(Value.of(1L), Value.of(2L))),
                        new Expr.Compare(Expr.Compare.Operator.EQUAL, column, SCALAR));
    }

    @Test
    void aDecimalOneKeepsItsFractionBesideAnInteger() {
        Expr test = Simplifier.simplify(
                Expressions.compare("<", Expressions.integer(2), new Expr.Scalar(0, 0, DataType.decimal(3, 1))),
                CONTEXT);
        Expr known =
                test.rewrite(node -> node instanceof Expr.Scalar ? new Expr.Literal(Value.of(25L), node.type()) : node);

        assertThat(Simplifier.simplify(known, CONTEXT)).isEqualTo(Expr.Literal.TRUE);
    }
}

package dev.quern.sql;

import dev.quern.expression.Expressions;
import dev.quern.plan.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlNode;

/**
 * What must hold for a row to reach the operand that is being bound. A subquery there is joined with every row, so it is
 * told which rows reach it, and must not fail for the others.
 */
final class Guards {
    private final Attachments attachments;

    /** Evaluated only when a subquery asks. */
    private final List<Supplier<Expr>> conditions = new ArrayList<>();

    /** For each of the first conditions, a column that says whether it and those before it hold. */
    private final List<Expr> columns = new ArrayList<>();

    Guards(Attachments attachments) {
        this.attachments = attachments;
    }

    /** Binds operands, each of which is reached only if the test holds for those before it. */
    List<Expr> inTurn(List<SqlNode> operands, Function<SqlNode, Expr> binding, UnaryOperator<Expr> goesOn) {
        int outer = conditions.size();
        List<Expr> values = new ArrayList<>(operands.size());
        for (SqlNode operand : operands) {
            Expr value = binding.apply(operand);
            values.add(value);
            conditions.add(() -> goesOn.apply(value));
        }
        keep(outer);
        return values;
    }

    <T> T when(Expr condition, Supplier<T> binding) {
        conditions.add(() -> Expressions.isTrue(condition));
        T value = binding.get();
        keep(conditions.size() - 1);
        return value;
    }

    private void keep(int count) {
        conditions.subList(count, conditions.size()).clear();
        columns.subList(Math.min(count, columns.size()), columns.size()).clear();
    }

    /** Whether every row reaches the operand. */
    boolean isOpen() {
        return conditions.isEmpty();
    }

    /** A column, or TRUE if every row does. */
    Expr reached() {
        Expr reached = columns.isEmpty() ? Expr.Literal.TRUE : columns.get(columns.size() - 1);
        while (columns.size() < conditions.size()) {
            reached = attachments.computed(Expressions.and(
                    List.of(reached, conditions.get(columns.size()).get())));
            columns.add(reached);
        }
        return reached;
    }

    static Expr notTrue(Expr condition) {
        return Expressions.not(Expressions.isTrue(condition));
    }

    static Expr notFalse(Expr condition) {
        return Expressions.not(Expressions.isFalse(condition));
    }
}

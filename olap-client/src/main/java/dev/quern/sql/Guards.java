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
 * What must hold for a row to reach the operand that is being bound. A subquery there is joined with every row, so it gets
 * NULLs from the rows that do not reach it, and cannot fail for them.
 */
final class Guards {
    /** Made only when a subquery asks. */
    private final List<Supplier<Expr>> conditions = new ArrayList<>();

    /** Binds operands, each of which is reached only if the test holds for those before it. */
    List<Expr> inTurn(List<SqlNode> operands, Function<SqlNode, Expr> binding, UnaryOperator<Expr> goesOn) {
        int outer = conditions.size();
        List<Expr> values = new ArrayList<>(operands.size());
        for (SqlNode operand : operands) {
            Expr value = binding.apply(operand);
            values.add(value);
            conditions.add(() -> goesOn.apply(value));
        }
        conditions.subList(outer, conditions.size()).clear();
        return values;
    }

    Expr when(Expr condition, Supplier<Expr> binding) {
        conditions.add(() -> condition);
        Expr value = binding.get();
        conditions.remove(conditions.size() - 1);
        return value;
    }

    /** TRUE if every row does. */
    Expr reached() {
        return Expressions.and(conditions.stream().map(Supplier::get).toList());
    }

    static Expr notTrue(Expr condition) {
        return Expressions.not(Expressions.isTrue(condition));
    }

    static Expr notFalse(Expr condition) {
        return Expressions.not(Expressions.isFalse(condition));
    }
}

package dev.quern.sql;

import dev.quern.expression.Expressions;
import dev.quern.plan.Expr;
import dev.quern.type.DataType;
import dev.quern.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Changes each of some rows, in which the target's may be absent, as the first branch that holds for it says. */
final class Branches {
    private static final Expr NONE = new Expr.Literal(Value.NULL, DataType.INTEGER);

    private final ChangeTarget target;
    private final List<Expr> tests = new ArrayList<>();
    private final List<Expr> numbers = new ArrayList<>();
    private final List<Writing> writings = new ArrayList<>();

    /** The number of the branch that a row takes, or NULL if it changes nothing. */
    private final Expr.Column taken;

    private Relation rows;

    private record Writing(Expr chosen, List<Expr> row, Attachments attachments) {}

    /** When a branch holds. Its own test is made only for rows that it applies to, and that no earlier branch took. */
    record Condition(Expr applies, Function<ExpressionBinder, Expr> test) {
        static Condition of(Expr applies, @Nullable SqlNode test, String clause) {
            return new Condition(
                    applies, expressions -> test == null ? Expr.Literal.TRUE : expressions.condition(test, clause));
        }
    }

    Branches(QueryBinder queries, ChangeTarget target, Relation rows) {

        this.target = target;
        this.rows = rows;
        this.taken = queries.binder().newColumn(DataType.INTEGER);
    }

    void skip(ExpressionBinder expressions, Condition condition) {
        add(expressions, condition, NONE);
    }

    void delete(ExpressionBinder expressions, Condition condition) {
        add(expressions, condition, Expressions.integer(tests.size()));
    }

    /** Writes a row, in place of the target's if there is one. Returns it. */
    List<Expr> write(ExpressionBinder expressions, Condition condition, Supplier<List<Expr>> binding) {
        Expr number = Expressions.integer(tests.size());
        add(expressions, condition, number);
        Expr chosen = Expressions.compare("=", taken, number);
        List<Expr> row = expressions.guards().when(chosen, binding);
        writings.add(new Writing(chosen, row, expressions.attachments()));
        return row;
    }

    private void add(ExpressionBinder expressions, Condition condition, Expr number) {
        List<Expr> reached = new ArrayList<>(tests.stream().map(Guards::notTrue).toList());
        reached.add(condition.applies());
        Expr own = expressions
                .guards()
                .when(Expressions.and(reached), () -> condition.test().apply(expressions));
        Expr test = Expressions.and(List.of(condition.applies(), own));
        rows = expressions.attachments().over(rows, List.of(test));
        tests.add(test);
        numbers.add(number);
    }

    /** As {@link ChangeTarget#changes} gives them. */
    Relation changes() {
        Relation changed = new Relation.Filter(
                new Relation.Extend(rows, List.of(Expressions.caseWhen(tests, numbers, NONE)), List.of(taken)),
                Expressions.not(Expressions.isNull(taken)));
        for (Writing writing : writings) {
            changed = writing.attachments().over(changed, writing.row());
        }
        List<Expr> chosen = writings.stream().map(Writing::chosen).toList();
        List<Expr> row = IntStream.range(0, writings.isEmpty() ? 0 : target.oldRow.size())
                .mapToObj(field -> choice(
                        chosen,
                        writings.stream()
                                .map(writing -> writing.row().get(field))
                                .toList()))
                .toList();
        return target.changes(changed, row, Expressions.or(chosen));
    }

    /** A column that every branch copies needs no choice, since it cannot fail for a row that is not written. */
    private static Expr choice(List<Expr> chosen, List<Expr> values) {
        Expr first = values.get(0);
        return first instanceof Expr.Column && values.stream().allMatch(first::equals)
                ? first
                : Expressions.caseWhen(chosen, values, new Expr.Literal(Value.NULL, first.type()));
    }
}

package dev.quern.expression;

import dev.quern.plan.Expr;
import dev.quern.plan.QueryContext;
import dev.quern.type.ColumnBounds;
import dev.quern.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** Carries bounds from the columns of an expression to its root. */
final class Reaches {
    private Reaches() {}

    static Reach.Finder of(Expr expr, QueryContext context) {
        if (expr instanceof Expr.Column column) {
            return columns -> new Reach(columns.apply(column.index()), false);
        } else if (expr instanceof Expr.Leaf) {
            Reach fixed = new Reach(
                    expr instanceof Expr.Literal literal ? Reach.only(literal.value()) : ColumnBounds.UNKNOWN, false);
            return columns -> fixed;
        }
        List<Reach.Finder> children = new ArrayList<>();
        for (Expr child : expr.children()) {
            children.add(of(child, context));
        }
        if (expr instanceof Expr.Compare compare) {
            return columns -> compare(
                    compare.operator(),
                    children.get(0).within(columns),
                    children.get(1).within(columns));
        } else if (expr instanceof Expr.And || expr instanceof Expr.Or) {
            boolean or = expr instanceof Expr.Or;
            return columns -> junction(or, children, columns);
        } else if (expr instanceof Expr.Not) {
            return columns -> children.get(0).within(columns).negated();
        } else if (expr instanceof Expr.IsNull) {
            return columns -> isNull(children.get(0).within(columns));
        } else if (expr instanceof Expr.In in) {
            return columns -> in(children.get(0).within(columns), in.values());
        } else if (expr instanceof Expr.TrueOrFails) {
            return columns -> trueOrFails(children.get(0).within(columns));
        } else if (expr instanceof Expr.Case) {
            return columns -> choice(children, columns);
        } else if (expr instanceof Expr.Coalesce) {
            return columns -> coalesce(children, columns);
        }
        return new CallReach(expr, children, context);
    }

    /** An OR is the negation of the AND of its children's negations. */
    private static Reach junction(boolean or, List<Reach.Finder> children, IntFunction<ColumnBounds> columns) {
        boolean mayBeTrue = true;
        boolean mayBeFalse = false;
        boolean mayBeNull = false;
        boolean mayFail = false;
        for (int i = 0; i < children.size() && (mayBeTrue || mayBeNull); i++) {
            Reach found = children.get(i).within(columns);
            Reach child = or ? found.negated() : found;
            mayBeNull = child.mayBeNull() || (mayBeNull && child.mayBeTrue());
            mayBeTrue &= child.mayBeTrue();
            mayBeFalse |= child.mayBeFalse();
            mayFail |= child.mayFail();
        }
        Reach all = Reach.ofCondition(mayBeTrue, mayBeFalse, mayBeNull, mayFail);
        return or ? all.negated() : all;
    }

    private static Reach isNull(Reach operand) {
        return Reach.ofCondition(operand.mayBeNull(), operand.bounds().mayHaveValues(), false, operand.mayFail());
    }

    private static Reach trueOrFails(Reach operand) {
        return Reach.ofCondition(
                operand.mayBeTrue() || operand.mayFail(), operand.mayBeFalse() || operand.mayBeNull(), false, false);
    }

    private static Reach choice(List<Reach.Finder> children, IntFunction<ColumnBounds> columns) {
        ColumnBounds all = ColumnBounds.NO_ROWS;
        boolean mayFail = false;
        boolean reached = true;
        for (int i = 0; reached; i += 2) {
            boolean otherwise = i == children.size() - 1;
            Reach when = otherwise
                    ? Reach.ofCondition(true, false, false, false)
                    : children.get(i).within(columns);
            if (when.mayBeTrue()) {
                Reach then = children.get(otherwise ? i : i + 1).within(columns);
                all = all.union(then.bounds());
                mayFail |= then.mayFail();
            }
            mayFail |= when.mayFail();
            reached = when.mayBeFalse() || when.mayBeNull();
        }
        return new Reach(all, mayFail);
    }

    private static Reach coalesce(List<Reach.Finder> children, IntFunction<ColumnBounds> columns) {
        ColumnBounds all = ColumnBounds.NO_ROWS;
        boolean mayFail = false;
        boolean reached = true;
        for (int i = 0; i < children.size() && reached; i++) {
            Reach child = children.get(i).within(columns);
            all = all.union(child.bounds());
            mayFail |= child.mayFail();
            reached = child.mayBeNull();
        }
        return new Reach(new ColumnBounds(all.lower(), all.upper(), reached, all.mayHaveValues()), mayFail);
    }

    private static Reach compare(Expr.Compare.Operator operator, Reach first, Reach second) {
        ColumnBounds left = first.bounds();
        ColumnBounds right = second.bounds();
        boolean values = left.mayHaveValues() && right.mayHaveValues();
        boolean nulls = left.mayHaveNulls() || right.mayHaveNulls();
        boolean mayFail = first.mayFail() || second.mayFail();
        // With a bound unknown, the least difference is taken to be negative, and the greatest positive.
        int least = values ? order(left.lower(), right.upper(), -1) : 1;
        int greatest = values ? order(left.upper(), right.lower(), 1) : -1;
        boolean equal = least <= 0 && greatest >= 0;
        boolean unequal = least < 0 || greatest > 0;
        return switch (operator) {
            case EQUAL -> Reach.ofCondition(equal, unequal, nulls, mayFail);
            case NOT_EQUAL -> Reach.ofCondition(unequal, equal, nulls, mayFail);
            case LESS -> Reach.ofCondition(least < 0, greatest >= 0, nulls, mayFail);
            case LESS_OR_EQUAL -> Reach.ofCondition(least <= 0, greatest > 0, nulls, mayFail);
            case NOT_DISTINCT ->
                Reach.ofCondition(
                        equal || (left.mayHaveNulls() && right.mayHaveNulls()),
                        unequal
                                || (left.mayHaveNulls() && right.mayHaveValues())
                                || (left.mayHaveValues() && right.mayHaveNulls()),
                        false,
                        mayFail);
        };
    }

    private static Reach in(Reach operand, List<Value> values) {
        ColumnBounds bounds = operand.bounds();
        if (!bounds.mayHaveValues()) {
            return operand;
        }
        boolean listsNull = false;
        for (Value value : values) {
            if (value.isNull()) {
                listsNull = true;
            } else if (order(bounds.lower(), value, -1) <= 0 && order(bounds.upper(), value, 1) >= 0) {
                boolean several = order(bounds.lower(), bounds.upper(), -1) != 0;
                return Reach.ofCondition(true, several, several || operand.mayBeNull(), operand.mayFail());
            }
        }
        return Reach.ofCondition(false, !listsNull, listsNull || operand.mayBeNull(), operand.mayFail());
    }

    private static int order(Value left, Value right, int ifUnknown) {
        return left.isNull() || right.isNull() ? ifUnknown : Value.compare(left, right);
    }
}

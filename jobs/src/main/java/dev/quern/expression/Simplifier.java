package dev.quern.expression;

import dev.quern.function.Functions;
import dev.quern.plan.Expr;
import dev.quern.plan.Expr.Compare.Operator;
import dev.quern.plan.QueryContext;
import dev.quern.type.DataType;
import dev.quern.type.QuernException;
import dev.quern.type.Value;
import dev.quern.type.WallClock;
import dev.quern.vector.Batch;
import java.util.ArrayList;
import java.util.List;

/** Rewrites an expression to a simpler one of the same type and values, which fails for no row that it did not. */
public final class Simplifier {
    private static final Batch ONE_ROW = Batch.of(1);

    private final QueryContext context;
    private final WallClock clock;

    private Simplifier(QueryContext context) {
        this.context = context;
        this.clock = WallClock.of(context.timeZone());
    }

    public static Expr simplify(Expr expr, QueryContext context) {
        return expr instanceof Expr.Leaf ? expr : expr.rewrite(new Simplifier(context)::simplifyNode);
    }

    /** The value of an expression that reads no column. One that throws stays as it is, as no row may reach it. */
    static Expr fold(Expr constant, QueryContext context) {
        try {
            return new Expr.Literal(
                    Evaluator.of(constant, context).evaluate(ONE_ROW).value(0), constant.type());
        } catch (QuernException failure) {
            return constant;
        }
    }

    /** Simplifies a node whose children have been simplified. */
    private Expr simplifyNode(Expr node) {
        if (node instanceof Expr.Leaf) {
            return node;
        } else if (node.children().stream().allMatch(Expr.Literal.class::isInstance)) {
            return fold(node, context);
        } else if (node instanceof Expr.And and) {
            return and.children().contains(Expr.Literal.FALSE) ? Expr.Literal.FALSE : Junctions.and(and.children());
        } else if (node instanceof Expr.Or or) {
            Expr flat = or.children().contains(Expr.Literal.TRUE) ? Expr.Literal.TRUE : Junctions.or(or.children());
            return flat instanceof Expr.Or branches ? Junctions.factor(branches) : flat;
        } else if (node instanceof Expr.Not not) {
            return negate(not.operand());
        } else if (node instanceof Expr.Compare compare) {
            return simplifyCompare(compare);
        } else if (node instanceof Expr.Case choice) {
            return simplifyCase(choice);
        } else if (node instanceof Expr.Coalesce coalesce) {
            return simplifyCoalesce(coalesce);
        } else if (node instanceof Expr.Call call
                && call.children().stream().anyMatch(Coercions::isNullLiteral)
                && Functions.of(call).isStrict()) {
            return new Expr.Literal(Value.NULL, call.type());
        }
        return node;
    }

    private Expr negate(Expr condition) {
        if (condition instanceof Expr.Not not) {
            return not.operand();
        } else if (condition instanceof Expr.Or or) {
            return Junctions.and(or.children().stream().map(this::negate).toList());
        } else if (condition instanceof Expr.Compare compare) {
            // Every type is totally ordered, NaN included, so each comparison has an opposite.
            return switch (compare.operator()) {
                case EQUAL -> new Expr.Compare(Operator.NOT_EQUAL, compare.left(), compare.right());
                case NOT_EQUAL -> new Expr.Compare(Operator.EQUAL, compare.left(), compare.right());
                case LESS -> new Expr.Compare(Operator.LESS_OR_EQUAL, compare.right(), compare.left());
                case LESS_OR_EQUAL -> new Expr.Compare(Operator.LESS, compare.right(), compare.left());
                case NOT_DISTINCT -> new Expr.Not(compare);
            };
        }
        return condition instanceof Expr.Literal ? fold(new Expr.Not(condition), context) : new Expr.Not(condition);
    }

    private Expr simplifyCompare(Expr.Compare compare) {
        boolean leftNull = Coercions.isNullLiteral(compare.left());
        if (!leftNull && !Coercions.isNullLiteral(compare.right())) {
            return CalendarRanges.rewrite(Comparisons.unwrap(compare, clock), context, clock);
        }
        return compare.operator() == Operator.NOT_DISTINCT
                ? new Expr.IsNull(leftNull ? compare.right() : compare.left())
                : new Expr.Literal(Value.NULL, DataType.BOOLEAN);
    }

    private static Expr simplifyCase(Expr.Case choice) {
        List<Expr> children = choice.children();
        List<Expr> kept = new ArrayList<>();
        Expr otherwise = children.get(children.size() - 1);
        for (int i = 0; i + 1 < children.size(); i += 2) {
            if (children.get(i).equals(Expr.Literal.TRUE)) {
                otherwise = children.get(i + 1);
                break;
            } else if (!(children.get(i) instanceof Expr.Literal)) {
                kept.addAll(children.subList(i, i + 2));
            }
        }
        kept.add(otherwise);
        return kept.size() == 1 ? otherwise : choice.withChildren(List.copyOf(kept));
    }

    private static Expr simplifyCoalesce(Expr.Coalesce coalesce) {
        List<Expr> kept = new ArrayList<>();
        for (Expr child : coalesce.children()) {
            if (!Coercions.isNullLiteral(child)) {
                kept.add(child);
                if (child instanceof Expr.Literal) {
                    break;
                }
            }
        }
        return kept.size() == 1 ? kept.get(0) : coalesce.withChildren(List.copyOf(kept));
    }
}

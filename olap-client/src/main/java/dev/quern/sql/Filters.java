package dev.quern.sql;

import dev.quern.expression.Expressions;
import dev.quern.expression.Fallibility;
import dev.quern.plan.Expr;
import dev.quern.plan.Step;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;

/** Puts a filter together with the subqueries that it reads, so that they are asked only about rows that pass its plain tests. */
final class Filters {
    private Filters() {}

    static Relation of(Relation input, Expr condition, Attachments attachments) {
        return of(input, condition, attachments, UnaryOperator.identity());
    }

    /** The mapping is as for {@link Attachments#over}. */
    static Relation of(Relation input, Expr condition, Attachments attachments, UnaryOperator<Expr> mapping) {
        if (!attachments.isReadBy(condition)) {
            return new Relation.Filter(input, condition);
        }
        List<Expr> early = new ArrayList<>();
        List<Expr> late = new ArrayList<>();
        for (Expr conjunct : conjuncts(condition)) {
            boolean mayOvertake = late.isEmpty() || !Fallibility.canFail(conjunct) || joins(conjunct, input);
            (mayOvertake && !attachments.isReadBy(conjunct) ? early : late).add(conjunct);
        }
        Relation result = new Relation.Filter(input, Expressions.and(early));
        for (Expr conjunct : late) {
            result = new Relation.Filter(attachments.over(result, List.of(conjunct), mapping), conjunct);
        }
        return result;
    }

    /** Has each left side pass the plain tests on it before a LATERAL to its right is asked about its rows. */
    static Relation beforeLaterals(Relation from, Expr condition) {
        if (!(from instanceof Relation.Join join) || join.kind() == Step.Join.Kind.FULL) {
            return from;
        }
        List<Expr> own = conjuncts(condition).stream()
                .filter(conjunct -> readsOnly(conjunct, join.left()) && !Fallibility.canFail(conjunct))
                .toList();
        Expr test = Expressions.and(own);
        return own.isEmpty()
                ? from
                : new Relation.Join(
                        join.kind(),
                        new Relation.Filter(beforeLaterals(join.left(), test), test),
                        join.right(),
                        join.condition());
    }

    static List<Expr> conjuncts(Expr condition) {
        return condition instanceof Expr.And and ? and.children() : List.of(condition);
    }

    /** Whether it is an equality between tables, without which their join would be of every pair. */
    private static boolean joins(Expr conjunct, Relation from) {
        if (!(from instanceof Relation.Join join
                && conjunct instanceof Expr.Compare compare
                && compare.operator() == Expr.Compare.Operator.EQUAL)) {
            return false;
        }
        return readsOnly(conjunct, join.left())
                ? joins(conjunct, join.left())
                : !readsOnly(conjunct, join.right()) || joins(conjunct, join.right());
    }

    private static boolean readsOnly(Expr value, Relation relation) {
        BitSet others = value.columns();
        relation.columns().forEach(column -> others.clear(column.index()));
        return others.isEmpty();
    }
}

package dev.quern.planner;

import dev.quern.plan.Expr;
import dev.quern.plan.Expr.Column;
import dev.quern.plan.SortKey;
import dev.quern.sql.Relation;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What each position of some batches holds, in terms of column ids. */
final class Layout {
    private final List<Expr> expressions;
    private final Map<Expr, Integer> positions = new HashMap<>();

    Layout(List<? extends Expr> expressions) {
        this.expressions = List.copyOf(expressions);
        for (int i = 0; i < expressions.size(); i++) {
            positions.putIfAbsent(expressions.get(i), i);
        }
    }

    /** Each of the expressions once, in the order in which they first come. */
    static List<Expr> distinct(List<? extends Expr> first, List<? extends Expr> second) {
        return List.copyOf(new LinkedHashSet<>(Columns.<Expr>concat(first, second)));
    }

    List<Expr> expressions() {
        return expressions;
    }

    boolean has(Expr expression) {
        return positions.containsKey(expression);
    }

    int position(Expr expression) {
        Integer position = positions.get(expression);
        if (position == null) {
            throw new IllegalStateException(expression + " is not among " + expressions);
        }
        return position;
    }

    List<Integer> positions(List<? extends Expr> wanted) {
        return wanted.stream().map(this::position).toList();
    }

    List<SortKey> sortKeys(List<Relation.Ordering> order) {
        Set<Expr> seen = new HashSet<>();
        return order.stream()
                .filter(key -> seen.add(key.value()))
                .map(key -> new SortKey(position(key.value()), key.descending(), key.nullsFirst()))
                .toList();
    }

    /** The expression with each column id replaced by its position. */
    Expr bind(Expr expression) {
        return expression.rewrite(node -> node instanceof Column ? new Column(position(node), node.type()) : node);
    }

    /** The bare columns that have one of these ids. */
    List<Expr> among(BitSet ids) {
        return Columns.among(expressions, ids);
    }
}

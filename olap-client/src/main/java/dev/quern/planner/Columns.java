package dev.quern.planner;

import dev.quern.plan.Expr;
import dev.quern.type.DataType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Sets of column ids, and lists of columns. */
final class Columns {
    private Columns() {}

    /** The ids that the expressions read. */
    static BitSet of(List<? extends Expr> expressions) {
        BitSet ids = new BitSet();
        for (Expr expression : expressions) {
            if (expression instanceof Expr.Column column) {
                ids.set(column.index());
            } else {
                ids.or(expression.columns());
            }
        }
        return ids;
    }

    static BitSet union(BitSet left, BitSet right) {
        BitSet both = (BitSet) left.clone();
        both.or(right);
        return both;
    }

    /** Whether the expression reads no column but these. */
    static boolean within(Expr expression, BitSet ids) {
        BitSet others = expression.columns();
        others.andNot(ids);
        return others.isEmpty();
    }

    /** The bare columns among the expressions that have one of these ids. */
    static List<Expr> among(List<? extends Expr> expressions, BitSet ids) {
        List<Expr> found = new ArrayList<>();
        for (Expr expression : expressions) {
            if (expression instanceof Expr.Column column && ids.get(column.index())) {
                found.add(column);
            }
        }
        return found;
    }

    static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
        List<T> both = new ArrayList<>(first.size() + second.size());
        both.addAll(first);
        both.addAll(second);
        return both;
    }

    /** The position of the item, which is appended if the list does not have it yet. */
    static <T> int intern(List<T> list, T item) {
        int position = list.indexOf(item);
        if (position >= 0) {
            return position;
        }
        list.add(item);
        return list.size() - 1;
    }

    /** Each of the first expressions with the one at its place among the second. */
    static Map<Expr, Expr> mapping(List<? extends Expr> from, List<? extends Expr> to) {
        Map<Expr, Expr> mapping = new HashMap<>();
        for (int i = 0; i < from.size(); i++) {
            mapping.putIfAbsent(from.get(i), to.get(i));
        }
        return mapping;
    }

    /** The expression with its columns replaced as the mapping says. */
    static Expr replace(Expr expression, Map<Expr, Expr> mapping) {
        if (expression instanceof Expr.Leaf || mapping.isEmpty()) {
            return mapping.getOrDefault(expression, expression);
        }
        List<Expr> children = new ArrayList<>();
        for (Expr child : expression.children()) {
            children.add(replace(child, mapping));
        }
        return expression.withChildren(children);
    }

    static Node replace(Node node, Map<Expr, Expr> mapping) {
        return node.map(input -> replace(input, mapping), expression -> replace(expression, mapping));
    }

    static List<Integer> range(int from, int count) {
        List<Integer> positions = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            positions.add(from + i);
        }
        return positions;
    }

    static List<DataType> types(List<? extends Expr> expressions) {
        List<DataType> types = new ArrayList<>(expressions.size());
        for (Expr expression : expressions) {
            types.add(expression.type());
        }
        return types;
    }
}

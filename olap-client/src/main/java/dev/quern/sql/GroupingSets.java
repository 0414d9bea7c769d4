package dev.quern.sql;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;

/** Expands the items of GROUP BY into grouping sets. */
final class GroupingSets {
    private final ToIntFunction<SqlNode> keys;
    private boolean written;

    private GroupingSets(ToIntFunction<SqlNode> keys) {
        this.keys = keys;
    }

    /** The positions of the keys in each set, as the function gives them. None for a plain list of keys. */
    static List<BitSet> of(List<SqlNode> items, ToIntFunction<SqlNode> keys) {
        if (items.size() == 1 && items.get(0).getKind() == SqlKind.GROUP_BY_DISTINCT) {
            return of(((SqlCall) items.get(0)).getOperandList(), keys).stream()
                    .distinct()
                    .toList();
        }
        GroupingSets expansion = new GroupingSets(keys);
        List<BitSet> sets = expansion.product(items);
        return expansion.written && sets.size() > 1 ? sets : List.of();
    }

    private List<BitSet> product(List<SqlNode> items) {
        List<BitSet> sets = List.of(new BitSet());
        for (SqlNode item : items) {
            sets = product(sets, expand(item), item);
        }
        return sets;
    }

    private static List<BitSet> product(List<BitSet> left, List<BitSet> right, SqlNode place) {
        Limit.GROUPING_SETS.check((long) left.size() * right.size(), place);
        return left.stream()
                .flatMap(one -> right.stream().map(other -> union(one, other)))
                .toList();
    }

    private List<BitSet> expand(SqlNode item) {
        if (item instanceof SqlNodeList list) {
            return product(list);
        } else if (!item.isA(Set.of(SqlKind.ROLLUP, SqlKind.CUBE, SqlKind.GROUPING_SETS))) {
            BitSet only = new BitSet();
            only.set(keys.applyAsInt(item));
            return List.of(only);
        }
        written = true;
        List<BitSet> sets =
                new ArrayList<>(item.getKind() == SqlKind.GROUPING_SETS ? List.of() : List.of(new BitSet()));
        for (SqlNode operand : ((SqlCall) item).getOperandList()) {
            List<BitSet> own = expand(operand);
            switch (item.getKind()) {
                case ROLLUP -> sets.add(0, union(sets.get(0), own.get(0)));
                case CUBE -> sets = product(sets, List.of(own.get(0), new BitSet()), item);
                default -> sets.addAll(own);
            }
            Limit.GROUPING_SETS.check(sets.size(), item);
        }
        return sets;
    }

    private static BitSet union(BitSet one, BitSet other) {
        BitSet both = (BitSet) one.clone();
        both.or(other);
        return both;
    }
}

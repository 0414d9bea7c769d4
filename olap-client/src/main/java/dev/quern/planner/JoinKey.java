package dev.quern.planner;

import dev.quern.plan.Expr;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An equality between an expression of the side that streams and one of the side that is built. */
record JoinKey(Expr probe, Expr build, boolean nullsMatch) {
    /** The conjunct as a key between these two sets of columns, or null if it is none. */
    static @Nullable JoinKey of(Expr conjunct, BitSet probe, BitSet build) {
        if (conjunct instanceof Expr.Compare compare) {
            boolean nullsMatch = compare.operator() == Expr.Compare.Operator.NOT_DISTINCT;
            if (nullsMatch || compare.operator() == Expr.Compare.Operator.EQUAL) {
                if (reads(compare.left(), probe) && reads(compare.right(), build)) {
                    return new JoinKey(compare.left(), compare.right(), nullsMatch);
                } else if (reads(compare.right(), probe) && reads(compare.left(), build)) {
                    return new JoinKey(compare.right(), compare.left(), nullsMatch);
                }
            }
        }
        return null;
    }

    /** Every key that the conjuncts hold between these two sets of columns. */
    static List<JoinKey> among(List<Expr> conjuncts, BitSet probe, BitSet build) {
        List<JoinKey> keys = new ArrayList<>();
        for (Expr conjunct : conjuncts) {
            JoinKey key = of(conjunct, probe, build);
            if (key != null) {
                Columns.intern(keys, key);
            }
        }
        return keys;
    }

    boolean canFail() {
        return Conditions.canFail(probe) || Conditions.canFail(build);
    }

    static boolean reads(Expr side, BitSet ids) {
        if (side instanceof Expr.Column column) {
            return ids.get(column.index());
        }
        return side.columns().intersects(ids) && Columns.within(side, ids);
    }
}

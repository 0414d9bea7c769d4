package dev.quern.sql;

import dev.quern.plan.Expr;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.util.BitSet;
import java.util.List;

/** Knows how to tell the rows in which an item of FROM is present from those that an outer join has filled with NULLs. */
final class Presence {
    private final BitSet filled = new BitSet();

    /** Columns that are NULL only where they have been filled. */
    private final BitSet witnesses = new BitSet();

    void notNull(Expr.Column column) {
        witnesses.set(column.index());
    }

    /** Notes a side that an outer join may fill, and a condition that its rows meet wherever they appear. */
    void optional(Relation side, Expr condition) {
        BitSet own = new BitSet();
        side.columns().forEach(column -> own.set(column.index()));
        filled.or(own);
        for (Expr conjunct : condition instanceof Expr.And ? condition.children() : List.of(condition)) {
            if (conjunct instanceof Expr.Compare compare && compare.operator() != Expr.Compare.Operator.NOT_DISTINCT) {
                for (Expr operand : compare.children()) {
                    if (operand instanceof Expr.Column column && own.get(column.index())) {
                        notNull(column);
                    }
                }
            }
        }
    }

    /** A join with an alias is present even where one of its tables is not. */
    void merge(Relation join) {
        join.columns().forEach(column -> witnesses.clear(column.index()));
    }

    /** A value that is NULL just where the item with these columns is absent. */
    Expr witness(List<Range.Column> columns) {
        for (Range.Column candidate : columns) {
            if (candidate.value() instanceof Expr.Column column) {
                if (!filled.get(column.index())) {
                    return Expr.Literal.TRUE;
                } else if (witnesses.get(column.index())) {
                    return column;
                }
            }
        }
        throw new QuernException(
                ErrorCode.NOT_SUPPORTED,
                "counting whole rows of this side of an outer join is not supported. Count a column that is never NULL in it.");
    }
}

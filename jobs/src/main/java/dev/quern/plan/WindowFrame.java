package dev.quern.plan;

import dev.quern.type.DataType;
import dev.quern.type.Value;

/** The rows around a row that a window function reads. */
public record WindowFrame(Unit unit, Bound start, Bound end, Exclusion exclusion) {
    /** From the first row of the partition to the last peer of the current row. */
    public static final WindowFrame DEFAULT = new WindowFrame(
            Unit.RANGE, Bound.of(Side.UNBOUNDED_PRECEDING), Bound.of(Side.CURRENT_ROW), Exclusion.NO_OTHERS);

    public static final WindowFrame WHOLE = new WindowFrame(
            Unit.ROWS, Bound.of(Side.UNBOUNDED_PRECEDING), Bound.of(Side.UNBOUNDED_FOLLOWING), Exclusion.NO_OTHERS);

    /** What an offset counts: rows, the distance between values of the one ordering key, or groups of peers. */
    public enum Unit {
        ROWS,
        RANGE,
        GROUPS
    }

    /** In the order in which they lie in a partition. */
    public enum Side {
        UNBOUNDED_PRECEDING,
        PRECEDING,
        CURRENT_ROW,
        FOLLOWING,
        UNBOUNDED_FOLLOWING;

        public boolean hasOffset() {
            return this == PRECEDING || this == FOLLOWING;
        }
    }

    public enum Exclusion {
        NO_OTHERS,
        CURRENT_ROW,
        GROUP,
        TIES
    }

    /**
     * One end of a frame.
     *
     * @param offset never NULL or negative, and zero if the side has none. For RANGE it is a DOUBLE if the key is floating,
     *     an exact number if the key is one, and else an INTERVAL
     */
    public record Bound(Side side, Expr.Literal offset) {
        public static Bound of(Side side) {
            return new Bound(side, new Expr.Literal(Value.of(0L), DataType.BIGINT));
        }

        String describe() {
            return (side.hasOffset() ? WindowText.constant(offset) + " " : "") + WindowText.words(side);
        }
    }

    public boolean isWholePartition() {
        return start.side() == Side.UNBOUNDED_PRECEDING
                && end.side() == Side.UNBOUNDED_FOLLOWING
                && exclusion == Exclusion.NO_OTHERS;
    }

    /** Whether the frame depends on which rows are peers. */
    public boolean readsPeers() {
        return (unit != Unit.ROWS && !isWholePartition())
                || exclusion == Exclusion.GROUP
                || exclusion == Exclusion.TIES;
    }

    /** For EXPLAIN, after a call. */
    String describe() {
        if (equals(DEFAULT)) {
            return "";
        }
        return " " + unit + " BETWEEN " + start.describe() + " AND " + end.describe()
                + (exclusion == Exclusion.NO_OTHERS ? "" : " EXCLUDE " + WindowText.words(exclusion));
    }
}

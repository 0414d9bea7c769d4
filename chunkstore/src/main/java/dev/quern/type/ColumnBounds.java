package dev.quern.type;

/**
 * What is known about one column of a table, chunk or zone without reading it.
 *
 * @param lower no value is below this; NULL if unknown. It may be truncated, so it need not be a value of the column
 * @param upper no value is above this, in SQL order; NULL if unknown, as it is wherever a NaN may be present
 * @param mayHaveNulls false only if it is certain that no row is NULL
 * @param mayHaveValues false only if it is certain that every row is NULL
 */
public record ColumnBounds(Value lower, Value upper, boolean mayHaveNulls, boolean mayHaveValues) {
    public static final ColumnBounds UNKNOWN = new ColumnBounds(Value.NULL, Value.NULL, true, true);
    public static final ColumnBounds ALL_NULL = new ColumnBounds(Value.NULL, Value.NULL, true, false);

    /** Those of no rows at all. */
    public static final ColumnBounds NO_ROWS = new ColumnBounds(Value.NULL, Value.NULL, false, false);

    /** Bounds that hold for the rows of both. */
    public ColumnBounds union(ColumnBounds other) {
        boolean nulls = mayHaveNulls || other.mayHaveNulls;
        if (!mayHaveValues || !other.mayHaveValues) {
            ColumnBounds filled = mayHaveValues ? this : other;
            return new ColumnBounds(filled.lower, filled.upper, nulls, filled.mayHaveValues);
        }
        return new ColumnBounds(outermost(lower, other.lower, -1), outermost(upper, other.upper, 1), nulls, true);
    }

    /** Whether the two may have a value in common. */
    public boolean mayOverlap(ColumnBounds other) {
        return mayHaveValues && other.mayHaveValues && !isAbove(lower, other.upper) && !isAbove(other.lower, upper);
    }

    private static boolean isAbove(Value left, Value right) {
        return !left.isNull() && !right.isNull() && Value.compare(left, right) > 0;
    }

    private static Value outermost(Value left, Value right, int direction) {
        if (left.isNull() || right.isNull()) {
            return Value.NULL;
        }
        return Integer.signum(Value.compare(left, right)) == direction ? left : right;
    }
}

package dev.quern.expression;

import dev.quern.plan.Expr;
import dev.quern.type.ColumnBounds;
import dev.quern.type.Value;
import java.util.function.IntFunction;

/**
 * What an expression can give for some rows. A condition is a value like any other, from 0 to 1.
 *
 * @param bounds of the rows for which it does not fail
 */
record Reach(ColumnBounds bounds, boolean mayFail) {
    private static final Value NO = Expr.Literal.FALSE.value();
    private static final Value YES = Expr.Literal.TRUE.value();

    /** Works out a reach from the bounds of the columns. Thread-safe. */
    interface Finder {
        Reach within(IntFunction<ColumnBounds> columns);
    }

    static ColumnBounds only(Value value) {
        return value.isNull() ? ColumnBounds.ALL_NULL : new ColumnBounds(value, value, false, true);
    }

    static Reach ofCondition(boolean mayBeTrue, boolean mayBeFalse, boolean mayBeNull, boolean mayFail) {
        return new Reach(
                new ColumnBounds(mayBeFalse ? NO : YES, mayBeTrue ? YES : NO, mayBeNull, mayBeTrue || mayBeFalse),
                mayFail);
    }

    boolean mayBeTrue() {
        return bounds.mayHaveValues() && !NO.equals(bounds.upper());
    }

    boolean mayBeFalse() {
        return bounds.mayHaveValues() && !YES.equals(bounds.lower());
    }

    boolean mayBeNull() {
        return bounds.mayHaveNulls();
    }

    Reach negated() {
        return ofCondition(/* mayBeTrue= */ mayBeFalse(), /* mayBeFalse= */ mayBeTrue(), mayBeNull(), mayFail);
    }
}

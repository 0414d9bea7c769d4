package dev.quern.sql;

import dev.quern.expression.Expressions;
import dev.quern.plan.Expr;
import dev.quern.plan.WindowFrame;
import dev.quern.plan.WindowFrame.Unit;
import dev.quern.type.DataType;
import dev.quern.type.Decimals;
import dev.quern.type.ErrorCode;
import dev.quern.type.Interval;
import dev.quern.type.QuernException;
import dev.quern.type.TextFormatter;
import dev.quern.type.Value;
import dev.quern.type.WallClock;
import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Checks a frame against its window's order, and computes its offsets. */
final class FrameBinder {
    private final Binder binder;
    private final ExpressionBinder expressions;
    private final List<Relation.Ordering> order;

    /** The keys of the order are as they were written, not as they compare. */
    FrameBinder(Binder binder, ExpressionBinder expressions, List<Relation.Ordering> order) {
        this.binder = binder;
        this.expressions = expressions.in(FunctionBinder.Clause.plain("a frame's offset"));
        this.order = order;
    }

    WindowFrame bind(WindowSyntax.@Nullable Frame frame) {
        if (frame == null) {
            return WindowFrame.DEFAULT;
        } else if (frame.unit() == Unit.GROUPS && order.isEmpty()) {
            throw WindowSyntax.error(frame.place(), "GROUPS needs ORDER BY in its window.");
        }
        return new WindowFrame(frame.unit(), bound(frame, frame.start()), bound(frame, frame.end()), frame.exclusion());
    }

    private WindowFrame.Bound bound(WindowSyntax.Frame frame, WindowSyntax.Bound bound) {
        SqlNode offset = bound.offset();
        if (offset == null) {
            return WindowFrame.Bound.of(bound.side());
        } else if (frame.unit() == Unit.RANGE && order.size() != 1) {
            throw WindowSyntax.error(frame.place(), "RANGE with an offset needs exactly one key in ORDER BY.");
        }
        return new WindowFrame.Bound(
                bound.side(), Errors.locating(offset, () -> offset(frame.unit(), expressions.bind(offset))));
    }

    private Expr.Literal offset(Unit unit, Expr written) {
        if (!written.columns().isEmpty()) {
            throw new QuernException(
                    ErrorCode.SYNTAX_ERROR,
                    "the offset of " + unit + " must be a constant, without columns or subqueries.");
        }
        DataType key = unit == Unit.RANGE ? order.get(0).value().type() : DataType.BIGINT;
        // In a sum, a quoted number takes the type that its digits need.
        Expr offset = key.kind() == DataType.Kind.DECIMAL && written.type().equals(DataType.UNKNOWN)
                ? Expressions.call("+", written, Expressions.number("0.0"))
                : written;
        DataType type = unit == Unit.RANGE ? distanceType(key, offset.type()) : countType(unit, offset.type());
        Value value = binder.evaluateNeeded(Expressions.cast(offset, type));
        if (value.isNull()) {
            throw new QuernException(ErrorCode.INVALID_PARAMETER, "a frame's offset must not be NULL.");
        } else if (!isDistance(value, key)) {
            throw new QuernException(
                    ErrorCode.INVALID_PARAMETER,
                    "a frame's offset must be zero or more, not %s."
                            .formatted(new TextFormatter(type, WallClock.of("UTC")).format(value)));
        }
        return new Expr.Literal(value, type);
    }

    private static DataType countType(Unit unit, DataType written) {
        if (!written.isNumeric() && !written.equals(DataType.UNKNOWN)) {
            throw new QuernException(
                    ErrorCode.TYPE_MISMATCH, "the offset of %s must be a number, not %s.".formatted(unit, written));
        }
        return DataType.BIGINT;
    }

    private static DataType distanceType(DataType key, DataType written) {
        boolean unknown = written.equals(DataType.UNKNOWN);
        DataType type = switch (key.kind()) {
            case INTEGER, BIGINT, DECIMAL -> Decimals.isExact(written) ? written : DataType.BIGINT;
            case REAL, DOUBLE -> DataType.DOUBLE;
            case DATE, TIME, TIMESTAMP, TIMESTAMPTZ, INTERVAL -> DataType.INTERVAL;
            default ->
                throw new QuernException(
                        ErrorCode.TYPE_MISMATCH,
                        "RANGE with an offset needs a number, date or time in ORDER BY, not %s.".formatted(key));
        };
        if (!unknown && !type.equals(written) && !(type.equals(DataType.DOUBLE) && written.isNumeric())) {
            throw new QuernException(
                    ErrorCode.TYPE_MISMATCH,
                    "the offset of RANGE over %s must be %s, not %s."
                            .formatted(key, key.isNumeric() ? "a number of that kind" : "an INTERVAL", written));
        }
        return type;
    }

    private static boolean isDistance(Value value, DataType key) {
        if (value instanceof Value.OfInt128 wide) {
            return (key.equals(DataType.TIME)
                            ? Interval.unpack(wide.high(), wide.low()).micros()
                            : wide.high())
                    >= 0;
        }
        return value instanceof Value.OfDouble floating ? floating.value() >= 0 : ((Value.OfLong) value).value() >= 0;
    }
}

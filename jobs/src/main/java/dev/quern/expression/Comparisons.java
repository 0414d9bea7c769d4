package dev.quern.expression;

import dev.quern.function.Casts;
import dev.quern.plan.Expr;
import dev.quern.plan.Expr.Compare.Operator;
import dev.quern.type.DataType;
import dev.quern.type.DataType.Kind;
import dev.quern.type.Dates;
import dev.quern.type.Decimals;
import dev.quern.type.ErrorCode;
import dev.quern.type.PhysicalType;
import dev.quern.type.QuernException;
import dev.quern.type.Value;
import dev.quern.type.WallClock;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Brings the sides of a comparison to one physical form without changing its outcome. Where one side is a literal, that
 * side gives way, so that a column stays bare for pruning and for the scan's filters.
 */
final class Comparisons {
    private Comparisons() {}

    static Expr compare(Operator operator, Expr first, Expr second) {
        Expr left = Coercions.adapt(first, second.type());
        Expr right = Coercions.adapt(second, left.type());
        DataType common = Coercions.commonType(left.type(), right.type());
        if (common == null) {
            throw new QuernException(
                    ErrorCode.TYPE_MISMATCH,
                    left.type() + " and " + right.type() + " cannot be compared; cast one of them");
        } else if (common.hasIntervals()) {
            return new Expr.Compare(operator, span(left), span(right));
        } else if (left.type().plain().equals(right.type().plain())) {
            return new Expr.Compare(operator, left, right);
        } else if (common.physical() == PhysicalType.DOUBLE) {
            return new Expr.Compare(operator, floating(left), floating(right));
        } else if (right instanceof Expr.Literal literal && givesWay(literal, left.type())) {
            return withLiteral(operator, left, literal, Side.RIGHT);
        } else if (left instanceof Expr.Literal literal && givesWay(literal, right.type())) {
            return withLiteral(operator, right, literal, Side.LEFT);
        } else if (Decimals.isExact(common)) {
            return new Expr.Compare(operator, exact(left, right.type(), common), exact(right, left.type(), common));
        }
        return new Expr.Compare(operator, Coercions.convert(left, common), Coercions.convert(right, common));
    }

    /** The comparison without conversions that folding has made needless, by turning the other side into a literal. */
    static Expr unwrap(Expr.Compare compare, WallClock clock) {
        Expr left = unwrapped(compare.left());
        Expr right = unwrapped(compare.right());
        if (clock.isFixed()) {
            // With no clock changes, instants and wall-clock times are in the same order.
            Expr localLeft = local(left, clock);
            Expr localRight = local(right, clock);
            if (localLeft != null && localRight != null) {
                return compare(compare.operator(), localLeft, localRight);
            }
        }
        return left.equals(compare.left()) && right.equals(compare.right())
                ? compare
                : compare(compare.operator(), left, right);
    }

    private static Expr unwrapped(Expr side) {
        if (side instanceof Expr.Cast cast && Casts.isLossless(cast.operand().type(), cast.type())) {
            return unwrapped(cast.operand());
        }
        return side instanceof Expr.Call call && call.function().equals("comparable_at_scale")
                ? unwrapped(call.children().get(0))
                : side;
    }

    private static @Nullable Expr local(Expr side, WallClock clock) {
        if (side.type().kind() != Kind.TIMESTAMPTZ) {
            return null;
        } else if (side instanceof Expr.Literal literal && literal.value() instanceof Value.OfLong instant) {
            return new Expr.Literal(Value.of(clock.toLocal(instant.value())), DataType.TIMESTAMP);
        }
        return side instanceof Expr.Cast cast && cast.operand().type().hasDate() ? cast.operand() : null;
    }

    static Expr span(Expr interval) {
        return Calls.internal(interval.type().isArray() ? "interval_spans" : "interval_span", List.of(interval));
    }

    private static Expr floating(Expr side) {
        return side.type().physical() == PhysicalType.DOUBLE ? side : Coercions.convert(side, DataType.DOUBLE);
    }

    private static Expr exact(Expr side, DataType other, DataType common) {
        DataType type = side.type();
        if (type.scale() == common.scale()
                && (type.physical() == common.physical()
                        || (type.scale() == other.scale() && type.physical() == other.physical()))) {
            return side;
        }
        return Casts.canFail(type, common)
                ? Calls.internal("comparable_at_scale", List.of(side, Expressions.integer(common.scale())))
                : Coercions.convert(side, common);
    }

    private static boolean givesWay(Expr.Literal literal, DataType other) {
        return !literal.type().equals(other)
                && (Decimals.isExact(other)
                        || (other.kind() == Kind.DATE && literal.type().kind() == Kind.TIMESTAMP));
    }

    /** Where the literal stands. */
    private enum Side {
        LEFT,
        RIGHT
    }

    private static Expr withLiteral(Operator operator, Expr operand, Expr.Literal literal, Side side) {
        DataType type = operand.type();
        if (literal.value().isNull()) {
            return place(operator, operand, Value.NULL, side);
        }
        boolean date = type.kind() == Kind.DATE;
        BigDecimal wanted =
                Decimals.toBigDecimal(literal.value(), literal.type().scale() - type.scale());
        BigDecimal step = BigDecimal.valueOf(date ? Dates.MICROS_PER_DAY : 1);
        BigInteger floor = wanted.divide(step, 0, RoundingMode.FLOOR).unscaledValue();
        boolean exact = new BigDecimal(floor).multiply(step).compareTo(wanted) == 0;
        // Dates have their physical range here, since a file from elsewhere may hold one outside the years 1 to 9999.
        DataType range = date ? DataType.INTEGER : type;
        boolean below = floor.compareTo(Decimals.smallest(range)) < 0;
        boolean above = floor.compareTo(Decimals.largest(range)) > 0;
        boolean ordering = operator == Operator.LESS || operator == Operator.LESS_OR_EQUAL;
        if (!below && !above && (exact || ordering)) {
            Operator between = side == Side.RIGHT ? Operator.LESS_OR_EQUAL : Operator.LESS;
            return place(exact ? operator : between, operand, Decimals.toValue(floor, type), side);
        } else if (operator == Operator.NOT_DISTINCT) {
            return Expr.Literal.FALSE;
        }
        // Every value gives the same answer, but a NULL must still give NULL.
        boolean always = ordering ? above == (side == Side.RIGHT) : operator == Operator.NOT_EQUAL;
        Value smallest = Decimals.toValue(Decimals.smallest(range), type);
        return always
                ? place(Operator.LESS_OR_EQUAL, operand, smallest, Side.LEFT)
                : place(Operator.LESS, operand, smallest, Side.RIGHT);
    }

    private static Expr place(Operator operator, Expr operand, Value value, Side side) {
        Expr literal = new Expr.Literal(value, operand.type());
        return side == Side.LEFT
                ? new Expr.Compare(operator, literal, operand)
                : new Expr.Compare(operator, operand, literal);
    }
}

package dev.quern.expression;

import dev.quern.plan.Expr;
import dev.quern.plan.QueryContext;
import dev.quern.type.DataType;
import dev.quern.type.DateUnit;
import dev.quern.type.Dates;
import dev.quern.type.Value;
import dev.quern.type.WallClock;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns a comparison of a column's year, or of the start of its month or other unit, into bounds on the column itself,
 * which prune chunks and need no calendar for each row.
 */
final class CalendarRanges {
    private CalendarRanges() {}

    /** The first day for which the function of the column reaches the constant, and the first for which it is past it. */
    private record Days(Expr column, long reached, long passed) {
        Expr before(long day) {
            return new Expr.Compare(Expr.Compare.Operator.LESS, column, midnight(day));
        }

        Expr from(long day) {
            return new Expr.Compare(Expr.Compare.Operator.LESS_OR_EQUAL, midnight(day), column);
        }

        private Expr midnight(long day) {
            return new Expr.Literal(
                    Value.of(day * (column.type().equals(DataType.DATE) ? 1 : Dates.MICROS_PER_DAY)), column.type());
        }
    }

    /** Any other condition comes back as it is. */
    static Expr rewrite(Expr condition, QueryContext context, WallClock clock) {
        if (!(condition instanceof Expr.Compare compare)) {
            return condition;
        }
        boolean constantFirst = compare.left() instanceof Expr.Literal;
        Days days = (constantFirst ? compare.left() : compare.right()) instanceof Expr.Literal constant
                ? days(constantFirst ? compare.right() : compare.left(), constant, context, clock)
                : null;
        if (days == null || !Dates.isInRange(days.reached()) || !Dates.isInRange(days.passed())) {
            return condition;
        }
        return switch (compare.operator()) {
            case EQUAL -> Junctions.and(List.of(days.from(days.reached()), days.before(days.passed())));
            case NOT_EQUAL -> Junctions.or(List.of(days.before(days.reached()), days.from(days.passed())));
            case LESS -> constantFirst ? days.from(days.passed()) : days.before(days.reached());
            case LESS_OR_EQUAL -> constantFirst ? days.from(days.reached()) : days.before(days.passed());
            case NOT_DISTINCT -> condition;
        };
    }

    private static @Nullable Days days(Expr side, Expr.Literal constant, QueryContext context, WallClock clock) {
        // The start of a day loses nothing as a DATE.
        Expr function = side instanceof Expr.Cast cast && isLocal(cast.type()) ? cast.operand() : side;
        if (!(function instanceof Expr.Call call)
                || call.children().size() != 2
                || !(call.children().get(0) instanceof Expr.Literal field
                        && field.value() instanceof Value.OfBytes name)
                || !(call.children().get(1) instanceof Expr.Column column && isLocal(column.type()))
                || !(constant.value() instanceof Value.OfLong value)) {
            return null;
        }
        DateUnit unit = DateUnit.named(name.text());
        if (call.function().equals("extract")
                && unit == DateUnit.YEAR
                && constant.type().scale() == 0) {
            return year(column, value.value());
        } else if (!call.function().equals("date_trunc")
                || unit == null
                || unit.length().micros() != 0
                || (!isLocal(call.type()) && !clock.isFixed())) {
            return null;
        }
        long local = switch (constant.type().kind()) {
            case DATE -> value.value() * Dates.MICROS_PER_DAY;
            case TIMESTAMPTZ -> clock.toLocal(value.value());
            default -> value.value();
        };
        Expr truncated = Expressions.call("date_trunc", field, new Expr.Literal(Value.of(local), DataType.TIMESTAMP));
        if (!(Simplifier.fold(truncated, context) instanceof Expr.Literal folded
                && folded.value() instanceof Value.OfLong start)) {
            return null;
        }
        long first = Dates.dayOf(start.value());
        long next =
                LocalDate.ofEpochDay(first).plusMonths(unit.length().months()).toEpochDay()
                        + unit.length().days();
        return new Days(column, start.value() == local ? first : next, next);
    }

    private static @Nullable Days year(Expr column, long year) {
        if (year < 1 || year > 9999) {
            return null;
        }
        LocalDate first = LocalDate.of((int) year, 1, 1);
        return new Days(column, first.toEpochDay(), first.plusYears(1).toEpochDay());
    }

    private static boolean isLocal(DataType type) {
        return type.equals(DataType.DATE) || type.equals(DataType.TIMESTAMP);
    }
}

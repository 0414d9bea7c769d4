package dev.quern.expression;

import dev.quern.plan.Expr;
import dev.quern.plan.QueryContext;
import dev.quern.type.ColumnBounds;
import dev.quern.type.DataType;
import dev.quern.type.DateUnit;
import dev.quern.type.Dates;
import dev.quern.type.Interval;
import dev.quern.type.Names;
import dev.quern.type.Value;
import dev.quern.type.WallClock;
import dev.quern.type.ZoneNames;
import dev.quern.vector.Batch;
import dev.quern.vector.LongVector;
import dev.quern.vector.Vector;
import java.time.Instant;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The order of functions of dates and times. Clock changes and the ends of months disturb it, but only among values
 * that are close, so there the ends are moved outwards by more than the disturbance.
 */
final class CalendarMonotony implements Monotony {
    /** More than twice the most by which the offsets of one zone have differed. */
    private static final long ZONE_SLACK = 3 * Dates.MICROS_PER_DAY;

    /** A month later, the 28th to the 31st can all be the same day. */
    private static final long MONTH_SLACK = 4 * Dates.MICROS_PER_DAY;

    private final Expr call;
    private final QueryContext context;
    private final List<ZoneRules> zones = new ArrayList<>();
    private long slack;

    /** For a field that starts again in each year, month or other unit: the start of that unit. */
    private @Nullable Evaluator cycle;

    private CalendarMonotony(Expr call, QueryContext context) {
        this.call = call;
        this.context = context;
        if (call.type().equals(DataType.TIMESTAMPTZ)
                || call.children().stream().anyMatch(argument -> argument.type().equals(DataType.TIMESTAMPTZ))) {
            zones.add(WallClock.of(context.timeZone()).zone().getRules());
        }
    }

    static Monotony of(String name, Expr call, QueryContext context) {
        if (call.type().equals(DataType.INTERVAL)
                || call.children().stream()
                        .anyMatch(argument -> !(argument instanceof Expr.Literal) && !isOrdered(argument.type()))) {
            return NONE;
        }
        CalendarMonotony monotony = new CalendarMonotony(call, context);
        return monotony.recognizes(name, call.children()) ? monotony : NONE;
    }

    private static boolean isOrdered(DataType type) {
        return type.hasDate() || type.equals(DataType.TIME) || type.isInteger();
    }

    private boolean recognizes(String name, List<Expr> arguments) {
        DataType first =
                arguments.isEmpty() ? DataType.UNKNOWN : arguments.get(0).type();
        return switch (name) {
            case "cast", "date" ->
                first.hasDate()
                        && (call.type().hasDate()
                                || (call.type().equals(DataType.VARCHAR) && !first.equals(DataType.TIMESTAMPTZ)));
            case "+", "-" -> !call.type().equals(DataType.TIME) && shifts(arguments);
            case "date_trunc" -> arguments.size() == 2 || addZone(arguments.get(2));
            case "timezone" ->
                !arguments.get(1).type().equals(DataType.DATE)
                        && (first.equals(DataType.INTERVAL) || addZone(arguments.get(0)));
            case "extract", "date_part" ->
                reads(Names.fold(text(arguments.get(0))), arguments.get(1).type());
            case "to_char" -> first.hasDate() && text(arguments.get(1)).matches("YYYY([-/]?MM([-/]?DD)?)?");
            default -> false;
        };
    }

    private boolean shifts(List<Expr> arguments) {
        for (Expr argument : arguments) {
            if (argument instanceof Expr.Literal literal && literal.value() instanceof Value.OfInt128 packed) {
                Interval interval = Interval.unpack(packed.high(), packed.low());
                boolean onWallClock = interval.months() != 0 || interval.days() != 0;
                slack = (interval.months() != 0 ? MONTH_SLACK : 0)
                        + (onWallClock && !zones.stream().allMatch(ZoneRules::isFixedOffset) ? ZONE_SLACK : 0);
            }
        }
        zones.clear();
        return true;
    }

    private boolean addZone(Expr name) {
        return ZoneNames.abbreviationOrZone(text(name))
                .map(zone -> zones.add(zone.getRules()))
                .orElse(false);
    }

    private boolean reads(String spelled, DataType source) {
        DateUnit unit = DateUnit.named(spelled);
        String field = unit == null ? spelled : Names.fold(unit.name());
        if (source.equals(DataType.TIME)) {
            return field.equals("hour") || field.equals("epoch");
        }
        String enclosing = switch (field) {
            case "quarter", "month", "doy" -> "year";
            case "day" -> "month";
            case "isodow" -> "week";
            case "hour" -> "day";
            case "minute" -> "hour";
            default -> null;
        };
        if (enclosing != null) {
            Expr start = Expressions.call("date_trunc", Expressions.quoted(enclosing), new Expr.Column(0, source));
            cycle = Evaluator.of(start, context);
        }
        return enclosing != null
                || Set.of("year", "isoyear", "decade", "century", "millennium", "epoch", "julian")
                        .contains(field);
    }

    private static String text(Expr argument) {
        return argument instanceof Expr.Literal literal && literal.value() instanceof Value.OfBytes bytes
                ? bytes.text()
                : "";
    }

    @Override
    public @Nullable List<ColumnBounds> ends(List<ColumnBounds> bounds) {
        if (!Monotony.areKnown(bounds)) {
            return null;
        }
        List<ColumnBounds> ends = new ArrayList<>(bounds);
        for (int i = 0; i < ends.size(); i++) {
            DataType type = call.children().get(i).type();
            if (type.hasDate()) {
                long low = ((Value.OfLong) bounds.get(i).lower()).value();
                long high = ((Value.OfLong) bounds.get(i).upper()).value();
                if (!isInRange(low, type) || !isInRange(high, type)) {
                    return null;
                } else if (!type.equals(DataType.DATE)) {
                    low -= slackAt(low, type);
                    high += slackAt(high, type);
                }
                if (!isInOneCycle(low, high)) {
                    return null;
                }
                ends.set(i, new ColumnBounds(Value.of(low), Value.of(high), false, true));
            }
        }
        return ends;
    }

    /** The first and last days are left out, where a zone or the slack could lead past the calendar. */
    private static boolean isInRange(long value, DataType type) {
        long day = type.equals(DataType.DATE) ? value : Dates.dayOf(value);
        return day > Dates.FIRST_DAY + 10 && day < Dates.LAST_DAY - 10;
    }

    private boolean isInOneCycle(long low, long high) {
        if (cycle == null) {
            return true;
        }
        Vector starts = cycle.evaluate(Batch.of(2, new LongVector(new long[] {low, high}, null, 2)));
        return starts.value(0).equals(starts.value(1));
    }

    private long slackAt(long end, DataType type) {
        // A time on the wall clock is up to a day from its instant.
        long doubt = type.equals(DataType.TIMESTAMP) ? Dates.MICROS_PER_DAY : 0;
        long total = slack;
        for (ZoneRules zone : zones) {
            ZoneOffsetTransition change =
                    zone.nextTransition(Instant.ofEpochSecond((end - ZONE_SLACK) / Dates.MICROS_PER_SECOND));
            for (;
                    change != null && micros(change) <= end + ZONE_SLACK;
                    change = zone.nextTransition(change.getInstant())) {
                // The hour is for a change that is no whole number of the units that a value is truncated to.
                long disturbed =
                        Math.abs(change.getDuration().toSeconds()) * Dates.MICROS_PER_SECOND + Dates.MICROS_PER_HOUR;
                total += Math.abs(micros(change) - end) <= disturbed + doubt ? disturbed : 0;
            }
        }
        return total;
    }

    private static long micros(ZoneOffsetTransition change) {
        return change.toEpochSecond() * Dates.MICROS_PER_SECOND;
    }
}

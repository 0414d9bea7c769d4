package dev.quern.function;

import dev.quern.type.DateUnit;
import dev.quern.type.Dates;
import dev.quern.type.ErrorCode;
import dev.quern.type.Interval;
import dev.quern.type.Names;
import dev.quern.type.QuernException;
import dev.quern.vector.FlatVector;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;

/** Finds the start of one unit of time on one clock. One thread only. */
final class Truncation {
    private final long micros;
    private final ZoneClock clock;
    private final DayMemo starts;

    Truncation(String unitName, ZoneClock clock) {
        Interval unit = unit(unitName).length();
        this.micros = unit.micros();
        this.clock = clock;
        starts = new DayMemo(day -> clock.toInstant(firstDay(day, unit) * Dates.MICROS_PER_DAY));
    }

    static DateUnit unit(String name) {
        DateUnit unit = DateUnit.named(name);
        if (unit == null) {
            List<String> known = Stream.of(DateUnit.values())
                    .map(each -> Names.fold(each.name()))
                    .toList();
            throw new QuernException(
                    ErrorCode.INVALID_PARAMETER,
                    "date_trunc has no unit \"" + name + "\"." + Names.suggestion(name, known));
        }
        return unit;
    }

    long ofDate(long day) {
        return starts.of(day);
    }

    /** Any long is a timestamp that the calendar can read, so the leftovers under NULLs do no harm. */
    FlatVector ofAll(Invocation in) {
        long[] values = in.longs(1);
        long[] out = in.scratch().longs(in.rows());
        int rows = in.rows();
        for (int row = 0; row < rows; row++) {
            out[row] = ofTimestamp(values[row]);
        }
        return in.narrowResult(out);
    }

    long ofTimestamp(long value) {
        long local = clock.toLocal(value);
        // The offset stays, so that an hour that the clock repeats is not merged with the first.
        return micros == 0 ? starts.of(Dates.dayOf(local)) : value - excess(local);
    }

    /** Division by a constant is several times as fast. */
    private long excess(long local) {
        if (micros == Dates.MICROS_PER_HOUR) {
            return Math.floorMod(local, Dates.MICROS_PER_HOUR);
        }
        return micros == Dates.MICROS_PER_MINUTE
                ? Math.floorMod(local, Dates.MICROS_PER_MINUTE)
                : Math.floorMod(local, micros);
    }

    static DateUnit intervalUnit(String name) {
        DateUnit unit = unit(name);
        if (unit == DateUnit.WEEK) {
            throw new QuernException(
                    ErrorCode.INVALID_PARAMETER,
                    "an interval cannot be truncated to weeks, because months do not hold whole weeks");
        }
        return unit;
    }

    static Interval ofInterval(Interval value, Interval unit) {
        if (unit.months() != 0) {
            return new Interval(value.months() - value.months() % unit.months(), 0, 0);
        }
        return new Interval(
                value.months(), value.days(), unit.micros() == 0 ? 0 : value.micros() - value.micros() % unit.micros());
    }

    private static long firstDay(long day, Interval unit) {
        if (unit.months() == 0) {
            // Weeks start on Monday, three days before the Thursday that is day zero.
            return day - Math.floorMod(day + 3, Math.max(1, unit.days()));
        }
        LocalDate date = LocalDate.ofEpochDay(day);
        int month = date.getYear() * 12 + date.getMonthValue() - 1;
        // Centuries and millennia start with a year that ends in 1.
        int first = month - Math.floorMod(month - (unit.months() >= 1200 ? 12 : 0), unit.months());
        return LocalDate.of(Math.floorDiv(first, 12), Math.floorMod(first, 12) + 1, 1)
                .toEpochDay();
    }
}

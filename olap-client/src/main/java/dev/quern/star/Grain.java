package dev.quern.star;

import dev.quern.type.Names;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.IsoFields;
import java.util.Arrays;
import java.util.Optional;

/** How a grouping such as {@code month(sold)} divides time. Weeks start on Monday. */
public enum Grain {
    YEAR,
    QUARTER,
    MONTH,
    WEEK,
    DAY,
    HOUR,
    MONTH_OF_YEAR,
    DAY_OF_WEEK;

    /** As a grouping writes it. */
    public String function() {
        return Names.fold(name());
    }

    /** The grouping of a date or timestamp by this grain. */
    public String of(String argument) {
        return function() + "(" + argument + ")";
    }

    public String noun() {
        return Names.fold(name()).replace('_', ' ');
    }

    /** Whether it is a run of whole days. Only these have a {@link #startOf} and a {@link #plus}. */
    public boolean isOfDays() {
        return compareTo(DAY) <= 0;
    }

    public LocalDate startOf(LocalDate day) {
        return switch (this) {
            case YEAR -> day.withDayOfYear(1);
            case QUARTER -> day.with(IsoFields.DAY_OF_QUARTER, 1);
            case MONTH -> day.withDayOfMonth(1);
            case WEEK -> day.with(DayOfWeek.MONDAY);
            case DAY -> day;
            default -> throw new IllegalStateException(this + " is no run of days");
        };
    }

    public LocalDate plus(LocalDate day, int count) {
        return switch (this) {
            case YEAR -> day.plusYears(count);
            case QUARTER -> day.plusMonths(3L * count);
            case MONTH -> day.plusMonths(count);
            case WEEK -> day.plusWeeks(count);
            case DAY -> day.plusDays(count);
            default -> throw new IllegalStateException(this + " is no run of days");
        };
    }

    static Optional<Grain> named(String function) {
        return Arrays.stream(values())
                .filter(grain -> Names.same(grain.name(), function))
                .findFirst();
    }
}

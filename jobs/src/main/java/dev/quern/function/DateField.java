package dev.quern.function;

import dev.quern.type.DataType;
import dev.quern.type.DataType.Kind;
import dev.quern.type.DateUnit;
import dev.quern.type.Dates;
import dev.quern.type.ErrorCode;
import dev.quern.type.Interval;
import dev.quern.type.Names;
import dev.quern.type.QuernException;
import java.time.LocalDate;
import java.time.temporal.IsoFields;
import java.util.ArrayList;
import java.util.List;

/** What {@code extract} can take from a date, time, timestamp or interval. */
enum DateField {
    // The fields of a time of day, from here to HOUR.
    MICROSECOND,
    MILLISECOND,
    SECOND,
    MINUTE,
    HOUR,
    // Those that an interval has too, from here to MILLENNIUM.
    DAY,
    MONTH,
    QUARTER,
    YEAR,
    DECADE,
    CENTURY,
    MILLENNIUM,
    WEEK,
    ISOYEAR,
    DOW,
    ISODOW,
    DOY,
    JULIAN,
    EPOCH,
    // Those of the offset from UTC.
    TIMEZONE,
    TIMEZONE_HOUR,
    TIMEZONE_MINUTE;

    /** The Julian day number of 1970-01-01. */
    static final long JULIAN_EPOCH = 2_440_588;

    static final int JULIAN_SCALE = 11;

    /** The field of that name, if the type has it. */
    static DateField of(String name, DataType source) {
        DateUnit unit = DateUnit.named(name);
        List<String> known = new ArrayList<>();
        for (DateField field : values()) {
            if (field.isPartOf(source.kind())) {
                if (Names.same(field.name(), unit == null ? name : unit.name())) {
                    return field;
                }
                known.add(Names.fold(field.name()));
            }
        }
        throw new QuernException(
                ErrorCode.INVALID_PARAMETER,
                source + " has no field \"" + name + "\", only " + String.join(", ", known));
    }

    private boolean isPartOf(Kind kind) {
        return switch (kind) {
            case DATE -> !isOfTime() && !isOfZone();
            case TIMESTAMP -> !isOfZone();
            case TIME -> isOfTime() || this == EPOCH;
            case INTERVAL -> compareTo(MILLENNIUM) <= 0 || this == EPOCH;
            default -> true;
        };
    }

    boolean isOfZone() {
        return compareTo(TIMEZONE) >= 0;
    }

    boolean isOfTime() {
        return compareTo(HOUR) <= 0;
    }

    /** The type of the unscaled values that the methods below return. */
    DataType type(DataType source) {
        return switch (this) {
            case EPOCH -> DataType.decimal(DataType.MAX_SHORT_PRECISION, source.kind() == Kind.DATE ? 0 : 6);
            case JULIAN ->
                DataType.decimal(DataType.MAX_SHORT_PRECISION, source.kind() == Kind.DATE ? 0 : JULIAN_SCALE);
            case SECOND -> DataType.decimal(8, 6);
            case MILLISECOND -> DataType.decimal(8, 3);
            default -> DataType.decimal(10, 0);
        };
    }

    long ofTime(long micros) {
        return switch (this) {
            case HOUR -> micros / Dates.MICROS_PER_HOUR;
            case MINUTE -> micros / Dates.MICROS_PER_MINUTE % 60;
            case EPOCH -> micros;
            default -> micros % Dates.MICROS_PER_MINUTE;
        };
    }

    long ofOffset(long micros) {
        return switch (this) {
            case TIMEZONE_HOUR -> HOUR.ofTime(micros);
            case TIMEZONE_MINUTE -> MINUTE.ofTime(micros);
            default -> micros / Dates.MICROS_PER_SECOND;
        };
    }

    long ofDay(long day) {
        LocalDate date = LocalDate.ofEpochDay(day);
        return switch (this) {
            case DAY -> date.getDayOfMonth();
            case MONTH -> date.getMonthValue();
            case QUARTER -> (date.getMonthValue() + 2) / 3;
            case YEAR -> date.getYear();
            case DECADE -> date.getYear() / 10;
            case CENTURY -> (date.getYear() + 99) / 100;
            case MILLENNIUM -> (date.getYear() + 999) / 1000;
            case WEEK -> date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
            case ISOYEAR -> date.get(IsoFields.WEEK_BASED_YEAR);
            case DOW -> date.getDayOfWeek().getValue() % 7;
            case ISODOW -> date.getDayOfWeek().getValue();
            case DOY -> date.getDayOfYear();
            case JULIAN -> day + JULIAN_EPOCH;
            default -> day * 86_400;
        };
    }

    long ofInterval(Interval interval) {
        int years = interval.months() / 12;
        return switch (this) {
            case DAY -> interval.days();
            case MONTH -> interval.months() % 12;
            case QUARTER -> interval.months() % 12 / 3 + 1;
            case YEAR -> years;
            case DECADE -> years / 10;
            case CENTURY -> years / 100;
            case MILLENNIUM -> years / 1000;
            // A whole year counts 365.25 days, which is 126 hours more than its twelve months do.
            case EPOCH -> Math.addExact(interval.high(), Math.multiplyExact(years * 126L, Dates.MICROS_PER_HOUR));
            default -> ofTime(interval.micros());
        };
    }
}

package dev.quern.function;

import static dev.quern.function.Definition.define;

import dev.quern.type.DataType;
import dev.quern.type.Dates;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.List;

/** Builds dates and times from their parts, moves them between zones, and measures the time between them. */
final class CalendarFunctions {
    private static final String TO_LOCAL = "AT TIME ZONE: what the clock of that zone shows at the instant.";
    private static final String TO_INSTANT = "AT TIME ZONE: the instant when the clock of that zone shows the time.";
    private static final String SIX_PARTS = "BIGINT, BIGINT, BIGINT, BIGINT, BIGINT, DOUBLE";
    private static final String FROM_PARTS = "From a year, month, day, hour, minute and seconds";

    static final List<ScalarFunction> FUNCTIONS = List.of(
            zoned(
                    "timezone(VARCHAR, TIMESTAMPTZ): TIMESTAMP",
                    TO_LOCAL,
                    (in, row, zone) -> zone.toLocal(in.longAt(1, row))),
            zoned(
                    "timezone(VARCHAR, TIMESTAMP): TIMESTAMPTZ",
                    TO_INSTANT,
                    (in, row, zone) -> zone.toInstant(in.longAt(1, row))),
            zoned(
                    "timezone(VARCHAR, DATE): TIMESTAMP",
                    "AT TIME ZONE: what the clock of that zone shows at the session's midnight.",
                    (in, row, zone) -> zone.toLocal(in.clock().toInstant(Casts.midnight(in.longAt(1, row))))),
            define("timezone(INTERVAL, TIMESTAMPTZ): TIMESTAMP", TO_LOCAL)
                    .longs((in, row) -> Dates.checkTimestamp(Math.addExact(in.longAt(1, row), offset(in, row)))),
            define("timezone(INTERVAL, TIMESTAMP): TIMESTAMPTZ", TO_INSTANT)
                    .longs((in, row) -> Dates.checkTimestamp(Math.subtractExact(in.longAt(1, row), offset(in, row)))),
            define("date(TIMESTAMP): DATE", "Its day.").neverFails().prepared(Casts::kernel),
            define("date(TIMESTAMPTZ): DATE", "Its day.").neverFails().prepared(Casts::kernel),
            define("date(VARCHAR): DATE", "The text cast to DATE.").prepared(Casts::kernel),
            define("make_date(BIGINT, BIGINT, BIGINT): DATE", "From a year, month and day.")
                    .longs(CalendarFunctions::day),
            define("make_time(BIGINT, BIGINT, DOUBLE): TIME", "From an hour, minute and seconds.")
                    .longs((in, row) -> time(in, 0, row)),
            define("make_timestamp(" + SIX_PARTS + "): TIMESTAMP", FROM_PARTS + ".")
                    .longs(CalendarFunctions::timestamp),
            define("make_timestamptz(" + SIX_PARTS + "): TIMESTAMPTZ", FROM_PARTS + " on the session's clock.")
                    .longs((in, row) -> in.clock().toInstant(timestamp(in, row))),
            define(
                            "make_timestamptz(" + SIX_PARTS + ", VARCHAR): TIMESTAMPTZ",
                            FROM_PARTS + " on the clock of that zone.")
                    .prepared(call -> {
                        Compiled<ZoneClock> zones = Compiled.of(call, 6, CalendarFunctions::isoOffsetOrZone);
                        return batch -> batch.eachRow()
                                .longs((in, row) -> zones.at(in, row).toInstant(timestamp(in, row)));
                    }),
            define(
                            "make_interval(BIGINT, " + SIX_PARTS + "): INTERVAL",
                            "From years, months, weeks, days, hours, mins and secs. Each may be left out or named, as in days => 10.")
                    .intervals(Intervals::make),
            define("justify_days(INTERVAL): INTERVAL", "With each 30 days as a month.")
                    .intervals((in, row) -> Intervals.justifyDays(in.intervalAt(0, row))),
            define("justify_hours(INTERVAL): INTERVAL", "With each 24 hours as a day.")
                    .intervals((in, row) -> Intervals.justifyHours(in.intervalAt(0, row))),
            define(
                            "justify_interval(INTERVAL): INTERVAL",
                            "With each 24 hours as a day, each 30 days as a month, and one sign.")
                    .intervals((in, row) -> Intervals.justify(in.intervalAt(0, row))),
            age("TIMESTAMP"),
            age("TIMESTAMPTZ"),
            ageToday("TIMESTAMP"),
            ageToday("TIMESTAMPTZ"),
            bin("TIMESTAMP"),
            bin("TIMESTAMPTZ"),
            finite("TIMESTAMP"),
            finite("TIMESTAMPTZ"),
            finite("INTERVAL"),
            Overlap.of("TIMESTAMPTZ", "TIMESTAMPTZ", "TIMESTAMPTZ"),
            Overlap.of("TIMESTAMPTZ", "INTERVAL", "INTERVAL"),
            Overlap.of("TIMESTAMPTZ", "TIMESTAMPTZ", "INTERVAL"),
            Overlap.of("TIMESTAMPTZ", "INTERVAL", "TIMESTAMPTZ"),
            Overlap.of("TIMESTAMP", "TIMESTAMP", "TIMESTAMP"),
            Overlap.of("TIMESTAMP", "INTERVAL", "INTERVAL"),
            Overlap.of("TIMESTAMP", "TIMESTAMP", "INTERVAL"),
            Overlap.of("TIMESTAMP", "INTERVAL", "TIMESTAMP"),
            Overlap.of("TIME", "TIME", "TIME"));

    private interface InZone {
        long apply(Invocation in, int row, ZoneClock zone);
    }

    private CalendarFunctions() {}

    private static ScalarFunction zoned(String signature, String description, InZone function) {
        return define(signature, description).compiles(0, ZoneClock::named).prepared(call -> {
            Compiled<ZoneClock> zones = Compiled.of(call, 0, ZoneClock::named);
            return batch -> batch.eachRow().longs((in, row) -> function.apply(in, row, zones.at(in, row)));
        });
    }

    /** Only in make_timestamptz does PostgreSQL count a bare offset eastwards. */
    private static ZoneClock isoOffsetOrZone(String name) {
        boolean signed = name.matches("[+-]\\d\\d?(:[0-5]\\d)?");
        return ZoneClock.named(signed ? (name.startsWith("+") ? "-" : "+") + name.substring(1) : name);
    }

    private static long offset(Invocation in, int row) {
        if (in.longAt(0, row) != 0) {
            throw in.undefined(row, "the offset of a time zone cannot have months or days");
        }
        return in.highAt(0, row) / Dates.MICROS_PER_SECOND * Dates.MICROS_PER_SECOND;
    }

    private static long day(Invocation in, int row) {
        long year = in.longAt(0, row);
        long month = in.longAt(1, row);
        long day = in.longAt(2, row);
        if (year < 1 || year > 9999) {
            throw Dates.outOfRange();
        } else if (month < 1
                || month > 12
                || day < 1
                || day > Month.of((int) month).length(Year.isLeap(year))) {
            throw in.undefined(row, "there is no such day");
        }
        return LocalDate.of((int) year, (int) month, (int) day).toEpochDay();
    }

    private static long time(Invocation in, int first, int row) {
        long hour = in.longAt(first, row);
        long minute = in.longAt(first + 1, row);
        double seconds = in.doubleAt(first + 2, row);
        long micros = hour * Dates.MICROS_PER_HOUR + minute * Dates.MICROS_PER_MINUTE + (long) Math.rint(seconds * 1e6);
        if (hour < 0
                || hour > 24
                || minute < 0
                || minute > 59
                || !(seconds >= 0 && seconds <= 60)
                || micros > Dates.MICROS_PER_DAY) {
            throw in.undefined(row, "there is no such time of day");
        }
        return micros;
    }

    private static long timestamp(Invocation in, int row) {
        return Dates.checkTimestamp(Casts.midnight(day(in, row)) + time(in, 3, row));
    }

    private static ScalarFunction age(String type) {
        return define(
                        "age(%s, %s): INTERVAL".formatted(type, type),
                        "The first less the second, in years, months, days and time.")
                .neverFails()
                .intervals((in, row) -> Intervals.age(local(in, 0, row), local(in, 1, row)));
    }

    private static ScalarFunction ageToday(String type) {
        return define("age(%s): INTERVAL".formatted(type), "Its age at the start of today.")
                .neverFails()
                .intervals((in, row) ->
                        Intervals.age(Casts.midnight(Dates.dayOf(DateFunctions.localNow(in))), local(in, 0, row)));
    }

    private static long local(Invocation in, int argument, int row) {
        long value = in.longAt(argument, row);
        return in.type(argument).equals(DataType.TIMESTAMPTZ) ? in.clock().toLocal(value) : value;
    }

    private static ScalarFunction bin(String type) {
        return define(
                        "date_bin(INTERVAL, %s, %s): %s".formatted(type, type, type),
                        "The start of its bin, where bins have that length and one starts at the third argument.")
                .longs((in, row) -> {
                    long stride = in.highAt(0, row);
                    if (stride <= 0 || in.longAt(0, row) >> Integer.SIZE != 0) {
                        throw in.undefined(row, "the length of a bin must be positive, and have no months or years");
                    }
                    long value = in.longAt(1, row);
                    return Dates.checkTimestamp(
                            Math.subtractExact(value, Math.floorMod(value - in.longAt(2, row), stride)));
                });
    }

    private static ScalarFunction finite(String type) {
        return define("isfinite(" + type + "): BOOLEAN", "True, since Quern has no infinite dates.")
                .neverFails()
                .longs((in, row) -> 1);
    }
}

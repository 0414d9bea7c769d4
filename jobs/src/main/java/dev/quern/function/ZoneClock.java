package dev.quern.function;

import dev.quern.type.DataType;
import dev.quern.type.Dates;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import dev.quern.type.WallClock;
import dev.quern.type.ZoneNames;
import java.time.ZoneId;

/** A {@link WallClock} that looks up the zone's rules once for each day without a clock change. One thread only. */
final class ZoneClock {
    private static final long CHANGING = Long.MIN_VALUE;

    private final WallClock clock;
    private final boolean fixed;
    private final long fixedOffset;
    private final DayMemo offsets;

    ZoneClock(WallClock clock) {
        this.clock = clock;
        fixed = clock.isFixed();
        fixedOffset = clock.offsetAt(0);
        offsets = new DayMemo(day -> steadyOffset(clock, day));
    }

    /** The clock on which the values of a type are read: the session's for a TIMESTAMPTZ, and else one that changes nothing. */
    static ZoneClock of(Invocation call, DataType type) {
        return new ZoneClock(type.equals(DataType.TIMESTAMPTZ) ? call.clock() : WallClock.of("UTC"));
    }

    static ZoneClock named(String name) {
        ZoneId zone = ZoneNames.abbreviationOrZone(name)
                .orElseThrow(() -> new QuernException(
                        ErrorCode.INVALID_PARAMETER,
                        "there is no time zone \"%s\"; use a name such as 'UTC' or 'Europe/Oslo'".formatted(name)));
        return new ZoneClock(new WallClock(zone));
    }

    /** The days on either side count too, so that the answer holds for the day on the wall clock as well as in UTC. */
    private static long steadyOffset(WallClock clock, long day) {
        long offset = clock.offsetAt((day - 1) * Dates.MICROS_PER_DAY);
        return offset == clock.offsetAt((day + 2) * Dates.MICROS_PER_DAY) ? offset : CHANGING;
    }

    long offsetAt(long instant) {
        if (fixed) {
            return fixedOffset;
        }
        long offset = offsets.of(Dates.dayOf(instant));
        return offset == CHANGING ? clock.offsetAt(instant) : offset;
    }

    long toLocal(long instant) {
        return instant + offsetAt(instant);
    }

    long toInstant(long local) {
        long offset = fixed ? fixedOffset : offsets.of(Dates.dayOf(local));
        return offset == CHANGING ? clock.toInstant(local) : local - offset;
    }
}

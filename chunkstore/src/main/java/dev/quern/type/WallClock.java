package dev.quern.type;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;

/** Converts between instants and a time zone's wall clock, both in microseconds since 1970. */
public final class WallClock {
    private final ZoneId zone;
    private final ZoneRules rules;
    private final boolean fixed;
    private final long fixedOffset;

    public WallClock(ZoneId zone) {
        this.zone = zone;
        rules = zone.getRules();
        fixed = rules.isFixedOffset();
        fixedOffset = micros(rules.getOffset(Instant.EPOCH));
    }

    /** The clock of a zone id. UTC, the default, needs no time zone database to be loaded. */
    public static WallClock of(String zone) {
        return new WallClock(zone.equals("UTC") ? ZoneOffset.UTC : ZoneId.of(zone));
    }

    public ZoneId zone() {
        return zone;
    }

    public boolean isFixed() {
        return fixed;
    }

    /** How far the clock is ahead of UTC at an instant. */
    public long offsetAt(long instant) {
        return fixed ? fixedOffset : micros(rules.getOffset(Instant.ofEpochSecond(seconds(instant))));
    }

    public long toLocal(long instant) {
        return instant + offsetAt(instant);
    }

    /** As in PostgreSQL, a skipped time takes the offset from before the change, and a repeated one that from after. */
    public long toInstant(long local) {
        if (fixed) {
            return local - fixedOffset;
        }
        LocalDateTime time = LocalDateTime.ofEpochSecond(seconds(local), 0, ZoneOffset.UTC);
        ZoneOffsetTransition change = rules.getTransition(time);
        if (change == null) {
            return local - micros(rules.getOffset(time));
        }
        return local - micros(change.isGap() ? change.getOffsetBefore() : change.getOffsetAfter());
    }

    private static long seconds(long micros) {
        return Math.floorDiv(micros, Dates.MICROS_PER_SECOND);
    }

    private static long micros(ZoneOffset offset) {
        return offset.getTotalSeconds() * Dates.MICROS_PER_SECOND;
    }
}

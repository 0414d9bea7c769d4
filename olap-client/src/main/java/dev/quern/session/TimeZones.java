package dev.quern.session;

import dev.quern.type.ZoneNames;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.regex.Pattern;

/** The values of the setting {@code timezone}, as PostgreSQL reads them. */
final class TimeZones {
    /** Hours east of Greenwich. */
    private static final Pattern HOURS = Pattern.compile("[+-]?\\d{1,2}(\\.\\d{1,4})?");

    private TimeZones() {}

    static Syntax<ZoneId> syntax() {
        return new Syntax<>(
                "a zone name such as 'UTC' or 'Europe/Oslo', or hours east of Greenwich such as -7",
                TimeZones::parse,
                TimeZones::print);
    }

    private static Optional<ZoneId> parse(String text) {
        return HOURS.matcher(text).matches()
                ? ZoneNames.offset((int) Math.round(Double.parseDouble(text) * 60))
                : ZoneNames.zone(text);
    }

    /** A fixed offset is shown in the POSIX form, named by its usual one. */
    private static String print(ZoneId zone) {
        if (zone instanceof ZoneOffset offset) {
            int seconds = offset.getTotalSeconds();
            return seconds == 0 ? "UTC" : "<" + offset + ">" + ZoneOffset.ofTotalSeconds(-seconds);
        }
        return zone.getId();
    }
}

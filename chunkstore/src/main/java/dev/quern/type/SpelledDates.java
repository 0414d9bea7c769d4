package dev.quern.type;

import java.time.Month;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Respells "epoch", and dates and times with a month's name, AM or PM, or a zone's abbreviation. None needs a guess. */
final class SpelledDates {
    private static final Pattern MONTH_FIRST =
            Pattern.compile("(?<month>[A-Za-z]{3,9})[ -]++(?<day>\\d{1,2})[, -]++(?<year>\\d{4})\\b,?");
    private static final Pattern DAY_FIRST =
            Pattern.compile("(?<day>\\d{1,2})[ -]++(?<month>[A-Za-z]{3,9})[, -]++(?<year>\\d{4})\\b,?");
    private static final Pattern HALF_DAY =
            Pattern.compile("(?<![\\d:+-])(\\d{1,2})(:\\d\\d(?::\\d\\d(?:\\.\\d++)?)?) *+([AaPp])[Mm]\\b");
    private static final Pattern ZONE = Pattern.compile("(?<=\\d) ++([A-Za-z]{2,4})\\z");

    private SpelledDates() {}

    /** The text in the form that {@link DateTimeReader} reads. What is not recognised stays, and will be refused there. */
    static String toIso(String text) {
        if (Names.same(text.strip(), "epoch")) {
            return "1970-01-01 00:00:00+00";
        }
        String dated = numberMonth(DAY_FIRST, numberMonth(MONTH_FIRST, text.strip()));
        String timed = HALF_DAY.matcher(dated).replaceFirst(time -> {
            int hour = Integer.parseInt(time.group(1));
            return hour > 12 ? "$0" : (hour % 12 + (Names.same(time.group(3), "p") ? 12 : 0)) + "$2";
        });
        return ZONE.matcher(timed)
                .replaceFirst(name -> ZoneNames.abbreviationOrZone(name.group(1))
                        .filter(ZoneOffset.class::isInstance)
                        .map(offset -> " " + offset.getId())
                        .orElse("$0"));
    }

    private static String numberMonth(Pattern form, String text) {
        Matcher date = form.matcher(text);
        if (date.lookingAt()) {
            String name = date.group("month");
            for (Month month : Month.values()) {
                if (Names.same(name, month.name())
                        || Names.same(name, month.name().substring(0, 3))
                        || (month == Month.SEPTEMBER && Names.same(name, "sept"))) {
                    return date.group("year") + "-" + month.getValue() + "-" + date.group("day")
                            + text.substring(date.end());
                }
            }
        }
        return text;
    }
}

package dev.quern.type;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The names of time zones, as PostgreSQL reads them. */
public final class ZoneNames {
    /** A POSIX zone such as {@code UTC+3}, whose offset counts westwards. */
    private static final Pattern POSIX = Pattern.compile("(?:[A-Za-z]{3,}|<[^<>]*>)?([+-]?)(\\d{1,2})(?::([0-5]\\d))?");

    /** Zones of the IANA database that Java 17 knows only as aliases. */
    private static final List<String> ALIASES = List.of("EST", "HST", "MST");

    private ZoneNames() {}

    /** A zone of the IANA database, in either case, or a POSIX zone without daylight saving time. */
    public static Optional<ZoneId> zone(String text) {
        if (Names.same(text, "UTC")) {
            return Optional.of(ZoneOffset.UTC);
        }
        return Stream.concat(ZoneId.getAvailableZoneIds().stream(), ALIASES.stream())
                .filter(id -> Names.same(id, text))
                .findFirst()
                .map(id -> ZoneId.of(id, ZoneId.SHORT_IDS))
                .or(() -> posix(text));
    }

    /** As {@link #zone}, but first tries the common abbreviations, which stand for one offset all year. */
    public static Optional<ZoneId> abbreviationOrZone(String text) {
        return switch (Names.fold(text)) {
            case "z", "zulu", "gmt", "ut", "wet" -> offset(0);
            case "cet", "met", "bst", "wat" -> offset(60);
            case "cest", "mest", "eet", "sast", "ist" -> offset(2 * 60);
            case "eest", "eat" -> offset(3 * 60);
            case "hkt", "awst" -> offset(8 * 60);
            case "jst", "kst" -> offset(9 * 60);
            case "acst" -> offset(9 * 60 + 30);
            case "aest" -> offset(10 * 60);
            case "aedt" -> offset(11 * 60);
            case "nzst" -> offset(12 * 60);
            case "nzdt" -> offset(13 * 60);
            case "adt", "brt" -> offset(-3 * 60);
            case "ast", "edt" -> offset(-4 * 60);
            case "est", "cdt" -> offset(-5 * 60);
            case "cst", "mdt" -> offset(-6 * 60);
            case "mst", "pdt" -> offset(-7 * 60);
            case "pst", "akdt" -> offset(-8 * 60);
            case "akst" -> offset(-9 * 60);
            default -> zone(text);
        };
    }

    private static Optional<ZoneId> posix(String text) {
        Matcher posix = POSIX.matcher(text);
        if (!posix.matches()) {
            return Optional.empty();
        }
        int minutes =
                Integer.parseInt(posix.group(2)) * 60 + (posix.group(3) == null ? 0 : Integer.parseInt(posix.group(3)));
        return offset(posix.group(1).equals("-") ? minutes : -minutes);
    }

    /** The zone that many minutes east of Greenwich, if that is at most 18 hours. */
    public static Optional<ZoneId> offset(int minutes) {
        return Math.abs(minutes) * 60 > ZoneOffset.MAX.getTotalSeconds()
                ? Optional.empty()
                : Optional.of(ZoneOffset.ofTotalSeconds(minutes * 60));
    }
}

package dev.quern.report;

import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import dev.quern.star.Grain;
import dev.quern.star.Level;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.Names;
import dev.quern.type.QuernException;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Conditions for the members of a grain, such as 1997-Q1. They compare the bare date with constants, so that a scan can skip by
 * them and a change takes them for {@link TimeBounds}.
 */
final class PeriodConditions {
    private static final int LAST_YEAR = 9999;
    private static final int MOST_RECENT = 1000;
    private static final Pattern QUARTER = Pattern.compile("(\\d{4})-Q([1-4])");
    private static final Pattern DAY = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
    private static final DateTimeFormatter MINUTE = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT);

    private final Level level;
    private final ZonedDateTime now;
    private final DataType type;

    /** A DATE is its own day. */
    private final Optional<Grain> grain;

    PeriodConditions(Level level, ZonedDateTime now) {
        this.level = level;
        this.now = now;
        this.type = level.value().type();
        this.grain = level.grain().or(() -> Optional.of(Grain.DAY).filter(day -> type.equals(DataType.DATE)));
    }

    /** Whether each member of the grouping is one stretch of time, which its grain has cut out. */
    boolean arePeriods() {
        return level.grain().filter(PeriodConditions::isStretch).isPresent();
    }

    private static boolean isStretch(Grain grain) {
        return grain.isOfDays() || grain == Grain.HOUR;
    }

    /** One condition for each run of neighbours. */
    List<String> among(List<String> members) {
        RangeSet<LocalDateTime> spans = TreeRangeSet.create();
        members.forEach(member -> spans.add(span(grain.orElseThrow(), member)));
        return spans.asRanges().stream()
                .map(span -> within(Optional.of(span.lowerEndpoint()), Optional.of(span.upperEndpoint())))
                .toList();
    }

    String between(Optional<String> first, Optional<String> last) {
        return within(
                first.map(end -> rangeEnd(end).lowerEndpoint()),
                last.map(end -> rangeEnd(end).upperEndpoint()));
    }

    /** A date picker gives days, whatever the grain. */
    private Range<LocalDateTime> rangeEnd(String text) {
        return span(DAY.matcher(text).matches() ? Grain.DAY : grain.orElseThrow(), text);
    }

    /** Empty unless a timestamp is compared with a day. */
    Optional<String> fromDay(String text) {
        return day(text).map(day -> within(Optional.of(day.lowerEndpoint()), Optional.empty()));
    }

    /** The same for an end, which keeps all of its day. */
    Optional<String> throughDay(String text) {
        return day(text).map(day -> within(Optional.empty(), Optional.of(day.upperEndpoint())));
    }

    private Optional<Range<LocalDateTime>> day(String text) {
        return grain.isEmpty() && type.isTimestamp() && DAY.matcher(text).matches()
                ? Optional.of(span(Grain.DAY, text))
                : Optional.empty();
    }

    String last(int count) {
        Grain unit = grain.filter(PeriodConditions::isStretch)
                .orElseThrow(() -> new QuernException(
                        ErrorCode.INVALID_PARAMETER,
                        "the last periods need a date with a grain, such as month(sold), not \"%s\"."
                                .formatted(level.name())));
        if (count < 0 || count > MOST_RECENT) {
            throw Conditions.notAMember(level, String.valueOf(count), "from 0 to %d periods".formatted(MOST_RECENT));
        }
        LocalDateTime current = unit == Grain.HOUR
                ? now.toLocalDateTime().truncatedTo(ChronoUnit.HOURS)
                : unit.startOf(now.toLocalDate()).atStartOfDay();
        return within(
                Optional.of(plus(unit, current, -count)), Optional.of(count == 0 ? plus(unit, current, 1) : current));
    }

    /** From 1 for Monday. */
    int weekday(String member) {
        return Arrays.stream(DayOfWeek.values())
                .filter(day -> Names.same(day.name(), member))
                .findFirst()
                .orElseThrow(() -> Conditions.notAMember(level, member, "a weekday such as Monday"))
                .getValue();
    }

    private static LocalDateTime plus(Grain unit, LocalDateTime start, int count) {
        return unit == Grain.HOUR
                ? start.plusHours(count)
                : unit.plus(start.toLocalDate(), count).atStartOfDay();
    }

    private Range<LocalDateTime> span(Grain unit, String member) {
        return start(unit, member)
                .filter(start -> start.getYear() >= 1 && start.getYear() <= LAST_YEAR)
                .map(start -> Range.closedOpen(start, plus(unit, start, 1)))
                .orElseThrow(() -> Conditions.notAMember(level, member, example(unit)));
    }

    private static Optional<LocalDateTime> start(Grain unit, String member) {
        Matcher quarter = QUARTER.matcher(member);
        try {
            return Optional.ofNullable(
                    switch (unit) {
                        case YEAR ->
                            LocalDate.of(Integer.parseInt(member), 1, 1).atStartOfDay();
                        case QUARTER ->
                            quarter.matches()
                                    ? LocalDate.of(
                                                    Integer.parseInt(quarter.group(1)),
                                                    3 * Integer.parseInt(quarter.group(2)) - 2,
                                                    1)
                                            .atStartOfDay()
                                    : null;
                        case MONTH -> LocalDate.parse(member + "-01").atStartOfDay();
                        case WEEK ->
                            LocalDate.parse(member + "-1", DateTimeFormatter.ISO_WEEK_DATE)
                                    .atStartOfDay();
                        case DAY -> LocalDate.parse(member).atStartOfDay();
                        default -> LocalDateTime.parse(member.replace(' ', 'T')).truncatedTo(ChronoUnit.HOURS);
                    });
        } catch (DateTimeException | NumberFormatException otherForm) {
            return Optional.empty();
        }
    }

    private static String example(Grain unit) {
        return switch (unit) {
            case YEAR -> "a year such as 1997";
            case QUARTER -> "a quarter such as 1997-Q1";
            case MONTH -> "a month such as 1997-03";
            case WEEK -> "a week such as 1997-W10";
            case DAY -> "a day such as 1997-03-05";
            default -> "an hour such as 1997-03-05 14:00";
        };
    }

    private String within(Optional<LocalDateTime> start, Optional<LocalDateTime> wantedEnd) {
        Optional<LocalDateTime> end = wantedEnd.filter(time -> time.getYear() <= LAST_YEAR);
        String date = Axis.keyOf(new Level(level.name(), level.value(), Optional.empty()));
        if (isOnWallClock()) {
            date = "CAST(" + date + " AS TIMESTAMP)";
        }
        List<String> tests = new ArrayList<>();
        // An integer outside these stands for no date.
        start.map(time -> " >= " + constant(time)).or(() -> ifNumbered(" > 0")).ifPresent(tests::add);
        end.map(time -> " < " + constant(time))
                .or(() -> ifNumbered(" < 99999999"))
                .ifPresent(tests::add);
        return date + (tests.isEmpty() ? " IS NOT NULL" : String.join(" AND " + date, tests));
    }

    private Optional<String> ifNumbered(String test) {
        return Optional.of(test).filter(unused -> type.isInteger());
    }

    /** The hour that repeats in autumn is one member, and need not be one stretch of instants. */
    private boolean isOnWallClock() {
        return type.equals(DataType.TIMESTAMPTZ) && grain.equals(Optional.of(Grain.HOUR));
    }

    private String constant(LocalDateTime time) {
        if (type.isInteger()) {
            return time.format(DateTimeFormatter.BASIC_ISO_DATE);
        }
        List<ZoneOffset> offsets = now.getZone().getRules().getValidOffsets(time);
        if (type.equals(DataType.TIMESTAMPTZ) && !isOnWallClock() && offsets.size() > 1) {
            // Where midnight comes twice, the day starts with the first.
            return "'" + time.format(MINUTE) + offsets.get(0) + "'";
        }
        return "'" + (PeriodLength.DAY.startsAt(time) ? time.toLocalDate() : time.format(MINUTE)) + "'";
    }
}

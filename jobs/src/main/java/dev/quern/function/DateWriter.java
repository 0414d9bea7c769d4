package dev.quern.function;

import dev.quern.function.DatePattern.Item;
import dev.quern.type.CivilDate;
import dev.quern.type.DataType;
import dev.quern.type.DataType.Kind;
import dev.quern.type.Dates;
import dev.quern.type.Decimals;
import dev.quern.type.ErrorCode;
import dev.quern.type.Interval;
import dev.quern.type.QuernException;
import dev.quern.type.TextBuffer;
import dev.quern.type.WallClock;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.temporal.IsoFields;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** Writes dates, times and intervals by one template of {@code to_char}. One thread only. */
final class DateWriter {
    private static final Set<DatePattern> ISO_PARTS = EnumSet.of(
            DatePattern.YYYY, DatePattern.MM, DatePattern.DD, DatePattern.HH24, DatePattern.MI, DatePattern.SS);

    private final Item[] items;

    /** For each item, its text or the words that it chooses from, ready to copy. */
    private final byte[][][] words;

    /** Whether each item is a part of an ISO timestamp, written as it is there. */
    private final boolean[] usual;

    private final Kind kind;
    private final boolean span;
    private final WallClock session;
    private final ZoneClock clock;

    private boolean beforeChrist;
    private long epochDay;
    private long year = 1970;
    private long month = 1;
    private long day = 1;
    private long time;
    private long instant;

    DateWriter(String template, DataType type, WallClock session) {
        items = compile(template, type).toArray(Item[]::new);
        words = Stream.of(items).map(DateWriter::wordsOf).toArray(byte[][][]::new);
        kind = type.kind();
        span = !type.hasDate();
        usual = new boolean[items.length];
        for (int i = 0; i < items.length; i++) {
            usual[i] = !span
                    && ISO_PARTS.contains(items[i].pattern())
                    && items[i].padded()
                    && items[i].ordinal().isEmpty();
        }
        this.session = session;
        clock = new ZoneClock(kind == Kind.TIMESTAMP ? WallClock.of("UTC") : session);
    }

    static List<Item> compile(String template, DataType type) {
        List<Item> items = DatePattern.parse(template);
        Set<DatePattern> ofSpans = EnumSet.range(DatePattern.HH24, DatePattern.DD);
        ofSpans.addAll(EnumSet.range(DatePattern.Y_YYY, DatePattern.Y));
        ofSpans.addAll(List.of(DatePattern.AM, DatePattern.FX, DatePattern.TEXT));
        for (Item item : items) {
            if (!type.hasDate() && !ofSpans.contains(item.pattern())) {
                throw new QuernException(
                        ErrorCode.INVALID_PARAMETER,
                        "the pattern %s needs a date, which %s does not have; put other text in double quotes"
                                .formatted(item.text(), type));
            }
        }
        return items;
    }

    private static byte[][] wordsOf(Item item) {
        Stream<String> words = item.pattern() == DatePattern.TEXT
                ? Stream.of(item.text())
                : item.words().stream()
                        .map(item::inCase)
                        .map(word -> word
                                + " ".repeat(item.padded() ? Math.max(0, item.pattern().width - word.length()) : 0));
        return words.map(word -> word.getBytes(StandardCharsets.UTF_8)).toArray(byte[][]::new);
    }

    void append(Invocation in, int row, TextBuffer out) {
        if (items.length == 0) {
            in.setNull(row);
        }
        load(in, row);
        for (int i = 0; i < items.length; i++) {
            if (words[i].length == 1 && words[i][0].length == 1) {
                out.appendByte(words[i][0][0]);
            } else if (words[i].length > 0) {
                byte[] word = words[i][choice(items[i].pattern())];
                out.append(word, 0, word.length);
            } else if (usual[i]) {
                out.appendPadded(usualNumber(items[i].pattern()), items[i].pattern().width);
            } else if (items[i].pattern().isNumber()) {
                appendNumber(items[i], out);
            } else {
                appendZone(items[i], out);
            }
        }
    }

    private void load(Invocation in, int row) {
        long value = in.longAt(0, row);
        if (span) {
            Interval interval = kind == Kind.TIME ? new Interval(0, 0, value) : in.intervalAt(0, row);
            year = interval.months() / 12;
            month = interval.months() % 12;
            day = interval.days();
            time = interval.micros();
            return;
        }
        instant = kind == Kind.DATE ? clock.toInstant(Casts.midnight(value)) : value;
        long local = clock.toLocal(instant);
        time = Dates.timeOf(local);
        if (Dates.dayOf(local) != epochDay) {
            epochDay = Dates.dayOf(local);
            CivilDate date = CivilDate.of(epochDay);
            beforeChrist = date.year() <= 0;
            year = beforeChrist ? 1 - date.year() : date.year();
            month = date.month();
            day = date.day();
        }
    }

    private LocalDate date() {
        return LocalDate.ofEpochDay(epochDay);
    }

    /** From 0 for Sunday. */
    private int weekday() {
        return Math.floorMod(epochDay + 4, 7);
    }

    private int choice(DatePattern pattern) {
        return switch (pattern) {
            case AM -> time % Dates.MICROS_PER_DAY >= 12 * Dates.MICROS_PER_HOUR ? 1 : 0;
            case BC -> beforeChrist ? 1 : 0;
            case MONTH, MON, RM -> (int) month - 1;
            case DAY, DY -> weekday();
            default -> 0;
        };
    }

    private void appendNumber(Item item, TextBuffer out) {
        DatePattern pattern = item.pattern();
        long number = number(pattern);
        if (number < 0) {
            out.appendByte('-');
        }
        if (pattern == DatePattern.Y_YYY) {
            out.appendLong(Math.abs(number / 1000)).appendByte(',').appendPadded(Math.abs(number % 1000), 3);
        } else {
            // A minus sign counts towards the width of days and fractions, and not of the other parts.
            int width = pattern.width
                    - (number < 0 && (pattern == DatePattern.DD || pattern == DatePattern.DDD || pattern.isFraction())
                            ? 1
                            : 0);
            out.appendPadded(Math.abs(number), item.padded() || pattern.isFraction() ? Math.max(1, width) : 1);
        }
        if (!item.ordinal().isEmpty()) {
            out.append(Numerals.ordinal(number, item.ordinal().equals("TH")));
        }
    }

    /** Apart from the rest, so that it is small enough to be inlined. */
    private long usualNumber(DatePattern pattern) {
        return switch (pattern) {
            case HH24 -> time / Dates.MICROS_PER_HOUR;
            case MI -> time / Dates.MICROS_PER_MINUTE % 60;
            case SS -> time / Dates.MICROS_PER_SECOND % 60;
            case MM -> month;
            case DD -> day;
            default -> year;
        };
    }

    private long number(DatePattern pattern) {
        return switch (pattern) {
            case HH24, MI, SS, MM, DD, YYYY, Y_YYY -> usualNumber(pattern);
            case HH12 -> time / Dates.MICROS_PER_HOUR % 12 == 0 ? 12 : time / Dates.MICROS_PER_HOUR % 12;
            case SSSS -> time / Dates.MICROS_PER_SECOND;
            case MS, US, FF1, FF2, FF4, FF5 -> time % Dates.MICROS_PER_SECOND / Decimals.powerOfTen(6 - pattern.width);
            case DDD -> span ? (year * 12 + month) * Interval.DAYS_PER_MONTH + day : date().getDayOfYear();
            case D -> weekday() + 1;
            case Q -> (month + 2) / 3;
            case WW -> (date().getDayOfYear() + 6) / 7;
            case W -> (day + 6) / 7;
            case J -> epochDay + DateField.JULIAN_EPOCH;
            case CC -> (year + 99) / 100;

            case YYY, YY, Y -> year % Decimals.powerOfTen(pattern.width);
            case IDDD -> (number(DatePattern.IW) - 1) * 7 + number(DatePattern.ID);
            case ID -> (weekday() + 6) % 7 + 1;
            case IW -> date().get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
            default -> date().get(IsoFields.WEEK_BASED_YEAR) % Decimals.powerOfTen(pattern.width);
        };
    }

    private void appendZone(Item item, TextBuffer out) {
        long offset = clock.offsetAt(instant) / Dates.MICROS_PER_MINUTE;
        long minutes = Math.abs(offset % 60);
        switch (item.pattern()) {
            case TZM -> out.appendPadded(minutes, 2);
            case TZH, OF -> {
                out.appendByte(offset < 0 ? '-' : '+').appendPadded(Math.abs(offset / 60), item.padded() ? 2 : 1);
                if (item.pattern() == DatePattern.OF && minutes != 0) {
                    out.appendByte(':').appendPadded(minutes, 2);
                }
            }
            case TZ -> out.append(kind == Kind.TIMESTAMP ? "" : item.inCase(zoneName()));
            default -> {}
        }
    }

    private String zoneName() {
        String name = Abbreviations.FORMAT.format(Instant.ofEpochSecond(Math.floorDiv(instant, Dates.MICROS_PER_SECOND))
                .atZone(session.zone()));
        return name.equals("Z") ? "UTC" : name;
    }

    /** Loaded only for TZ. */
    private static final class Abbreviations {
        static final DateTimeFormatter FORMAT = DateTimeFormatter.ofPattern("z", Locale.US);
    }
}

package dev.quern.format.text;

import dev.quern.type.DataType;
import dev.quern.type.Dates;
import dev.quern.type.Decimals;
import dev.quern.type.TextParser;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.time.ZoneOffset;

/** Reads a {@link PlainColumn} of 2024-12-31 and 2024-12-31 23:59:59, with any fraction and offset, as microseconds. */
final class PlainTimes {
    private static final int DATE_BYTES = 10;
    private static final int TIMESTAMP_BYTES = 19;
    private static final int FRACTION_DIGITS = 6;
    private static final int MAX_OFFSET_HOURS = 18;

    private final TextParser instants = new TextParser(DataType.TIMESTAMPTZ, ZoneOffset.UTC);
    private long[] values = {};
    private boolean anyTime;
    private int zoned;

    static boolean startsWithDate(byte[] data, int at, int length) {
        return length >= DATE_BYTES && data[at + 4] == '-' && data[at + 7] == '-';
    }

    void start(long[] target) {
        values = target;
        anyTime = false;
        zoned = 0;
    }

    boolean read(byte[] data, int at, int length, int row) {
        if (!startsWithDate(data, at, length)) {
            return false;
        }
        int year = 100 * twoDigits(data, at) + twoDigits(data, at + 2);
        int month = twoDigits(data, at + 5);
        int day = twoDigits(data, at + 8);
        if (year < 1
                || year > 9999
                || month < 1
                || month > 12
                || day < 1
                || (day > 28 && day > Month.of(month).length(Year.isLeap(year)))) {
            return false;
        }
        values[row] = LocalDate.of(year, month, day).toEpochDay() * Dates.MICROS_PER_DAY;
        return length == DATE_BYTES || (length >= TIMESTAMP_BYTES && addTime(data, at, at + length, row));
    }

    private boolean addTime(byte[] data, int at, int end, int row) {
        int hour = twoDigits(data, at + 11);
        int minute = twoDigits(data, at + 14);
        int second = twoDigits(data, at + 17);
        values[row] += ((hour * 60L + minute) * 60 + second) * Dates.MICROS_PER_SECOND;
        anyTime = true;
        return (data[at + 10] == ' ' || data[at + 10] == 'T')
                && data[at + 13] == ':'
                && data[at + 16] == ':'
                && hour < 24
                && minute < 60
                && second < 60
                && (end - at == TIMESTAMP_BYTES || addRest(data, at, end, row));
    }

    private boolean addRest(byte[] data, int at, int end, int row) {
        int next = at + TIMESTAMP_BYTES;
        if (data[next] == '.') {
            int first = ++next;
            long fraction = 0;
            while (next < end && next - first < FRACTION_DIGITS && NumberProfile.isDigit(data[next])) {
                fraction = 10 * fraction + data[next++] - '0';
            }
            values[row] += fraction * Decimals.powerOfTen(FRACTION_DIGITS - (next - first));
            if (next == first || next == end) {
                return next > first;
            }
        }
        zoned++;
        if (data[next] == 'Z') {
            return next + 1 == end;
        } else if (data[next] != '+' && data[next] != '-') {
            return false;
        }
        int minutes = offsetMinutes(data, next + 1, end);
        // In the first and last centuries, an offset may take a time out of range.
        int century = twoDigits(data, at);
        if (minutes >= 0 && century > 0 && century < 99) {
            values[row] += (data[next] == '+' ? -60L : 60L) * minutes * Dates.MICROS_PER_SECOND;
            return true;
        } else if (!instants.fits(data, at, end - at)) {
            return false;
        }
        values[row] = instants.longValue();
        return true;
    }

    /** Of 05 or 05:30, and -1 for any other text. */
    private static int offsetMinutes(byte[] data, int at, int end) {
        if (end - at != 2 && (end - at != 5 || data[at + 2] != ':')) {
            return -1;
        }
        int hours = twoDigits(data, at);
        int minutes = end - at == 2 ? 0 : twoDigits(data, at + 3);
        return hours < MAX_OFFSET_HOURS && minutes < 60 ? 60 * hours + minutes : -1;
    }

    /** Too large for any part of a date, unless there are two digits. */
    private static int twoDigits(byte[] data, int at) {
        return NumberProfile.isDigit(data[at]) && NumberProfile.isDigit(data[at + 1])
                ? 10 * (data[at] - '0') + data[at + 1] - '0'
                : 10_000;
    }

    boolean anyTime() {
        return anyTime;
    }

    /** How many name their offset. */
    int zoned() {
        return zoned;
    }
}

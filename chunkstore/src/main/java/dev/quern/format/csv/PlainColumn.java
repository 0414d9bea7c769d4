package dev.quern.format.csv;

import dev.quern.format.text.NullWords;
import dev.quern.format.text.NumberProfile;
import dev.quern.memory.MemoryAccount;
import dev.quern.type.DataType;
import dev.quern.type.Dates;
import dev.quern.type.Decimals;
import dev.quern.type.PhysicalType;
import dev.quern.vector.Bits;
import dev.quern.vector.DoubleBuilder;
import dev.quern.vector.LittleEndian;
import dev.quern.vector.LongVector;
import dev.quern.vector.VectorBuilder;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.Arrays;

/**
 * Reads one column of a block at a time, if it has only what programs mostly write: short numbers such as -123.45, or
 * dates and timestamps in ISO form. It is the quick way for both finding a type and converting. One thread only.
 */
final class PlainColumn {
    private static final long ZEROS = 0x3030303030303030L;

    /** So many digits fit 64 bits, and turn negative if they do not fit a long. */
    private static final int LONG_DIGITS = 19;

    private final MemoryAccount memory;
    private long[] values = {};
    private long[] validity = {};
    private byte[] scales = {};
    private int rows;
    private int nulls;
    private int firstWord;
    private int wholeDigits;
    private int scale;
    private int withPoint;
    private boolean provesPoint;
    private boolean anyTime;

    PlainColumn(MemoryAccount memory) {
        this.memory = memory;
    }

    private void clear(CsvBlock block) {
        rows = block.rowCount();
        if (values.length < rows) {
            int room = rows + rows / 8;
            values = memory.grow(values, room);
            validity = memory.grow(validity, Bits.words(room));
            scales = memory.grow(scales, room);
        }
        Arrays.fill(validity, -1L);
        Arrays.fill(scales, 0, rows, (byte) 0);
        nulls = 0;
        firstWord = -1;
        wholeDigits = 0;
        scale = 0;
        withPoint = 0;
        provesPoint = false;
        anyTime = false;
    }

    boolean readNumbers(CsvBlock block, int column, NullWords words) {
        clear(block);
        byte[] data = block.data();
        long[] numbers = values;
        int longestQuick = words.isChosen() ? 0 : Long.BYTES;
        int longest = 0;
        for (int row = 0; row < rows; row++) {
            int start = block.start(column, row);
            int length = block.length(column, row);
            // Up to eight digits are checked and added up side by side in one word.
            long word = LittleEndian.longAt(data, start) ^ ZEROS;
            long digits = word << (Long.SIZE - Byte.SIZE * length);
            if (length > 0
                    && length <= longestQuick
                    && areDigits(digits)
                    && ((word & 0xff) | (length == 1 ? 1 : 0)) != 0) {
                numbers[row] = sum(digits);
                longest = Math.max(longest, length);
            } else if (!readNull(data, start, length, row, words) && !readNumber(data, start, start + length, row)) {
                return false;
            }
        }
        wholeDigits = Math.max(wholeDigits, longest);
        return true;
    }

    private static boolean areDigits(long word) {
        return (((word + 0x7676767676767676L) | word) & 0x8080808080808080L) == 0;
    }

    /** The number that eight digits spell, the first in the lowest byte. */
    private static long sum(long digits) {
        long pairs = (digits * 10 + (digits >>> 8)) & 0x00ff00ff00ff00ffL;
        long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000ffff0000ffffL;
        return (fours * 10_000 + (fours >>> 32)) & 0xffffffffL;
    }

    private boolean readNull(byte[] data, int start, int length, int row, NullWords words) {
        if (length > 0 && !words.matches(data, start, length)) {
            return false;
        }
        firstWord = firstWord < 0 && length > 0 ? row : firstWord;
        values[row] = 0;
        Bits.clear(validity, row);
        nulls++;
        return true;
    }

    private boolean readNumber(byte[] data, int start, int end, int row) {
        int first = data[start] == '-' ? start + 1 : start;
        int point = end;
        long value = 0;
        int at = first;
        for (; end - at >= Long.BYTES && areDigits(LittleEndian.longAt(data, at) ^ ZEROS); at += Long.BYTES) {
            value = 100_000_000 * value + sum(LittleEndian.longAt(data, at) ^ ZEROS);
        }
        for (; at < end; at++) {
            int digit = data[at] - '0';
            if (digit >= 0 && digit <= 9) {
                value = 10 * value + digit;
            } else if (data[at] == '.' && point == end && at + 1 < end) {
                point = at;
            } else {
                return false;
            }
        }
        int whole = point - first;
        int decimals = Math.max(0, end - point - 1);
        if (whole == 0
                || (whole > 1 && data[first] == '0')
                || whole + decimals > (decimals == 0 ? LONG_DIGITS : Decimals.DOUBLE_DIGITS)
                || value < 0
                || (value == 0 && first > start)) {
            return false;
        } else if (decimals > 0) {
            whole = data[first] == '0' ? 0 : whole;
            scales[row] = (byte) decimals;
            scale = Math.max(scale, decimals);
            withPoint++;
            provesPoint |= decimals != 3 || whole == 0 || whole > 3;
        }
        wholeDigits = Math.max(wholeDigits, whole);
        values[row] = first > start ? -value : value;
        return true;
    }

    /** Reads 2024-12-31 and 2024-12-31 23:59:59, as microseconds. */
    boolean readDates(CsvBlock block, int column, NullWords words) {
        clear(block);
        byte[] data = block.data();
        for (int row = 0; row < rows; row++) {
            int start = block.start(column, row);
            int length = block.length(column, row);
            if (!readNull(data, start, length, row, words) && !readDate(data, start, length, row)) {
                return false;
            }
        }
        return true;
    }

    private boolean readDate(byte[] data, int at, int length, int row) {
        if ((length != 10 && length != 19) || data[at + 4] != '-' || data[at + 7] != '-') {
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
        if (length == 10) {
            return true;
        }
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
                && second < 60;
    }

    /** Too large for any part of a date, unless there are two digits. */
    private static int twoDigits(byte[] data, int at) {
        return NumberProfile.isDigit(data[at]) && NumberProfile.isDigit(data[at + 1])
                ? 10 * (data[at] - '0') + data[at + 1] - '0'
                : 10_000;
    }

    /** Appends the numbers that were read, which uses them up, or returns false if the type may not hold them all. */
    boolean appendNumbers(DataType type, VectorBuilder target) {
        if (type.equals(DataType.DOUBLE) && wholeDigits <= Decimals.DOUBLE_DIGITS) {
            DoubleBuilder doubles = (DoubleBuilder) target;
            for (int row = 0; row < rows; row++) {
                if (Bits.get(validity, row)) {
                    doubles.appendDouble(values[row] / Decimals.doublePowerOfTen(scales[row]));
                } else {
                    doubles.appendNull();
                }
            }
            return true;
        }
        int room = type.equals(DataType.BIGINT)
                ? LONG_DIGITS
                : type.isInteger() ? Decimals.wholeDigits(type) - 1 : type.precision() - type.scale();
        if (type.physical() != PhysicalType.LONG || scale > type.scale() || wholeDigits > room) {
            return false;
        }
        for (int row = 0; type.scale() > 0 && row < rows; row++) {
            values[row] *= Decimals.powerOfTen(type.scale() - scales[row]);
        }
        return append(target);
    }

    /** So for dates. */
    boolean appendDates(DataType type, VectorBuilder target) {
        if (type.equals(DataType.DATE) && !anyTime) {
            for (int row = 0; row < rows; row++) {
                values[row] /= Dates.MICROS_PER_DAY;
            }
            return append(target);
        }
        return type.equals(DataType.TIMESTAMP) && append(target);
    }

    private boolean append(VectorBuilder target) {
        target.append(new LongVector(values, nulls == 0 ? null : validity, rows));
        return true;
    }

    /** How many rows are not NULL. */
    int count() {
        return rows - nulls;
    }

    /** The first of those. */
    int firstRow() {
        int row = 0;
        while (!Bits.get(validity, row)) {
            row++;
        }
        return row;
    }

    /** The first row whose NULL is written as a word, or -1. */
    int firstWord() {
        return firstWord;
    }

    int wholeDigits() {
        return wholeDigits;
    }

    int scale() {
        return scale;
    }

    /** How many numbers have a point. */
    int withPoint() {
        return withPoint;
    }

    /** Whether one of those points cannot be between thousands. */
    boolean provesPoint() {
        return provesPoint;
    }

    boolean anyTime() {
        return anyTime;
    }
}

package dev.quern.format.text;

import dev.quern.type.Names;
import dev.quern.type.TextBuffer;
import java.time.Month;
import java.util.Arrays;
import java.util.List;

/** Respells dates and times such as 31.12.2024, Dec 31, 2024 and 3:04 PM in ISO form. One thread only. */
public final class LocalDates {
    /** As in POSIX, 69 is 1969 and 68 is 2068. */
    private static final int FIRST_SHORT_YEAR = 69;

    private static final int MAX_BYTES = 80;
    private static final List<String> MONTHS =
            Arrays.stream(Month.values()).map(month -> Names.fold(month.name())).toList();

    private final boolean shortYears;
    private final TextBuffer plain = new TextBuffer();
    private final TextBuffer time = new TextBuffer();
    private final int[] parts = new int[3];

    /** How many digits each part has: none for the name of a month. */
    private final int[] digits = new int[3];

    private byte[] text = {};
    private int at;
    private int end;
    private boolean hasDate;
    private boolean needsOrder;
    private int year;
    private int month;
    private int day;

    /** A year of two digits could be any of the three parts, so it is read only where the user has given the order. */
    public LocalDates(boolean shortYears) {
        this.shortYears = shortYears;
    }

    /** Whether the trimmed text has one of these forms. The calendar is not consulted. */
    public boolean read(byte[] source, int start, int limit) {
        text = source;
        at = start;
        end = limit;
        time.clear();
        needsOrder = false;
        if (end - start < 6 || end - start > MAX_BYTES) {
            return false;
        }
        hasDate = text[start + 1] != ':' && text[start + 2] != ':';
        if (!hasDate) {
            return readTime();
        }
        byte separator = 0;
        for (int part = 0; part < parts.length; part++) {
            int before = at;
            while (part > 0 && at < end && at - before < 2 && "-/., ".indexOf(text[at]) >= 0) {
                at++;
            }
            if ((part > 0 && at == before) || !readPart(part)) {
                return false;
            }
            separator = part == 0 ? 0 : part == 1 || text[before] == separator ? text[before] : (byte) ' ';
        }
        boolean iso = digits[0] == 4 && digits[1] > 0 && (separator == '-' || separator == '/');
        if (!arrange(separator != ' ' && separator != ',')) {
            return false;
        } else if (at == end) {
            return !iso;
        }
        at += text[at] == ',' ? 1 : 0;
        if (at == end || (text[at] != ' ' && text[at] != 'T')) {
            return false;
        }
        at = ExactParser.skipSpaces(text, at + 1, end);
        time.appendByte(' ');
        return readTime() || !iso;
    }

    private boolean readPart(int part) {
        int start = at;
        int value = 0;
        while (at < end && at - start < 4 && NumberProfile.isDigit(text[at])) {
            value = 10 * value + text[at++] - '0';
        }
        digits[part] = at - start;
        while (digits[part] == 0 && at < end && (text[at] | 0x20) >= 'a' && (text[at] | 0x20) <= 'z') {
            at++;
        }
        parts[part] = digits[part] > 0 ? value : monthNamed(start, at - start);
        return digits[part] > 0 ? digits[part] != 3 : parts[part] > 0;
    }

    private int monthNamed(int start, int length) {
        for (int index = 0; length >= 3 && index < MONTHS.size(); index++) {
            String name = MONTHS.get(index);
            int same = 0;
            while (same < length && same < name.length() && (text[start + same] | 0x20) == name.charAt(same)) {
                same++;
            }
            if (same == length
                    && (length == 3 || length == name.length() || (length == 4 && name.equals("september")))) {
                return index + 1;
            }
        }
        return 0;
    }

    /** Where the order is open, the first part is taken for the day. */
    private boolean arrange(boolean evenlyPunctuated) {
        boolean yearFirst = digits[0] == 4;
        int yearPart = yearFirst ? 0 : 2;
        int monthPart = digits[0] == 0 ? 0 : 1;
        int dayPart = 3 - yearPart - monthPart;
        boolean named = digits[monthPart] == 0;
        year = parts[yearPart];
        month = parts[monthPart];
        day = parts[dayPart];
        needsOrder = !named && !yearFirst && day != month;
        if (digits[yearPart] == 2 && shortYears) {
            year += year < FIRST_SHORT_YEAR ? 2000 : 1900;
        } else if (digits[yearPart] != 4) {
            return false;
        }
        return (named || evenlyPunctuated) && digits[dayPart] > 0 && digits[dayPart] <= 2 && digits[monthPart] <= 2;
    }

    /** Copies the rest, and returns whether it had AM or PM. */
    private boolean readTime() {
        int colon = at + 1 < end && text[at + 1] == ':' ? at + 1 : at + 2;
        int half = end - at >= 6 && (text[end - 1] | 0x20) == 'm' && text[colon] == ':' ? text[end - 2] | 0x20 : 0;
        int hour = 0;
        for (int i = at; half != 0 && i < colon; i++) {
            hour = NumberProfile.isDigit(text[i]) ? 10 * hour + text[i] - '0' : Byte.MAX_VALUE;
        }
        if ((half != 'a' && half != 'p') || hour < 1 || hour > 12) {
            time.append(text, at, end - at);
            return false;
        }
        time.appendPadded(hour % 12 + (half == 'p' ? 12 : 0), 2);
        time.append(text, colon, ExactParser.dropSpaces(text, colon, end - 2) - colon);
        return true;
    }

    /** Whether what was read depends on which of day and month comes first. */
    public boolean needsOrder() {
        return needsOrder;
    }

    /** Whether it has a month and a day in that order. */
    public boolean fits(boolean dayFirst) {
        boolean swap = needsOrder && !dayFirst;
        return day >= 1 && month >= 1 && (swap ? day : month) <= 12 && (swap ? month : day) <= 31;
    }

    /** What was read, as 2024-12-31 15:04. */
    public TextBuffer plain(boolean dayFirst) {
        boolean swap = needsOrder && !dayFirst;
        plain.clear();
        if (hasDate) {
            plain.appendPadded(year, 4).appendByte('-');
            plain.appendPadded(swap ? day : month, 2).appendByte('-');
            plain.appendPadded(swap ? month : day, 2);
        }
        return plain.append(time.bytes(), 0, time.length());
    }
}

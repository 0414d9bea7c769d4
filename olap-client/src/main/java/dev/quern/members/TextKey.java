package dev.quern.members;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quern.type.ColumnBounds;
import dev.quern.type.Value;
import dev.quern.vector.BytesVector;
import java.util.Arrays;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The form in which spellings of one value are equal: in lower case, without accents or apostrophes, and with one space
 * for whatever parts its words. Signs that carry meaning stay, so C++, A-, -5 and 1.5 differ from C, A, 5 and 1-5. One
 * instance serves one thread, and allocates nothing for ASCII.
 */
final class TextKey {
    private static final String SEPARATORS = " \t\r\n-_.,/";
    private static final boolean[] PLAIN = new boolean[256];

    /** Filled on demand. Threads that race store equal strings. */
    private static final @Nullable String[] FOLDED = new String[Character.MAX_VALUE + 1];

    static {
        for (int c = 0; c < 128; c++) {
            PLAIN[c] = c != '\'' && SEPARATORS.indexOf(c) < 0;
        }
    }

    private char[] key = new char[64];
    private int length;

    /** The run of separators since the last other character: how long it is, and its last that is no space. */
    private int gap;

    private char sign = ' ';

    static String of(String text) {
        return new TextKey().read(text).toString();
    }

    /** Whether a byte always stands in the key as itself, but for its case. */
    static boolean isPlain(int unsignedByte) {
        return PLAIN[unsignedByte];
    }

    private static char lower(int ascii) {
        return (char) (ascii >= 'A' && ascii <= 'Z' ? ascii + ('a' - 'A') : ascii);
    }

    /** False only if no text within the bounds has this key. */
    static boolean mayLieIn(String key, ColumnBounds bounds) {
        if (!(bounds.lower() instanceof Value.OfBytes lower && bounds.upper() instanceof Value.OfBytes upper)) {
            return bounds.mayHaveValues();
        }
        byte[] low = lower.value();
        byte[] high = upper.value();
        for (int i = 0; i < Math.min(low.length, high.length); i++) {
            boolean fits = false;
            for (int b = low[i] & 0xFF; b <= (high[i] & 0xFF); b++) {
                if (!isPlain(b)) {
                    return true;
                }
                fits |= i < key.length() && lower(b) == key.charAt(i);
            }
            // Past the first byte in which the bounds differ, they say nothing of a value's bytes.
            if (!fits || low[i] != high[i]) {
                return fits;
            }
        }
        return true;
    }

    TextKey read(String text) {
        restart();
        addAll(text);
        return finish();
    }

    /** Becomes the key of a row that is not NULL. */
    TextKey read(BytesVector values, int row) {
        restart();
        byte[] data = values.data();
        int end = values.end(row);
        for (int at = values.starts()[row]; at < end; at++) {
            if (data[at] < 0) {
                addAll(new String(data, at, end - at, UTF_8));
                break;
            }
            add(lower(data[at]));
        }
        return finish();
    }

    private void restart() {
        length = 0;
        gap = 0;
        sign = ' ';
    }

    private void addAll(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < 128) {
                add(lower(c));
            } else {
                String folded = folded(c);
                for (int j = 0; j < folded.length(); j++) {
                    add(folded.charAt(j));
                }
            }
        }
    }

    private static String folded(char c) {
        String folded = FOLDED[c];
        if (folded == null) {
            folded = switch (c) {
                case '\u2018', '\u2019' -> "'";
                case '\u2010', '\u2013', '\u2014', '\u2212' -> "-";
                // Through upper case, so that the sharp s becomes ss, and both small sigmas one.
                default ->
                    StringUtils.stripAccents(String.valueOf(c))
                            .toLowerCase(Locale.ROOT)
                            .toUpperCase(Locale.ROOT)
                            .toLowerCase(Locale.ROOT);
            };
            FOLDED[c] = folded;
        }
        return folded;
    }

    private void add(char c) {
        if (c >= 128 || PLAIN[c]) {
            if (gap > 0) {
                closeGap(c);
            }
            append(c);
        } else if (c != '\'') {
            gap++;
            sign = c > ' ' ? c : sign;
        }
    }

    private void closeGap(char next) {
        if (length > 0) {
            boolean inNumber = Character.isDigit(key[length - 1]) && Character.isDigit(next);
            append(inNumber && gap == 1 ? sign : ' ');
        } else if (sign == '-' || sign == '.') {
            append(sign);
        }
        gap = 0;
        sign = ' ';
    }

    private TextKey finish() {
        if (sign == '-') {
            append(sign);
        }
        return this;
    }

    private void append(char c) {
        if (length == key.length) {
            key = Arrays.copyOf(key, 2 * length);
        }
        key[length++] = c;
    }

    int length() {
        return length;
    }

    char charAt(int index) {
        return key[index];
    }

    boolean hasAt(int start, String part) {
        int matched = 0;
        while (matched < part.length() && start + matched < length && key[start + matched] == part.charAt(matched)) {
            matched++;
        }
        return matched == part.length();
    }

    boolean contains(String part) {
        for (int start = 0; start + part.length() <= length; start++) {
            if (hasAt(start, part)) {
                return true;
            }
        }
        return false;
    }

    /** That of the key as a string. */
    int hash() {
        int hash = 0;
        for (int i = 0; i < length; i++) {
            hash = 31 * hash + key[i];
        }
        return hash;
    }

    @Override
    public String toString() {
        return new String(key, 0, length);
    }
}

package dev.quern.format.text;

import dev.quern.type.TextBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Respells numbers as people write them, such as (1,200.50) or 1.200,50 €, in the plain form. One thread only. */
public final class LocalNumbers {
    private static final String SPACES = "[ \u00a0\u202f]*";
    private static final String CURRENCY = "([A-Z]{0,2}\\$|\\p{Sc})?";

    /** What may surround the digits, which # stands for. */
    private static final Pattern AROUND = Pattern.compile(String.join(
            SPACES, "(\\()?", "([-+\u2212])?", CURRENCY, "([-\u2212(])?", "#", "([-)])?", CURRENCY, "(\\))?"));

    private static final int MAX_AFFIX_BYTES = 10;
    private static final int MAX_AFFIXES = 64;
    private static final Affixes NONE = new Affixes("", "", false);

    /** Apostrophe, right single quote, and the no-break, narrow no-break and thin spaces. */
    private static final List<byte[]> GROUP_MARKS = Stream.of("'", "\u2019", "\u00a0", "\u202f", "\u2009")
            .map(mark -> mark.getBytes(StandardCharsets.UTF_8))
            .toList();

    private record Affixes(String sign, String currency, boolean accounting) {}

    private final TextBuffer plain = new TextBuffer();
    private final TextBuffer around = new TextBuffer();
    private final Map<String, Optional<Affixes>> known = new HashMap<>();
    private Affixes affixes = NONE;
    private boolean doubtful;

    /** Whether the trimmed text is a number with that decimal mark. */
    public boolean respell(byte[] text, int start, int end, char mark) {
        int first = start;
        while (first < end && first - start <= MAX_AFFIX_BYTES && !NumberProfile.isDigit(text[first])) {
            first++;
        }
        if (first == end || first - start > MAX_AFFIX_BYTES) {
            return false;
        }
        int last = end;
        while (!NumberProfile.isDigit(text[last - 1])) {
            last--;
        }
        first -= first > start && text[first - 1] == mark ? 1 : 0;
        boolean signOnly = first == start + 1 && text[start] == '-' && last == end;
        plain.clear();
        affixes = NONE;
        if (signOnly) {
            plain.appendByte('-');
        } else if ((first > start || last < end)
                && (end - last > MAX_AFFIX_BYTES || !readAffixes(text, start, first, last, end))) {
            return false;
        }
        return readDigits(text, first, last, mark);
    }

    private boolean readAffixes(byte[] text, int start, int first, int last, int end) {
        around.clear();
        String key = around.append(text, start, first - start)
                .appendByte('#')
                .append(text, last, end - last)
                .toString();
        if (known.size() > MAX_AFFIXES) {
            known.clear();
        }
        Optional<Affixes> found = known.computeIfAbsent(key, LocalNumbers::affixes);
        affixes = found.orElse(NONE);
        plain.append(affixes.sign());
        return found.isPresent();
    }

    private static Optional<Affixes> affixes(String around) {
        Matcher parts = AROUND.matcher(around);
        if (!parts.matches() || (parts.group(3) != null && parts.group(6) != null)) {
            return Optional.empty();
        }
        String signs = IntStream.of(1, 2, 4, 5, 7)
                .mapToObj(parts::group)
                .filter(Objects::nonNull)
                .collect(Collectors.joining());
        if (!signs.matches("[-+\u2212]?|\\(\\)")) {
            return Optional.empty();
        }
        return Optional.of(new Affixes(
                signs.isEmpty() || signs.equals("+") ? signs : "-",
                Objects.requireNonNullElse(parts.group(3), Objects.requireNonNullElse(parts.group(6), "")),
                signs.equals("()") || parts.group(5) != null));
    }

    private boolean readDigits(byte[] text, int first, int end, char mark) {
        int at = copyDigits(text, first, end);
        int groups = 0;
        int width = groupMark(text, at, end, mark);
        byte groupMark = width > 0 ? text[at] : 0;
        if (width > 0 && (at == first || at - first > 3 || text[first] == '0')) {
            return false;
        }
        while (width > 0) {
            int digits = at + width;
            boolean same = text[at] == groupMark;
            at = copyDigits(text, digits, end);
            width = groupMark(text, at, end, mark);
            // In India all groups but the last have two digits.
            if (!same || (at - digits != 3 && (at - digits != 2 || width == 0 || groupMark != ','))) {
                return false;
            }
            groups++;
        }
        boolean fraction = at < end && text[at] == mark;
        if (fraction) {
            plain.appendByte('.');
            at = copyDigits(text, at + 1, end);
        }
        if (groups == 0 && at + 1 < end && (text[at] | 0x20) == 'e') {
            int digits = text[at + 1] == '-' || text[at + 1] == '+' ? at + 2 : at + 1;
            plain.append(text, at, digits - at);
            at = copyDigits(text, digits, end);
        }
        doubtful = !fraction
                && affixes.currency().isEmpty()
                && (affixes.accounting() || groupMark == ' ' || (groupMark == '.' && groups > 1));
        return at == end;
    }

    private int copyDigits(byte[] text, int from, int end) {
        int at = from;
        while (at < end && NumberProfile.isDigit(text[at])) {
            at++;
        }
        plain.append(text, from, at - from);
        return at;
    }

    /** The length of the mark between thousands that stands there, or 0. */
    private static int groupMark(byte[] text, int at, int end, char mark) {
        if (at == end || text[at] == mark) {
            return 0;
        } else if (text[at] == '.' || text[at] == ',' || text[at] == ' ') {
            return 1;
        }
        for (byte[] candidate : GROUP_MARKS) {
            if (Arrays.equals(text, at, Math.min(end, at + candidate.length), candidate, 0, candidate.length)) {
                return candidate.length;
            }
        }
        return 0;
    }

    /** The last number, as -1234.5. */
    public TextBuffer plain() {
        return plain;
    }

    /** Its currency sign, or nothing. */
    public String currency() {
        return affixes.currency();
    }

    /** Whether it could as well be a telephone number, an address or a footnote: 555 123 456, 10.100.200.100 or (1). */
    public boolean isDoubtful() {
        return doubtful;
    }

    public static boolean has(byte[] text, int start, int end, char wanted) {
        for (int at = start; at < end; at++) {
            if (text[at] == wanted) {
                return true;
            }
        }
        return false;
    }
}

package dev.quern.function;

import dev.quern.type.DataType;
import dev.quern.type.Decimals;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A compiled template for numbers, which also reads them for {@code to_number}. */
final class NumberTemplate {
    /** Of two that start alike, the longer comes first. */
    enum Pattern {
        NINE("9"),
        ZERO("0"),
        POINT(". D"),
        GROUP(", G"),
        FM("FM"),
        MI("MI"),
        PL("PL"),
        PR("PR"),
        SG("SG"),
        S("S"),
        L("L"),
        RN("RN"),
        TH("TH"),
        V("V"),
        EEEE("EEEE"),
        IGNORED("B C"),
        TEXT("");

        private final String spellings;

        Pattern(String spellings) {
            this.spellings = spellings;
        }

        boolean isPlace() {
            return compareTo(POINT) <= 0;
        }
    }

    record Item(Pattern pattern, String text) {}

    final List<Item> items = new ArrayList<>();
    private final Set<Pattern> present = EnumSet.noneOf(Pattern.class);
    private final String source;

    /** The digits before the point, which include those after V. */
    int whole;

    int fraction;

    /** The digits after V. */
    int shift;

    /** The digit from which leading zeros show, and the count of digits up to the last 0. */
    int firstZero = Integer.MAX_VALUE;

    int zerosEnd;

    /** Whether S stands before the last whole digit. */
    boolean leadingSign;

    NumberTemplate(String source) {
        this.source = source;
        int at = 0;
        while (at < source.length()) {
            Item item = keywordAt(at);
            if (item == null) {
                StringBuilder text = new StringBuilder();
                at = Numerals.copyLiteral(source, at, text);
                item = new Item(Pattern.TEXT, text.toString());
            } else {
                at += item.text.length();
            }
            add(item);
        }
        if (has(Pattern.POINT) && has(Pattern.V)) {
            throw invalid("V cannot go with a decimal point");
        } else if (Stream.of(has(Pattern.S), has(Pattern.PR), hasPlacedSign())
                        .filter(style -> style)
                        .count()
                > 1) {
            throw invalid("S and PR cannot go with another sign");
        }
    }

    private @Nullable Item keywordAt(int at) {
        for (Pattern pattern : Pattern.values()) {
            for (String spelling : pattern.spellings.split(" ", -1)) {
                if (pattern != Pattern.TEXT && Numerals.hasKeyword(source, at, spelling)) {
                    return new Item(pattern, source.substring(at, at + spelling.length()));
                }
            }
        }
        return null;
    }

    private void add(Item item) {
        Pattern pattern = item.pattern;
        if (!present.add(pattern) && (pattern == Pattern.POINT || pattern == Pattern.S)) {
            throw invalid("it has " + item.text + " twice");
        } else if (pattern == Pattern.NINE || pattern == Pattern.ZERO) {
            if (has(Pattern.PR)) {
                throw invalid("PR must come after the digits");
            } else if (has(Pattern.POINT)) {
                fraction++;
            } else {
                firstZero = pattern == Pattern.ZERO ? Math.min(firstZero, whole) : firstZero;
                leadingSign |= has(Pattern.S);
                shift += has(Pattern.V) ? 1 : 0;
                whole++;
            }
            zerosEnd = pattern == Pattern.ZERO ? whole + fraction : zerosEnd;
        }
        items.add(item);
    }

    private QuernException invalid(String reason) {
        return new QuernException(ErrorCode.INVALID_PARAMETER, "the template \"" + source + "\" is invalid: " + reason);
    }

    boolean has(Pattern pattern) {
        return present.contains(pattern);
    }

    private boolean hasPlacedSign() {
        return has(Pattern.MI) || has(Pattern.PL) || has(Pattern.SG);
    }

    /** Of the numbers that it reads. Any place, even the point's, may take a whole digit. */
    DataType type() {
        return Decimals.typeWith(whole + fraction + 1, Math.min(DataType.MAX_PRECISION, fraction + shift));
    }

    /** Each place takes one character, and ignores one that is no digit, as in PostgreSQL. */
    BigDecimal read(String text) {
        if (has(Pattern.RN) || has(Pattern.EEEE)) {
            throw new QuernException(ErrorCode.NOT_SUPPORTED, "to_number cannot read RN or EEEE");
        }
        StringBuilder digits = new StringBuilder();
        int point = -1;
        boolean negative = false;
        int at = 0;
        for (Item item : items) {
            if (item.pattern.isPlace()) {
                at += text.startsWith(" ", at) ? 1 : 0;
                if (digits.isEmpty() && "+-<".indexOf(charAt(text, at)) >= 0) {
                    negative |= charAt(text, at) == '-' || (charAt(text, at) == '<' && has(Pattern.PR));
                    at++;
                }
                char next = charAt(text, at++);
                boolean digit = next >= '0' && next <= '9';
                if (digit && (point < 0 || digits.length() - point < fraction)) {
                    digits.append(next);
                } else if (next == '.' && point < 0 && has(Pattern.POINT)) {
                    point = digits.length();
                }
                negative |= (next == '-' && hasPlacedSign()) || (digit && has(Pattern.S) && charAt(text, at) == '-');
            } else {
                negative |= (item.pattern == Pattern.MI || item.pattern == Pattern.SG) && charAt(text, at) == '-';
                at = skip(item, text, at);
            }
        }
        if (digits.isEmpty()) {
            throw new QuernException(
                    ErrorCode.INVALID_VALUE,
                    "\"%.100s\" has no number where the template \"%s\" has one".formatted(text, source));
        }
        BigDecimal number =
                new BigDecimal(digits.toString()).movePointLeft(shift + (point < 0 ? 0 : digits.length() - point));
        return negative ? number.negate() : number;
    }

    private static int skip(Item item, String text, int position) {
        char next = charAt(text, position);
        return position
                + switch (item.pattern) {
                    case GROUP -> next == ',' ? 1 : 0;
                    case MI, PL, SG -> "0123456789.,".indexOf(next) < 0 ? 1 : 0;
                    case L, TH -> "0123456789.,+-".indexOf(next) < 0 ? item.text.length() : 0;
                    case TEXT -> item.text.length();
                    default -> 0;
                };
    }

    private static char charAt(String text, int position) {
        return position < text.length() ? text.charAt(position) : '\0';
    }
}

package dev.quern.function;

import dev.quern.function.NumberTemplate.Item;
import dev.quern.function.NumberTemplate.Pattern;
import dev.quern.type.Decimals;
import dev.quern.type.Names;
import dev.quern.type.TextBuffer;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;

/** Writes numbers by one template of {@code to_char}, as PostgreSQL does in the C locale. One thread only. */
final class NumberWriter {
    private static final int ROMAN_WIDTH = 15;

    private final NumberTemplate template;
    private final boolean padded;
    private final boolean decimal;

    /** The number being written, without its sign, and how many places before it are empty. */
    private String digits = "";

    private int emptyPlaces;
    private boolean negative;

    NumberWriter(String source) {
        template = new NumberTemplate(source);
        padded = !template.has(Pattern.FM);
        decimal = template.has(Pattern.POINT);
    }

    void append(double number, TextBuffer out) {
        if (Double.isFinite(number)) {
            append(Decimals.shortest(number), out);
        } else {
            negative = number < 0;
            write(Double.isNaN(number) ? "NaN" : "Infinity", out);
        }
    }

    void append(BigDecimal number, TextBuffer out) {
        if (template.has(Pattern.EEEE)) {
            BigDecimal rounded = number.abs().round(new MathContext(template.fraction + 1, RoundingMode.HALF_UP));
            out.append(number.signum() < 0 ? "-" : " ")
                    .append(String.format(
                            Locale.ROOT,
                            "%." + template.fraction + "e",
                            rounded.signum() == 0 ? BigDecimal.ZERO : rounded));
            return;
        }
        BigDecimal rounded = number.movePointRight(template.shift).setScale(template.fraction, RoundingMode.HALF_UP);
        negative = rounded.signum() < 0;
        if (template.has(Pattern.RN)) {
            boolean fits = rounded.doubleValue() >= 1 && rounded.doubleValue() < 4000;
            digits = fits ? Numerals.roman(rounded.intValue()) : "#".repeat(ROMAN_WIDTH);
            template.items.forEach(item -> out.append(symbol(item)));
        } else {
            write(rounded.abs().toPlainString(), out);
        }
    }

    private void write(String number, TextBuffer out) {
        int whole = number.indexOf('.') < 0 ? number.length() : number.indexOf('.');
        digits = whole > template.whole ? "#".repeat(template.whole) + "." + "#".repeat(template.fraction) : number;
        emptyPlaces = Math.max(0, template.whole - whole);
        int last = lastShown();
        // 0.5 is written .5, unless the template asks for zeros, or nothing would follow the point.
        boolean hidesZero = digits.startsWith("0.") && template.firstZero == Integer.MAX_VALUE && last > 1;
        int first = Math.min(template.firstZero, emptyPlaces + (hidesZero ? 1 : 0));
        int places = template.whole + template.fraction + (decimal ? 1 : 0);
        int place = 0;
        for (Item item : template.items) {
            if (item.pattern().isPlace()) {
                out.append(place == first ? signBefore() : "");
                int index = place - emptyPlaces;
                if (place < first) {
                    out.append(space());
                } else if (index <= last) {
                    out.appendByte(index < 0 ? '0' : digits.charAt(index));
                }
                out.append(++place == places ? signAfter() : "");
            } else if (item.pattern() == Pattern.GROUP) {
                out.append(place > first ? "," : space());
            } else {
                out.append(symbol(item));
            }
        }
    }

    /** FM drops the zeros at the end of a fraction, back to the template's last 0. */
    private int lastShown() {
        int last = digits.length() - 1;
        if (!padded && template.fraction > 0) {
            while (digits.charAt(last) == '0' && last > template.zerosEnd - emptyPlaces) {
                last--;
            }
        }
        return last;
    }

    private String space() {
        return padded ? " " : "";
    }

    private String signBefore() {
        if (template.has(Pattern.S)) {
            return !template.leadingSign ? "" : negative ? "-" : "+";
        } else if (template.has(Pattern.MI) || template.has(Pattern.SG)) {
            return "";
        }
        return !negative ? space() : template.has(Pattern.PR) ? "<" : "-";
    }

    private String signAfter() {
        if (template.has(Pattern.PR)) {
            return negative ? ">" : space();
        }
        return !template.has(Pattern.S) || template.leadingSign ? "" : negative ? "-" : "+";
    }

    private String symbol(Item item) {
        return switch (item.pattern()) {
            case TEXT -> item.text();
            case L -> " ";
            case MI -> negative ? "-" : space();
            case PL -> negative ? space() : "+";
            case SG -> negative ? "-" : "+";
            case RN ->
                space().repeat(Math.max(0, ROMAN_WIDTH - digits.length()))
                        + (item.text().equals("RN") ? digits : Names.fold(digits));
            case TH ->
                negative || decimal || !Character.isDigit(digits.charAt(0))
                        ? ""
                        : Numerals.ordinal(
                                Long.parseLong(digits.substring(Math.max(0, digits.length() - 2))),
                                item.text().equals("TH"));
            default -> "";
        };
    }
}

package dev.quern.function;

import dev.quern.type.Names;
import java.util.List;

/** Roman numerals, ordinal endings and the literal text of templates, which dates and numbers share. */
final class Numerals {
    private static final List<String> SYMBOLS =
            List.of("M", "CM", "D", "CD", "C", "XC", "L", "XL", "X", "IX", "V", "IV", "I");
    private static final int[] VALUES = {1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1};

    private Numerals() {}

    static String roman(int number) {
        StringBuilder text = new StringBuilder();
        int rest = number;
        for (int i = 0; i < VALUES.length; i++) {
            text.append(SYMBOLS.get(i).repeat(rest / VALUES[i]));
            rest %= VALUES[i];
        }
        return text.toString();
    }

    static String ordinal(long number, boolean upper) {
        long last = Math.abs(number % 100) / 10 == 1 ? 0 : Math.abs(number % 10);
        String ending = last == 1 ? "ST" : last == 2 ? "ND" : last == 3 ? "RD" : "TH";
        return upper ? ending : Names.fold(ending);
    }

    /** Whether a template has this keyword at a position, all in upper case or all in lower. */
    static boolean hasKeyword(String template, int position, String keyword) {
        return template.startsWith(keyword, position) || template.startsWith(Names.fold(keyword), position);
    }

    /** Copies one character of a template, or a text in double quotes, and returns the position after it. */
    static int copyLiteral(String template, int position, StringBuilder out) {
        if (template.startsWith("\\\"", position)) {
            out.append('"');
            return position + 2;
        } else if (template.charAt(position) != '"') {
            out.appendCodePoint(template.codePointAt(position));
            return template.offsetByCodePoints(position, 1);
        }
        int at = position + 1;
        while (at < template.length() && template.charAt(at) != '"') {
            at += template.charAt(at) == '\\' && at + 1 < template.length() ? 1 : 0;
            out.append(template.charAt(at++));
        }
        return at + 1;
    }
}

package dev.quern.function;

import dev.quern.type.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The patterns of a template for dates and times. Of two that start alike, the longer comes first. */
enum DatePattern {
    AM(0, "A.M. P.M. AM PM"),
    BC(0, "A.D. B.C. AD BC"),
    MONTH(9, "MONTH"),
    MON(3, "MON"),
    DAY(9, "DAY"),
    DY(3, "DY"),
    RM(4, "RM"),
    TZH(2, "TZH"),
    TZM(2, "TZM"),
    TZ(0, "TZ"),
    OF(0, "OF"),
    FX(0, "FX"),
    // Numbers, from here on.
    HH24(2, "HH24"),
    HH12(2, "HH12 HH"),
    MI(2, "MI"),
    SSSS(0, "SSSSS SSSS"),
    SS(2, "SS"),
    MS(3, "MS FF3"),
    US(6, "US FF6"),
    FF1(1, "FF1"),
    FF2(2, "FF2"),
    FF4(4, "FF4"),
    FF5(5, "FF5"),
    MM(2, "MM"),
    DDD(3, "DDD"),
    DD(2, "DD"),
    D(1, "D"),
    Q(1, "Q"),
    WW(2, "WW"),
    W(1, "W"),
    J(0, "J"),
    CC(2, "CC"),
    Y_YYY(0, "Y,YYY"),
    YYYY(4, "YYYY"),
    YYY(3, "YYY"),
    YY(2, "YY"),
    Y(1, "Y"),
    IDDD(3, "IDDD"),
    ID(1, "ID"),
    IW(2, "IW"),
    IYYY(4, "IYYY"),
    IYY(3, "IYY"),
    IY(2, "IY"),
    I(1, "I"),
    TEXT(0, "");

    private static final List<String> MONTHS =
            List.of("January February March April May June July August September October November December".split(" "));
    private static final List<String> DAYS =
            List.of("Sunday Monday Tuesday Wednesday Thursday Friday Saturday".split(" "));

    /** The digits or letters that it is padded to. */
    final int width;

    private final String spellings;

    /**
     * A pattern in a template.
     *
     * @param text as it was written
     * @param ordinal TH or th, or else empty
     */
    record Item(DatePattern pattern, String text, boolean padded, String ordinal) {
        /** A name in the case of this pattern. */
        String inCase(String name) {
            if (Character.isLowerCase(text.charAt(0))) {
                return Names.fold(name);
            }
            return Character.isLowerCase(text.charAt(1)) ? name : name.toUpperCase(Locale.ROOT);
        }

        /** The words that it chooses from, if it is one that does. */
        List<String> words() {
            return switch (pattern) {
                case AM -> text.contains(".") ? List.of("A.M.", "P.M.") : List.of("AM", "PM");
                case BC -> text.contains(".") ? List.of("A.D.", "B.C.") : List.of("AD", "BC");
                case MONTH -> MONTHS;
                case DAY -> DAYS;
                case MON, DY ->
                    (pattern == MON ? MONTHS : DAYS)
                            .stream().map(name -> name.substring(0, 3)).toList();
                case RM ->
                    IntStream.rangeClosed(1, 12).mapToObj(Numerals::roman).toList();
                default -> List.of();
            };
        }
    }

    DatePattern(int width, String spellings) {
        this.width = width;
        this.spellings = spellings;
    }

    boolean isNumber() {
        return compareTo(HH24) >= 0 && this != TEXT;
    }

    boolean isFraction() {
        return compareTo(MS) >= 0 && compareTo(FF5) <= 0;
    }

    static List<Item> parse(String template) {
        List<Item> items = new ArrayList<>();
        int at = 0;
        while (at < template.length()) {
            boolean fill = Numerals.hasKeyword(template, at, "FM");
            boolean translated = Numerals.hasKeyword(template, at, "TM");
            at += fill || translated ? 2 : 0;
            Item keyword = keywordAt(template, at);
            if (keyword != null) {
                at += keyword.text.length();
                String ordinal = Numerals.hasKeyword(template, at, "TH") ? template.substring(at, at + 2) : "";
                at += ordinal.length();
                items.add(new Item(
                        keyword.pattern, keyword.text, !fill && (!translated || keyword.pattern.isNumber()), ordinal));
            } else if (at < template.length()) {
                StringBuilder text = new StringBuilder();
                at = Numerals.copyLiteral(template, at, text);
                items.add(new Item(TEXT, text.toString(), false, ""));
            }
        }
        return items;
    }

    private static @Nullable Item keywordAt(String template, int at) {
        if (at == template.length() || !Character.isLetter(template.charAt(at))) {
            return null;
        }
        for (DatePattern pattern : values()) {
            boolean name = pattern.compareTo(MONTH) >= 0 && pattern.compareTo(DY) <= 0;
            for (String spelling : pattern.spellings.split(" ", -1)) {
                if (pattern != TEXT
                        && (Numerals.hasKeyword(template, at, spelling)
                                || (name
                                        && template.startsWith(
                                                spelling.charAt(0) + Names.fold(spelling.substring(1)), at)))) {
                    return new Item(pattern, template.substring(at, at + spelling.length()), true, "");
                }
            }
        }
        return null;
    }
}

package dev.quern.format.csv;

import org.jspecify.annotations.Nullable;

/**
 * How one column of one file spells its values. What is null cannot be told from the rows seen so far.
 *
 * @param mark first the decimal point, then the comma
 * @param order first the day before the month, then after it
 * @param currency the one sign that its numbers may have, or nothing
 * @param wordsAreNull whether a bare NA or the like is NULL in text
 * @param emptyIsNull whether "" is
 */
public record CsvForm(
        @Nullable Choice mark,
        @Nullable Choice order,
        @Nullable String currency,
        @Nullable Boolean wordsAreNull,
        @Nullable Boolean emptyIsNull) {
    /** Which of two readings the values take. */
    public enum Choice {
        FIRST,
        SECOND,
        /** All of them fit both. */
        EITHER,
        /** Some fit only the one, and some only the other. */
        BOTH
    }

    /** Whether all that this tells is so in the other too. */
    boolean agreesWith(CsvForm whole) {
        return (mark == null || mark == whole.mark)
                && (order == null || order == whole.order)
                && (currency == null || currency.equals(whole.currency));
    }

    static String aboutWord(String word, boolean isNull) {
        return isNull
                ? "a bare %s is NULL, since the other text is quoted; pass --null '' to keep it".formatted(word)
                : "\"%s\" is kept as text; pass --null '%s' if it means NULL".formatted(word, word);
    }
}

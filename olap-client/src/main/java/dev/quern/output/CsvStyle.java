package dev.quern.output;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Set;

/**
 * How delimited text is written.
 *
 * @param nullText what stands for NULL; a value that is spelled the same is quoted
 * @param forceQuote the positions of the columns whose values are always quoted
 * @param guardsFormulas whether text that a spreadsheet would take for a formula gets an apostrophe before it
 */
public record CsvStyle(
        char delimiter,
        char quote,
        String nullText,
        Set<Integer> forceQuote,
        Charset encoding,
        boolean guardsFormulas) {
    public static final CsvStyle DEFAULT = new CsvStyle(',', '"', "", Set.of(), StandardCharsets.UTF_8);
    static final CsvStyle TABS = new CsvStyle('\t', '"', "", Set.of(), StandardCharsets.UTF_8);

    public CsvStyle(char delimiter, char quote, String nullText, Set<Integer> forceQuote, Charset encoding) {
        this(delimiter, quote, nullText, forceQuote, encoding, false);
    }

    /** For a download, which is most likely opened in a spreadsheet. Numbers stay as they are. */
    CsvStyle forSpreadsheets() {
        return new CsvStyle(delimiter, quote, nullText, forceQuote, encoding, true);
    }
}

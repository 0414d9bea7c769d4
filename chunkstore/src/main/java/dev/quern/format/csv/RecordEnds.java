package dev.quern.format.csv;

import dev.quern.format.text.Lines;

/**
 * Finds where a record ends without cutting it into fields, by following the quotes. A tokeniser then confirms it,
 * since text that ended within quotes would be refused. One thread only.
 */
final class RecordEnds {
    static final int NONE = -1;

    private final CsvDialect dialect;
    private boolean anyEscape;
    private boolean anySpacedQuote;
    private int openQuote;

    RecordEnds(CsvDialect dialect) {
        this.dialect = dialect;
    }

    /**
     * The position after the first line break that is outside quotes and not before {@code least}. A record starts at
     * {@code from}. A break that is the last of the text does not count, since more of it may follow.
     */
    int find(byte[] text, int from, int least, int end) {
        anyEscape = false;
        anySpacedQuote = false;
        openQuote = NONE;
        int at = from;
        int lineEnd = from;
        while (at < end) {
            if (lineEnd <= at) {
                lineEnd = Lines.next(text, Math.max(at, least), end);
            }
            int quote = dialect.hasQuote() ? Lines.find(text, at, lineEnd, dialect.quote()) : lineEnd;
            if (quote == lineEnd) {
                return lineEnd < end ? lineEnd : NONE;
            }
            at = opensField(text, from, quote) ? afterField(text, quote, end) : quote + 1;
        }
        return NONE;
    }

    private boolean opensField(byte[] text, int from, int quote) {
        int start = quote;
        while (start > from && !dialect.endsWithSeparator(text, from, start) && dialect.isPadding(text[start - 1])) {
            start--;
        }
        boolean opens = start == from || Lines.isBreak(text[start - 1]) || dialect.endsWithSeparator(text, from, start);
        anySpacedQuote |= opens && start < quote;
        return opens;
    }

    private int afterField(byte[] text, int opening, int end) {
        char quote = dialect.quote();
        int closing = Lines.find(text, opening + 1, end, quote);
        while (closing + 1 < end && text[closing + 1] == quote) {
            anyEscape = true;
            closing = Lines.find(text, closing + 2, end, quote);
        }
        openQuote = closing == end ? opening : NONE;
        anySpacedQuote |= closing + 1 < end && dialect.isPadding(text[closing + 1]);
        return closing + 1;
    }

    /** Whether the last search passed a doubled quote. */
    boolean anyEscape() {
        return anyEscape;
    }

    /** Whether it passed a quoted field with a space before or after it. */
    boolean anySpacedQuote() {
        return anySpacedQuote;
    }

    /** The quote that it found no end to, or {@link #NONE}. */
    int openQuote() {
        return openQuote;
    }
}

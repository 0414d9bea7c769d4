package dev.quern.format.text;

import dev.quern.type.DataType;
import dev.quern.type.TextParser;
import java.time.ZoneOffset;

/** Tells what kind of value a text in plain form is. One thread only. */
public final class ValueReader {
    /** The kinds of value that cannot share a type. */
    public enum Family {
        NUMBER("numbers"),
        BOOLEAN("true or false"),
        TIME("times of day"),
        LOCAL_TIME("dates or timestamps"),
        INSTANT("timestamps with a zone"),
        TEXT("text");

        final String plural;

        Family(String plural) {
            this.plural = plural;
        }
    }

    final TextParser doubles = new TextParser(DataType.DOUBLE, ZoneOffset.UTC);
    final TextParser longs = new TextParser(DataType.BIGINT, ZoneOffset.UTC);
    final FloatingDigits floating = new FloatingDigits(DataType.DOUBLE);
    private final TextParser dates = new TextParser(DataType.DATE, ZoneOffset.UTC);
    private final TextParser times = new TextParser(DataType.TIME, ZoneOffset.UTC);
    private final TextParser timestamps = new TextParser(DataType.TIMESTAMP, ZoneOffset.UTC);
    private final TextParser instants = new TextParser(DataType.TIMESTAMPTZ, ZoneOffset.UTC);
    private boolean timestamp;

    /** The text is trimmed, and not empty. If it is a number, it is added to the others. */
    Family classify(byte[] text, int start, int length, NumberProfile numbers) {
        timestamp = false;
        if (numbers.add(text, start, length, this)) {
            return Family.NUMBER;
        } else if (ExactParser.isWord(text, start, length, "true")
                || ExactParser.isWord(text, start, length, "false")) {
            return Family.BOOLEAN;
        } else if (length < 4 || !NumberProfile.isDigit(text[start])) {
            return Family.TEXT;
        } else if (text[start + 1] == ':' || text[start + 2] == ':') {
            // Without seconds, 1:30 is as likely a score or a duration.
            return length > 4 && times.fits(text, start, length) ? Family.TIME : Family.TEXT;
        } else if (length < 8 || (text[start + 4] != '-' && text[start + 4] != '/')) {
            return Family.TEXT;
        } else if (length <= 10 && dates.fits(text, start, length)) {
            return Family.LOCAL_TIME;
        } else if (timestamps.fits(text, start, length)) {
            timestamp = true;
            return Family.LOCAL_TIME;
        }
        return instants.fits(text, start, length) ? Family.INSTANT : Family.TEXT;
    }

    /** Whether the last value was a timestamp with no zone. */
    boolean wasTimestamp() {
        return timestamp;
    }
}

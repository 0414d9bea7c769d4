package dev.quern.pgwire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quern.memory.MemoryAccount;
import dev.quern.sql.CopyFormat;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/**
 * PostgreSQL's text and CSV formats, in UTF-8. Its CSV is not a library's: quotes may open anywhere in a field, and their
 * escape can be any character.
 */
final class CopyLines extends CopyRecords {
    /** The letters that follow a backslash, and what they stand for. */
    static final String LETTERS = "bfnrtv";

    static final String CONTROLS = "\b\f\n\r\t\013";

    private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

    private final CopyFormat format;
    private final boolean isCsv;
    private final char delimiter;
    private final char quote;
    private final byte[] nullText;

    /** The last byte of the lines so far. */
    private int ending = END;

    CopyLines(InputStream in, CopyFormat format, int columns, MemoryAccount memory) throws IOException {
        super(in, columns, memory);
        this.format = format;
        this.isCsv = format.kind() == CopyFormat.Kind.CSV;
        this.delimiter = format.style().delimiter();
        this.quote = format.style().quote();
        this.nullText = format.style().nullText().getBytes(UTF_8);
        if (sees(BYTE_ORDER_MARK)) {
            skip(BYTE_ORDER_MARK.length);
        }
    }

    @Override
    boolean readRow() throws IOException {
        if (peek(0) == '\\' && peek(1) == '.' && endsLine(peek(2))) {
            skip(2);
            while (peek(0) != END) {
                if (!endsLine(take())) {
                    throw malformed("more data follows the line \\., which marks the end");
                }
            }
        }
        if (peek(0) == END) {
            return false;
        }
        int after;
        do {
            after = isCsv ? csvField() : textField();
        } while (after == delimiter);
        if (after == '\r' && peek(0) == '\n') {
            after = take();
        }
        if (after != END) {
            checkEnding(after);
        }
        return true;
    }

    /** A stray CR among lines that end in LF belongs to a value, and must not cut its row in two. */
    private void checkEnding(int last) {
        if (ending != END && ending != last) {
            throw malformed("some lines end in CR alone, and others in LF; "
                    + (isCsv ? "quote a value that has a CR" : "write a CR in a value as \\r"));
        }
        ending = last;
    }

    /** Returns what ended it. */
    private int textField() throws IOException {
        // NULL is matched as it is spelled, so that \\N is a value.
        boolean isNull = sees(nullText) && endsField(peek(nullText.length));
        if (isNull) {
            skip(nullText.length);
        }
        int next = take();
        for (; !endsField(next); next = take()) {
            append(next == '\\' ? unescaped() : next);
        }
        endField(isNull);
        return next;
    }

    private int unescaped() throws IOException {
        if (Character.digit(peek(0), 8) >= 0) {
            return number(8, 3);
        }
        int letter = take();
        if (letter == END) {
            throw malformed("the data ends with a backslash");
        } else if (letter == 'x' && Character.digit(peek(0), 16) >= 0) {
            return number(16, 2);
        }
        int known = LETTERS.indexOf(letter);
        return known < 0 ? letter : CONTROLS.charAt(known);
    }

    private int number(int radix, int maxDigits) throws IOException {
        int value = 0;
        for (int digits = 0; digits < maxDigits && Character.digit(peek(0), radix) >= 0; digits++) {
            value = value * radix + Character.digit(take(), radix);
        }
        return value;
    }

    private int csvField() throws IOException {
        int start = size();
        boolean quoted = false;
        int next = take();
        for (; !endsField(next); next = take()) {
            if (next == quote) {
                quoted = true;
                readQuoted();
            } else {
                append(next);
            }
        }
        endField(Arrays.equals(bytes(), start, size(), nullText, 0, nullText.length)
                && (quoted
                        ? format.forceNull().contains(fields())
                        : !format.forceNotNull().contains(fields())));
        return next;
    }

    private void readQuoted() throws IOException {
        char escape = format.escape();
        while (true) {
            int next = take();
            if (next == escape && (peek(0) == quote || peek(0) == escape)) {
                next = take();
            } else if (next == quote) {
                return;
            } else if (next == END) {
                throw malformed("a quote is never closed");
            }
            append(next);
        }
    }

    private boolean endsField(int next) {
        return next == delimiter || endsLine(next);
    }

    private static boolean endsLine(int next) {
        return next == '\n' || next == '\r' || next == END;
    }

    private boolean sees(byte[] text) throws IOException {
        for (int i = 0; i < text.length; i++) {
            if (peek(i) != (text[i] & 0xFF)) {
                return false;
            }
        }
        return true;
    }

    private void skip(int count) throws IOException {
        for (int i = 0; i < count; i++) {
            take();
        }
    }
}

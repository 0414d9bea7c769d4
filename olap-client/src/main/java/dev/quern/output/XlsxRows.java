package dev.quern.output;

import dev.quern.type.TextBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Spells the rows and cells of a sheet as XML, into a buffer that its caller takes away. One thread at a time. */
final class XlsxRows {
    /** What XML cannot carry, and an underscore that would be taken for the start of the escape for such characters. */
    private static final Pattern ESCAPED =
            Pattern.compile("[\\x00-\\x08\\x0B\\x0C\\x0E-\\x1F\\uFFFE\\uFFFF]|_(?=x\\p{XDigit}{4})");

    private static final ByteSet SPECIAL =
            new ByteSet(value -> value < ' ' || value >= 0x80 || "<>&_".indexOf(value) >= 0);

    private static final byte[] ROW_START = ascii("<row r=\"");
    private static final byte[] ROW_END = ascii("</row>");
    private static final byte[] VALUE_END = ascii("</v></c>");
    private static final byte[] TEXT_END = ascii("</t></is></c>");
    private static final int LETTERS = 26;

    private final XlsxStyles styles;
    private final List<Tags> columns = new ArrayList<>();
    private final TextBuffer line = new TextBuffer();
    private TextBuffer xml = new TextBuffer();
    private int count;

    /** What a cell holds, and what follows its style up to its value. */
    enum Kind {
        NUMBER("t=\"n\"><v>"),
        BOOLEAN("t=\"b\"><v>"),
        TEXT("t=\"inlineStr\"><is><t>"),
        SPACED_TEXT("t=\"inlineStr\"><is><t xml:space=\"preserve\">");

        private final String opening;

        Kind(String opening) {
            this.opening = opening;
        }
    }

    /** What stands before and after the row's number in the last cell of a column, and most likely in the next. */
    private static final class Tags {
        final byte[] before;
        byte[] after = {};
        Kind kind = Kind.NUMBER;
        String format = XlsxStyles.GENERAL;
        boolean bold;

        Tags(int column) {
            before = ascii("<c r=\"" + columnName(column));
        }
    }

    XlsxRows(XlsxStyles styles) {
        this.styles = styles;
    }

    static String columnName(int column) {
        return (column < LETTERS ? "" : columnName(column / LETTERS - 1)) + (char) ('A' + column % LETTERS);
    }

    private static byte[] ascii(String text) {
        return text.getBytes(StandardCharsets.US_ASCII);
    }

    /** The rows that have been started. */
    int count() {
        return count;
    }

    int bytes() {
        return xml.length();
    }

    /** Gives up what has been spelled, and goes on in the other buffer. */
    TextBuffer exchange(TextBuffer next) {
        TextBuffer full = xml;
        xml = next;
        next.clear();
        return full;
    }

    void startRow() {
        line.clear();
        line.appendLong(++count);
        append(ROW_START);
        append(line);
        xml.appendByte('"').appendByte('>');
    }

    void endRow() {
        append(ROW_END);
    }

    /** A number or a boolean. Here and below, columns must ascend within a row. */
    void value(int column, Kind kind, String format, boolean bold, TextBuffer digits) {
        startCell(column, kind, format, bold);
        append(digits);
        append(VALUE_END);
    }

    /** Writes a text that is ASCII and needs no escape or other care, and else returns false. */
    boolean plainText(int column, boolean bold, TextBuffer text) {
        byte[] bytes = text.bytes();
        if (SPECIAL.occursIn(text, 0) || (text.length() > 0 && (bytes[0] == ' ' || bytes[text.length() - 1] == ' '))) {
            return false;
        }
        startCell(column, Kind.TEXT, XlsxStyles.TEXT, bold);
        append(text);
        append(TEXT_END);
        return true;
    }

    void text(int column, boolean bold, String text) {
        String escaped = text.indexOf('_') < 0 && text.chars().allMatch(next -> next >= ' ' && next < 0xFFFE)
                ? text
                : ESCAPED.matcher(text)
                        .replaceAll(
                                match -> "_x%04X_".formatted((int) match.group().charAt(0)));
        boolean spaced = !escaped.equals(escaped.strip()) || escaped.indexOf('\n') >= 0;
        startCell(column, spaced ? Kind.SPACED_TEXT : Kind.TEXT, XlsxStyles.TEXT, bold);
        xml.append(XlsxPackage.escape(escaped));
        append(TEXT_END);
    }

    private void startCell(int column, Kind kind, String format, boolean bold) {
        while (columns.size() <= column) {
            columns.add(new Tags(columns.size()));
        }
        Tags tags = columns.get(column);
        if (tags.kind != kind || tags.bold != bold || !tags.format.equals(format) || tags.after.length == 0) {
            tags.after = ascii("\" s=\"" + styles.numberOf(format, bold) + "\" " + kind.opening);
            tags.kind = kind;
            tags.format = format;
            tags.bold = bold;
        }
        append(tags.before);
        append(line);
        append(tags.after);
    }

    private void append(byte[] bytes) {
        xml.append(bytes, 0, bytes.length);
    }

    private void append(TextBuffer text) {
        xml.append(text.bytes(), 0, text.length());
    }
}

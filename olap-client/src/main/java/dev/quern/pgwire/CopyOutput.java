package dev.quern.pgwire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quern.sql.CopyFormat;
import dev.quern.sql.CopyFormat.Kind;
import dev.quern.statement.ResultSink;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import dev.quern.type.TextBuffer;
import dev.quern.type.WallClock;
import dev.quern.vector.Batch;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** Sends the rows of one COPY ... TO STDOUT, a message each, byte for byte as PostgreSQL spells them. */
final class CopyOutput implements ResultSink {
    private static final byte[] END_MARK = {'\\', '.'};

    private final Peer peer;
    private final MessageWriter out;
    private final CopyFormat format;
    private final Consumer<String> notices;
    private final byte[] nullText;
    private final TextBuffer value = new TextBuffer();

    private ColumnWriter[] columns = {};
    private int lineStart;
    private boolean begun;

    CopyOutput(Peer peer, CopyFormat format, Consumer<String> notices) {
        this.peer = peer;
        this.out = peer.out();
        this.format = format;
        this.notices = notices;
        this.nullText = format.style().nullText().getBytes(UTF_8);
    }

    @Override
    public void columns(List<String> names, List<DataType> types) {
        WallClock clock = new WallClock(peer.connection().timeZone());
        columns = types.stream()
                .map(type -> new ColumnWriter(type, format.kind() == Kind.BINARY, clock))
                .toArray(ColumnWriter[]::new);
        peer.forEngine(() -> {
            Copies.announce(out, 'H', format, columns.length);
            if (format.header() != CopyFormat.Header.NONE) {
                beginLine();
                for (int i = 0; i < columns.length; i++) {
                    value.clear();
                    value.append(names.get(i));
                    appendField(i, true, false);
                }
                endLine();
            }
        });
    }

    @Override
    public void batch(Batch batch) {
        for (int i = 0; i < columns.length; i++) {
            columns[i].load(batch.column(i));
        }
        peer.forEngine(() -> {
            peer.activity().check();
            for (int row = 0; row < batch.rowCount(); row++) {
                if (format.kind() == Kind.BINARY) {
                    RowWriter.writeRow(beginTuple(), columns, row);
                } else {
                    writeLine(row);
                }
            }
        });
    }

    @Override
    public void notice(String message) {
        notices.accept(message);
    }

    void finish() {
        if (format.kind() == Kind.BINARY) {
            beginTuple().int16(-1).end();
        }
        out.begin('c').end();
    }

    /** Clients expect the header in the message of the first row. */
    private MessageWriter beginTuple() {
        out.begin('d');
        if (!begun) {
            begun = true;
            out.body().append(Copies.SIGNATURE, 0, Copies.SIGNATURE.length);
            out.int32(0).int32(0);
        }
        return out;
    }

    private void writeLine(int row) {
        boolean anyForced = !format.style().forceQuote().isEmpty();
        beginLine();
        for (int i = 0; i < columns.length; i++) {
            // Escapes can double it.
            out.expect(2 * columns[i].largeSize(row));
            value.clear();
            appendField(
                    i,
                    columns[i].append(row, value),
                    anyForced && format.style().forceQuote().contains(i));
        }
        endLine();
    }

    private void appendField(int column, boolean present, boolean forceQuote) {
        TextBuffer line = out.body();
        if (column > 0) {
            line.appendByte(format.style().delimiter());
        }
        if (!present) {
            line.append(nullText, 0, nullText.length);
        } else if (format.kind() == Kind.TEXT) {
            appendEscaped(line);
        } else if (forceQuote || needsQuotes()) {
            appendQuoted(line);
        } else {
            line.append(value.bytes(), 0, value.length());
        }
    }

    private void appendEscaped(TextBuffer line) {
        byte[] bytes = value.bytes();
        char delimiter = format.style().delimiter();
        int plain = 0;
        for (int i = 0; i < value.length(); i++) {
            int next = bytes[i] & 0xFF;
            int control = next < ' ' ? CopyLines.CONTROLS.indexOf(next) : -1;
            if (control >= 0 || next == '\\' || next == delimiter) {
                line.append(bytes, plain, i - plain).appendByte('\\');
                line.appendByte(control < 0 ? next : CopyLines.LETTERS.charAt(control));
                plain = i + 1;
            }
        }
        line.append(bytes, plain, value.length() - plain);
    }

    private boolean needsQuotes() {
        byte[] bytes = value.bytes();
        char delimiter = format.style().delimiter();
        char quote = format.style().quote();
        for (int i = 0; i < value.length(); i++) {
            if (bytes[i] == delimiter || bytes[i] == quote || bytes[i] == '\n' || bytes[i] == '\r') {
                return true;
            }
        }
        return valueIs(nullText) || (columns.length == 1 && valueIs(END_MARK));
    }

    private boolean valueIs(byte[] text) {
        return Arrays.equals(value.bytes(), 0, value.length(), text, 0, text.length);
    }

    private void appendQuoted(TextBuffer line) {
        char quote = format.style().quote();
        line.appendByte(quote);
        for (int i = 0; i < value.length(); i++) {
            byte next = value.bytes()[i];
            if (next == quote || next == format.escape()) {
                line.appendByte(format.escape());
            }
            line.appendByte(next);
        }
        line.appendByte(quote);
    }

    private void beginLine() {
        lineStart = out.begin('d').body().length();
    }

    private void endLine() {
        TextBuffer line = out.int8('\n').body();
        Charset encoding = format.style().encoding();
        if (!encoding.equals(UTF_8)) {
            ByteBuffer bytes = encoded(new String(line.bytes(), lineStart, line.length() - lineStart, UTF_8), encoding);
            line.truncate(lineStart);
            line.append(bytes.array(), bytes.arrayOffset(), bytes.limit());
        }
        out.end();
    }

    private static ByteBuffer encoded(String line, Charset encoding) {
        try {
            return encoding.newEncoder().encode(CharBuffer.wrap(line));
        } catch (CharacterCodingException failure) {
            throw new QuernException(
                    ErrorCode.INVALID_ENCODING,
                    "the result has a character that %s lacks; leave ENCODING out for UTF-8".formatted(encoding),
                    failure);
        }
    }
}

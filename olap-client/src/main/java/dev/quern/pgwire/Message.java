package dev.quern.pgwire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import dev.quern.vector.Utf8Check;
import java.nio.ByteBuffer;

/** One message from the client, whose fields are read in order. A field that is not there fails the message alone. */
final class Message {
    private final char type;
    private final ByteBuffer body;

    Message(char type, ByteBuffer body) {
        this.type = type;
        this.body = body;
    }

    char type() {
        return type;
    }

    int remaining() {
        return body.remaining();
    }

    int int8() {
        return need(1).get() & 0xFF;
    }

    /** Unsigned, as counts are. */
    int int16() {
        return need(Short.BYTES).getShort() & 0xFFFF;
    }

    int int32() {
        return need(Integer.BYTES).getInt();
    }

    byte[] bytes(int count) {
        need(count);
        byte[] bytes = new byte[count];
        body.get(bytes);
        return bytes;
    }

    /** Up to a zero byte. */
    String string() {
        int end = body.position();
        while (end < body.limit() && body.get(end) != 0) {
            end++;
        }
        byte[] text = bytes(end - body.position());
        int8();
        return new String(checkText(text), UTF_8);
    }

    /** Call after the last field. */
    void end() {
        if (body.hasRemaining()) {
            throw malformed("is longer than its fields");
        }
    }

    /** Java would quietly replace what is not UTF-8. */
    static byte[] checkText(byte[] text) {
        return Utf8Check.skipAscii(text, 0, text.length) == text.length
                ? text
                : checkText(text, 0, text.length, new Utf8Check());
    }

    static byte[] checkText(byte[] text, int start, int length, Utf8Check check) {
        int bad = check.firstMalformed(text, start, start + length);
        if (bad >= 0) {
            throw new QuernException(
                    ErrorCode.INVALID_ENCODING,
                    "invalid byte sequence for encoding \"UTF8\": 0x%02x".formatted(text[bad] & 0xFF));
        }
        return text;
    }

    private ByteBuffer need(int count) {
        if (count < 0 || count > body.remaining()) {
            throw malformed("ends before its fields do");
        }
        return body;
    }

    private static QuernException malformed(String how) {
        return new QuernException(ErrorCode.PROTOCOL_VIOLATION, "the client's message " + how);
    }
}

package dev.quern.pgwire;

import dev.quern.memory.MemoryAccount;
import dev.quern.type.TextBuffer;

/** Builds the server's messages in one reused buffer, which is sent when it fills or is flushed. One thread at a time. */
final class MessageWriter {
    private static final int SEND_BYTES = 1 << 16;

    /** A buffer that a huge row has grown past this is not kept. */
    private static final int KEPT_BYTES = 1 << 18;

    /** The buffer doubles, and the old one lives until it has been copied. */
    private static final int GROWTH = 3;

    private final Link link;
    private final MemoryAccount memory;
    private TextBuffer buffer = new TextBuffer();

    /** Where the last whole message ends. What follows it is being built, or was left by a failure. */
    private int whole;

    MessageWriter(Link link, MemoryAccount memory) {
        this.link = link;
        this.memory = memory;
    }

    MessageWriter begin(char type) {
        buffer.truncate(whole);
        buffer.appendByte(type).extend(Integer.BYTES);
        return this;
    }

    /** To append to, until the message ends. */
    TextBuffer body() {
        return buffer;
    }

    /** Call before appending a value that may be large. Fails the statement if the budget has no room for the row. */
    void expect(long bytes) {
        long needed = buffer.length() + bytes;
        if (needed > KEPT_BYTES && GROWTH * needed > memory.held()) {
            memory.reserve(GROWTH * needed - memory.held());
        }
    }

    MessageWriter int8(int value) {
        buffer.appendByte(value);
        return this;
    }

    MessageWriter int16(int value) {
        BigEndian.appendShort(value, buffer);
        return this;
    }

    MessageWriter int32(int value) {
        BigEndian.appendInt(value, buffer);
        return this;
    }

    /** A zero byte ends it, so one that a user's text holds must not get through. */
    MessageWriter string(String text) {
        buffer.append(text.replace('\0', '\uFFFD')).appendByte(0);
        return this;
    }

    /** With nothing to mark its end. */
    MessageWriter text(String text) {
        buffer.append(text);
        return this;
    }

    void end() {
        BigEndian.putInt(buffer.length() - whole - 1, buffer, whole + 1);
        whole = buffer.length();
        if (whole >= SEND_BYTES) {
            flush();
        }
    }

    void flush() {
        byte[] bytes = buffer.bytes();
        int length = whole;
        whole = 0;
        if (bytes.length > KEPT_BYTES) {
            buffer = new TextBuffer();
        }
        try {
            link.write(bytes, length);
        } finally {
            if (memory.held() > 0) {
                memory.release(memory.held());
            }
        }
    }
}

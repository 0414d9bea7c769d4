package dev.quern.pgwire;

import dev.quern.memory.MemoryAccount;
import dev.quern.memory.MemoryBudget;
import dev.quern.sql.Footprint;
import dev.quern.type.ErrorCode;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Cuts the client's bytes into messages. A large one counts against the memory budget until it has been dealt with. */
final class MessageReader implements AutoCloseable {
    /** Enough for start-up parameters and a login, and all that a stranger can make the server hold. */
    private static final int LOGIN_BYTES = 10_000;

    private static final int SMALL_BYTES = 1 << 16;

    /** The message, the fields cut from it, and their text. */
    private static final int COPIES = 3;

    private final Link link;
    private final MemoryAccount memory;
    private final byte[] header = new byte[Integer.BYTES];
    private int maxBytes = LOGIN_BYTES;

    MessageReader(Link link, MemoryBudget budget) {
        this.link = link;
        this.memory = budget.openAccount(budget.limit());
    }

    void allow(int bytes) {
        maxBytes = bytes;
    }

    /** The first messages of a connection have no type. */
    Message untyped() {
        return body('\0');
    }

    /** Waits for the next message, and leaves it to be read. */
    char peek() {
        return (char) link.peek();
    }

    Message next() {
        release();
        link.read(header, 0, 1);
        return body((char) (header[0] & 0xFF));
    }

    /** Counts what the last message is about to become, until it has been dealt with. Fails it if there is no room. */
    void expect(long bytes) {
        Footprint.reserve(bytes, memory);
    }

    /** Says that the last message has been dealt with. */
    void release() {
        if (memory.held() > 0) {
            memory.release(memory.held());
        }
    }

    private Message body(char type) {
        link.read(header, 0, Integer.BYTES);
        long length = Integer.toUnsignedLong(ByteBuffer.wrap(header).getInt()) - Integer.BYTES;
        if (length < 0) {
            throw Hangup.violation("the client's message has an invalid length");
        } else if (length > maxBytes) {
            throw new Hangup(
                    ErrorCode.LIMIT_EXCEEDED,
                    "the client's message of %d bytes is over the limit of %d".formatted(length, maxBytes));
        }
        // The array grows as the bytes arrive, so a length that is only claimed takes no memory.
        byte[] body = new byte[(int) Math.min(length, SMALL_BYTES)];
        link.read(body, 0, body.length);
        while (body.length < length) {
            int had = body.length;
            int size = (int) Math.min(length, 2L * had);
            if (!memory.tryReserve((long) COPIES * (size - had))) {
                throw new Hangup(
                        ErrorCode.OUT_OF_MEMORY,
                        "the server has no memory for the client's message of %d bytes".formatted(length));
            }
            body = Arrays.copyOf(body, size);
            link.read(body, had, size - had);
        }
        return new Message(type, ByteBuffer.wrap(body));
    }

    @Override
    public void close() {
        memory.close();
    }
}

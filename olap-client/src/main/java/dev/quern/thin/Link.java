package dev.quern.thin;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import jdk.net.ExtendedSocketOptions;

/** Messages over a Unix socket: a kind, a length and a body. Any thread may send, and one receives. */
final class Link implements AutoCloseable {
    /** The most data in one message of a stream. */
    static final int CHUNK_BYTES = 1 << 16;

    /** Above what an operating system allows for arguments and environment together. */
    private static final int MAX_BYTES = 16 << 20;

    private static final int HEADER_BYTES = 1 + Integer.BYTES;

    /** Two builds must agree on the codes of OFFER and DECLINE, by which they find that they differ. */
    enum Kind {
        // From the client.
        OFFER('O'),
        /** Nothing runs before this, so until it is sent the client may still run the command itself. */
        GO('G'),
        /** The answer to READ, AVAILABLE or FLUSH. */
        ANSWER('a'),
        READ_FAILED('r'),
        WRITE_FAILED('w'),
        SIGNAL('S'),

        // From the server.
        ACCEPT('A'),
        DECLINE('D'),
        OUT('1'),
        ERR('2'),
        READ('0'),
        AVAILABLE('?'),
        FLUSH('F'),
        EXIT('X');

        private final byte code;

        Kind(char code) {
            this.code = (byte) code;
        }
    }

    record Message(Kind kind, byte[] body) {
        String text() {
            return new String(body, StandardCharsets.UTF_8);
        }

        int number() {
            return ByteBuffer.wrap(body).getInt();
        }
    }

    private final SocketChannel channel;

    Link(SocketChannel channel) {
        this.channel = channel;
    }

    /** Asks the kernel, so no file's permissions need be trusted. */
    boolean peerIs(UserPrincipal user) throws IOException {
        return channel.supportedOptions().contains(ExtendedSocketOptions.SO_PEERCRED)
                && channel.getOption(ExtendedSocketOptions.SO_PEERCRED).user().equals(user);
    }

    /** The user of this process, who in a container may have no name. */
    static UserPrincipal thisUser() throws IOException {
        Path self = Path.of("/proc/self");
        return Files.exists(self)
                ? Files.getOwner(self)
                : FileSystems.getDefault()
                        .getUserPrincipalLookupService()
                        .lookupPrincipalByName(System.getProperty("user.name"));
    }

    void send(Kind kind) throws IOException {
        send(kind, new byte[0], 0, 0);
    }

    void send(Kind kind, String text) throws IOException {
        byte[] body = text.getBytes(StandardCharsets.UTF_8);
        send(kind, body, 0, body.length);
    }

    void send(Kind kind, int number) throws IOException {
        send(kind, ByteBuffer.allocate(Integer.BYTES).putInt(number).array(), 0, Integer.BYTES);
    }

    synchronized void send(Kind kind, byte[] body, int offset, int length) throws IOException {
        ByteBuffer message = ByteBuffer.allocate(HEADER_BYTES + length);
        message.put(kind.code).putInt(length).put(body, offset, length).flip();
        // A pending interrupt would close the channel.
        boolean interrupted = Thread.interrupted();
        try {
            while (message.hasRemaining()) {
                channel.write(message);
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    Message receive() throws IOException {
        ByteBuffer header = read(HEADER_BYTES);
        int length = header.getInt(1);
        for (Kind kind : Kind.values()) {
            if (kind.code == header.get(0) && length >= 0 && length <= MAX_BYTES) {
                return new Message(kind, read(length).array());
            }
        }
        throw new IOException("a message is malformed");
    }

    private ByteBuffer read(int length) throws IOException {
        ByteBuffer buffer = ByteBuffer.allocate(length);
        while (buffer.hasRemaining()) {
            if (channel.read(buffer) < 0) {
                throw new EOFException("the connection was closed");
            }
        }
        return buffer;
    }

    /** Also wakes the threads that are blocked on it. */
    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException ignored) {
            // The peer sees the end of the stream either way.
        }
    }
}

package dev.quern.pgwire;

import dev.quern.memory.MemoryAccount;
import dev.quern.sql.CopyFormat;
import dev.quern.statement.CopyChannel;
import dev.quern.statement.Execution;
import dev.quern.statement.Outcome;
import dev.quern.statement.ResultSink;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.QuernException;
import dev.quern.vector.Batch;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** The messages that begin, carry and end a COPY. */
record Copies(Peer peer, Consumer<String> notices) implements CopyChannel {
    /** What the binary format begins with. */
    static final byte[] SIGNATURE = {'P', 'G', 'C', 'O', 'P', 'Y', '\n', -1, '\r', '\n', 0};

    @Override
    public void receive(CopyFormat format, List<Field> columns, Execution execution, Consumer<Batch> rows) {
        peer.forEngine(() -> {
            announce(peer.out(), 'G', format, columns.size());
            peer.out().flush();
            try (MemoryAccount memory = execution.memory().child();
                    InputStream sent = new Sent(execution)) {
                new CopyInput(format, columns, peer.connection().timeZone(), memory).read(sent, rows);
                // Only the client's last word says that it has not failed.
                sent.transferTo(OutputStream.nullOutputStream());
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        });
    }

    @Override
    public Outcome send(CopyFormat format, Function<ResultSink, Outcome> query) {
        CopyOutput output = new CopyOutput(peer, format, notices);
        Outcome outcome = query.apply(output);
        peer.forEngine(output::finish);
        return outcome;
    }

    static void announce(MessageWriter out, char type, CopyFormat format, int columns) {
        RowWriter.checkWidth(columns);
        int code = format.kind() == CopyFormat.Kind.BINARY ? 1 : 0;
        out.begin(type).int8(code).int16(columns);
        for (int column = 0; column < columns; column++) {
            out.int16(code);
        }
        out.end();
    }

    /** The contents of the client's messages, which may cut a row anywhere. */
    private final class Sent extends InputStream {
        private final Execution execution;
        private ByteBuffer data = ByteBuffer.allocate(0);
        private boolean ended;

        Sent(Execution execution) {
            this.execution = execution;
        }

        @Override
        public int read() {
            return hasMore() ? data.get() & 0xFF : -1;
        }

        @Override
        public int read(byte[] target, int offset, int length) {
            if (length > 0 && !hasMore()) {
                return -1;
            }
            int count = Math.min(length, data.remaining());
            data.get(target, offset, count);
            return count;
        }

        private boolean hasMore() {
            while (!ended && !data.hasRemaining()) {
                Message message = peer.in().next();
                execution.cancellation().check();
                switch (message.type()) {
                    case 'd' -> data = ByteBuffer.wrap(message.bytes(message.remaining()));
                    case 'c' -> ended = true;
                    case 'f' ->
                        throw new QuernException(
                                ErrorCode.CANCELLED, "the client gave up its COPY: " + message.string());
                    // A client sends these before it learns that the statement is a COPY.
                    case 'H', 'S' -> {}
                    default -> throw Hangup.violation("the client sent another message in the middle of a COPY");
                }
            }
            return !ended;
        }
    }
}

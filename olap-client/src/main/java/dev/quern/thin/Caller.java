package dev.quern.thin;

import dev.quern.thin.Link.Kind;
import dev.quern.thin.Link.Message;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/** The streams of a client, as its command in the server sees them. They fail as the client's own do. */
public final class Caller {
    /** Input that was cut off must never look as if it had ended, or half a statement would run. */
    private static final Message GONE =
            new Message(Kind.READ_FAILED, "the client has gone".getBytes(StandardCharsets.UTF_8));

    private final Link link;
    private final BlockingQueue<Message> answers = new LinkedBlockingQueue<>();
    private final InputStream in = new Input();
    private final OutputStream out = new Output(Kind.OUT);
    private final PrintStream err = new PrintStream(new Output(Kind.ERR), true, StandardCharsets.UTF_8);
    private volatile @Nullable String writeFailure;

    Caller(Link link) {
        this.link = link;
    }

    public InputStream in() {
        return in;
    }

    public OutputStream out() {
        return out;
    }

    public PrintStream err() {
        return err;
    }

    /** Takes the client's messages until it has gone. A signal and its going both stop the command. */
    void listen(Runnable stop) {
        try {
            while (true) {
                Message message = link.receive();
                switch (message.kind()) {
                    case ANSWER, READ_FAILED -> answers.add(message);
                    case WRITE_FAILED -> writeFailure = message.text();
                    case SIGNAL -> stop.run();
                    default -> throw new IOException("unexpected " + message.kind());
                }
            }
        } catch (IOException gone) {
            link.close();
        } finally {
            answers.add(GONE);
            stop.run();
        }
    }

    private synchronized Message ask(Kind question, int number) throws IOException {
        link.send(question, number);
        try {
            Message answer = answers.take();
            if (answer.kind() == Kind.READ_FAILED) {
                throw new IOException(answer.text());
            }
            return answer;
        } catch (InterruptedException interrupted) {
            // The answer would be taken for that of the next question.
            link.close();
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the command was interrupted");
        }
    }

    private final class Input extends InputStream {
        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            if (length == 0) {
                return 0;
            }
            byte[] bytes = ask(Kind.READ, Math.min(length, Link.CHUNK_BYTES)).body();
            System.arraycopy(bytes, 0, target, offset, bytes.length);
            return bytes.length == 0 ? -1 : bytes.length;
        }

        @Override
        public int available() throws IOException {
            return ask(Kind.AVAILABLE, 0).number();
        }
    }

    /** A write does not wait for the client, so its failure shows at a later one, or at the latest at the flush. */
    private final class Output extends OutputStream {
        private final Kind kind;

        Output(Kind kind) {
            this.kind = kind;
        }

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            for (int sent = 0; sent < length; sent += Link.CHUNK_BYTES) {
                check();
                link.send(kind, bytes, offset + sent, Math.min(Link.CHUNK_BYTES, length - sent));
            }
        }

        @Override
        public void flush() throws IOException {
            if (kind == Kind.OUT) {
                ask(Kind.FLUSH, 0);
                check();
            }
        }

        private void check() throws IOException {
            String failure = writeFailure;
            if (kind == Kind.OUT && failure != null) {
                throw new IOException(failure);
            }
        }
    }
}

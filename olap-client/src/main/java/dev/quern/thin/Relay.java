package dev.quern.thin;

import dev.quern.thin.Link.Kind;
import dev.quern.thin.Link.Message;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** The client's side of a command that a server has accepted: it reads and writes the streams as the server asks. */
final class Relay {
    private static final int FAILED = 1;

    /** As long as a command in its own process waits for its cancelled work. */
    private static final int CLEANUP_SECONDS = 10;

    private final Link link;
    private final InputStream in;
    private final OutputStream out;
    private final PrintStream err;
    private final CountDownLatch ended = new CountDownLatch(1);
    private boolean outFailed;
    private volatile boolean awaitingInput;
    private volatile boolean signalled;

    Relay(Link link, InputStream in, OutputStream out, PrintStream err) {
        this.link = link;
        this.in = in;
        this.out = out;
        this.err = err;
    }

    /** Returns the exit status. */
    int run() {
        Thread onSignal = new Thread("quern-stop") {
            @Override
            public void run() {
                interruptCommand();
            }
        };
        try {
            Runtime.getRuntime().addShutdownHook(onSignal);
        } catch (IllegalStateException alreadyExiting) {
            return FAILED;
        }
        try {
            link.send(Kind.GO);
            return serve();
        } catch (IOException lost) {
            if (!signalled) {
                err.println("IO_ERROR: the server stopped while it ran this command. Its last statement may or may not"
                        + " have been committed, so look before you run it again.");
            }
            return FAILED;
        } finally {
            ended.countDown();
            try {
                Runtime.getRuntime().removeShutdownHook(onSignal);
            } catch (IllegalStateException alreadyExiting) {
                // The hook has started, and has nothing left to wait for.
            }
        }
    }

    private int serve() throws IOException {
        while (true) {
            Message message = link.receive();
            Kind kind = message.kind();
            if (kind == Kind.EXIT) {
                return message.number();
            } else if (kind == Kind.ERR) {
                err.write(message.body());
                err.flush();
            } else if (kind == Kind.OUT) {
                write(message.body());
            } else if (kind == Kind.FLUSH) {
                link.send(Kind.ANSWER);
            } else if (kind == Kind.READ || kind == Kind.AVAILABLE) {
                read(message);
            } else {
                throw new IOException("unexpected " + kind);
            }
        }
    }

    private void write(byte[] bytes) throws IOException {
        if (!outFailed) {
            try {
                out.write(bytes);
                out.flush();
            } catch (IOException failure) {
                outFailed = true;
                link.send(Kind.WRITE_FAILED, String.valueOf(failure.getMessage()));
            }
        }
    }

    /** Only when asked, so that a command which reads nothing leaves its input to the next. */
    private void read(Message request) throws IOException {
        byte[] buffer = new byte[request.kind() == Kind.READ ? request.number() : 0];
        int count;
        awaitingInput = true;
        try {
            if (signalled) {
                throw new IOException("the command was interrupted");
            }
            count = request.kind() == Kind.READ ? in.read(buffer) : in.available();
        } catch (IOException failure) {
            link.send(Kind.READ_FAILED, String.valueOf(failure.getMessage()));
            return;
        } finally {
            awaitingInput = false;
        }
        if (request.kind() == Kind.READ) {
            link.send(Kind.ANSWER, buffer, 0, Math.max(0, count));
        } else {
            link.send(Kind.ANSWER, count);
        }
    }

    /** Holds the process until the server has stopped the command and said so. */
    private void interruptCommand() {
        signalled = true;
        try {
            link.send(Kind.SIGNAL);
            if (!awaitingInput) {
                ended.await(CLEANUP_SECONDS, TimeUnit.SECONDS);
            }
        } catch (IOException | InterruptedException gone) {
            // The server stops the command of a client that has left, too.
        }
    }
}

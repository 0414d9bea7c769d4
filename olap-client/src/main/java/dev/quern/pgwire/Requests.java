package dev.quern.pgwire;

import dev.quern.session.Connection;
import dev.quern.session.TransactionStatus;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.util.HashMap;
import java.util.Map;

/** Answers the messages of a client that has logged in, and recovers from those that fail. */
final class Requests {
    private static final String KNOWN_TYPES = "QPBDECHSFXdcf";

    private final Peer peer;
    private final Connection connection;
    private final MessageWriter out;
    private final ExtendedQuery extended;
    private final Map<String, String> reported = new HashMap<>();

    /** Of the statement at hand. */
    private Origin origin = Origin.NONE;

    /** After a failure, the rest of its batch was sent in vain. */
    private boolean awaitsSync;

    Requests(Peer peer) {
        this.peer = peer;
        this.connection = peer.connection();
        this.out = peer.out();
        this.extended = new ExtendedQuery(peer, focused -> origin = focused);
    }

    /** Returns when the client says goodbye. */
    void serve(int secret) {
        reportSettings();
        out.begin('K').int32(connection.processId()).int32(secret).end();
        ready();
        while (true) {
            char type = peer.in().peek();
            if (KNOWN_TYPES.indexOf(type) < 0) {
                throw Hangup.violation("the client sent a message of the unknown type " + (int) type);
            } else if (type == 'X') {
                return;
            }
            answer(peer.in().next());
            origin = Origin.NONE;
        }
    }

    boolean inTransaction() {
        return connection.transactionStatus() != TransactionStatus.IDLE;
    }

    private void answer(Message message) {
        char type = message.type();
        // What is left of a COPY that has failed needs no answer.
        if (type == 'd' || type == 'c' || type == 'f' || (awaitsSync && type != 'S')) {
            return;
        }
        peer.activity().checkAlive();
        peer.activity().begin();
        awaitsSync = !attempt(() -> dispatch(message));
        if (type == 'S' || type == 'Q' || type == 'F') {
            awaitsSync = false;
            attempt(peer::endImplicit);
            if (!inTransaction()) {
                connection.portals().closeUnheld();
            }
            ready();
        } else if (awaitsSync) {
            rest();
        }
    }

    private void dispatch(Message message) {
        switch (message.type()) {
            case 'Q' -> {
                origin = new Origin(message.string(), 0);
                message.end();
                SimpleQuery.run(origin.text(), peer);
            }
            case 'P' -> extended.parse(message);
            case 'B' -> extended.bind(message);
            case 'D' -> extended.describe(message);
            case 'E' -> extended.execute(message);
            case 'C' -> extended.close(message);
            case 'H' -> rest();
            case 'S' -> message.end();
            default -> throw new QuernException(ErrorCode.NOT_SUPPORTED, "the function call message is not supported");
        }
    }

    /** Tells the client if it fails. */
    private boolean attempt(Runnable step) {
        try {
            step.run();
            return true;
        } catch (Hangup hangup) {
            throw hangup;
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError thrown) {
            peer.activity().checkAlive();
            QuernException failure = QuernException.from(thrown);
            if (failure.code() == ErrorCode.LOGIN_FAILED) {
                // If the user has been dropped this fails too, and ends the conversation.
                connection.user();
            }
            connection.failTransaction();
            Reports.error(out, failure, origin.positionOf(failure));
            return false;
        }
    }

    private void ready() {
        peer.in().release();
        reportSettings();
        char status = switch (connection.transactionStatus()) {
            case IDLE -> 'I';
            case OPEN -> 'T';
            case FAILED -> 'E';
        };
        out.begin('Z').int8(status).end();
        rest();
    }

    /** The client has all its answers, and may take its time. */
    private void rest() {
        peer.activity().rest();
        out.flush();
    }

    private void reportSettings() {
        connection.reportedSettings().forEach((name, value) -> {
            if (!value.equals(reported.put(name, value))) {
                out.begin('S').string(name).string(value).end();
            }
        });
    }
}

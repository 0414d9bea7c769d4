package dev.quern.pgwire;

import dev.quern.session.Connection;
import dev.quern.statement.Outcome;

/** A client that has logged in: its connection to the engine, and the messages from and to it. */
record Peer(Connection connection, MessageReader in, MessageWriter out, Activity activity) {
    /** Talks to the client from inside a statement. If that ends the conversation, the statement fails first. */
    void forEngine(Runnable talk) {
        try {
            talk.run();
        } catch (Hangup hangup) {
            activity.end(hangup);
            throw hangup.asFailure();
        }
    }

    void complete(Outcome outcome) {
        if (!outcome.message().isEmpty() && connection.wantsOutcomes()) {
            Reports.outcome(out, outcome.message());
        }
        out.begin('C').string(outcome.tag()).end();
    }

    /** Commits the implicit transaction, if there is one. */
    void endImplicit() {
        connection.endImplicit(Results.describing(this));
    }
}

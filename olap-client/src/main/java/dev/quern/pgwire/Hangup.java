package dev.quern.pgwire;

import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;

/** Ends a conversation, where a {@link QuernException} only ends a statement. The client is told, if it still listens. */
final class Hangup extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final ErrorCode code;

    Hangup(ErrorCode code, String message) {
        super(message, null, false, false);
        this.code = code;
    }

    static Hangup violation(String message) {
        return new Hangup(ErrorCode.PROTOCOL_VIOLATION, message);
    }

    static Hangup lost() {
        return new Hangup(ErrorCode.CONNECTION_LOST, "the connection to the client was lost");
    }

    ErrorCode code() {
        return code;
    }

    /** For the engine, whose statement must fail. */
    QuernException asFailure() {
        return new QuernException(code, String.valueOf(getMessage()));
    }
}

package dev.quern.pgwire;

import dev.quern.sql.SqlScript;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import dev.quern.type.QuernException.Position;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Errors and notices, as the client gets them. */
final class Reports {
    private static final Logger LOG = LoggerFactory.getLogger(Reports.class);

    private Reports() {}

    /** @param sql what the client sent, in which the failure's position lies */
    static void error(MessageWriter out, QuernException failure, String sql) {
        if (failure.code() == ErrorCode.INTERNAL_ERROR) {
            logBug(failure);
        }
        begin(out, 'E', "ERROR", failure.code().sqlState(), String.valueOf(failure.getMessage()));
        out.int8('R').string(failure.code().name());
        Position position = failure.position();
        if (position != null && !sql.isEmpty()) {
            out.int8('P').string(Integer.toString(SqlScript.charactersBefore(sql, position) + 1));
        }
        out.int8(0).end();
    }

    static void fatal(MessageWriter out, Hangup hangup) {
        begin(out, 'E', "FATAL", hangup.code().sqlState(), String.valueOf(hangup.getMessage()));
        out.int8('R').string(hangup.code().name()).int8(0).end();
        out.flush();
    }

    static void notice(MessageWriter out, String message) {
        begin(out, 'N', "NOTICE", "00000", message);
        out.int8(0).end();
    }

    /** Without its message, which may quote a statement or a password. */
    static void logBug(Throwable failure) {
        Throwable cause = failure;
        while (cause instanceof QuernException && cause.getCause() != null) {
            cause = cause.getCause();
        }
        Throwable trace = new Throwable(cause.getClass().getName());
        trace.setStackTrace(cause.getStackTrace());
        LOG.error("internal error while serving a client", trace);
    }

    private static void begin(MessageWriter out, char type, String severity, String sqlState, String message) {
        out.begin(type).int8('S').string(severity).int8('V').string(severity);
        out.int8('C').string(sqlState).int8('M').string(message);
    }
}

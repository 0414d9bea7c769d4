package dev.quern.cli;

import dev.quern.sql.SqlText;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import dev.quern.type.QuernException.Position;
import dev.quern.type.Reasons;
import java.sql.SQLException;
import java.util.Optional;
import java.util.stream.Stream;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** Turns what the driver throws back into the failure that the server had. */
final class RemoteErrors {
    private RemoteErrors() {}

    static QuernException of(SQLException failure, SqlText statement) {
        int position = report(failure).map(ServerErrorMessage::getPosition).orElse(0);
        return position > 0 ? of(failure).at(place(statement, position - 1)) : of(failure);
    }

    static QuernException of(SQLException failure) {
        return fromServer(failure).orElseGet(() -> fromDriver(failure));
    }

    /** Empty if the server said nothing. */
    static Optional<QuernException> fromServer(SQLException failure) {
        return report(failure)
                .map(report -> new QuernException(code(report), String.valueOf(report.getMessage()), failure));
    }

    private static Optional<ServerErrorMessage> report(SQLException failure) {
        return failure instanceof PSQLException reported
                ? Optional.ofNullable(reported.getServerErrorMessage())
                : Optional.empty();
    }

    /** Several codes share a SQLSTATE, so Quern's server gives the name as the routine. */
    private static ErrorCode code(ServerErrorMessage report) {
        return Stream.concat(
                        Stream.of(ErrorCode.values()).filter(code -> code.name().equals(report.getRoutine())),
                        Stream.of(ErrorCode.values())
                                .filter(code -> code.sqlState().equals(report.getSQLState())))
                .findFirst()
                .orElse(ErrorCode.IO_ERROR);
    }

    private static QuernException fromDriver(SQLException failure) {
        boolean lost = String.valueOf(failure.getSQLState()).startsWith("08");
        return new QuernException(
                ErrorCode.IO_ERROR,
                lost
                        ? "the connection to the server was lost, so a write that was running may or may not have been"
                                + " committed: " + Reasons.of(failure)
                        : Reasons.of(failure),
                failure);
    }

    /** The place in the script that so many of a statement's characters come before. */
    private static Position place(SqlText statement, int characters) {
        String text = statement.text();
        String before = text.substring(
                0, text.offsetByCodePoints(0, Math.min(characters, text.codePointCount(0, text.length()))));
        String[] lines = before.split("\r\n|\r|\n", -1);
        String last = lines[lines.length - 1];
        return new Position(
                statement.start().line() + lines.length - 1,
                (lines.length == 1 ? statement.start().column() : 1) + last.codePointCount(0, last.length()));
    }
}

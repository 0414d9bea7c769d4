package dev.quern.format.jdbc;

import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import dev.quern.type.Reasons;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import java.util.Properties;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** A query in a transaction of its own that is never committed, whose failures show no secret. One thread at a time. */
final class JdbcQuery implements AutoCloseable {
    /** The driver holds a whole fetch, outside the memory budget, so the first is small and the others go by the widest row. */
    private static final int FIRST_FETCH_ROWS = 64;

    private static final int MAX_FETCH_ROWS = 4096;
    private static final int FETCH_BYTES = 4 << 20;

    /** Logs a URL that it cannot parse, password and all. Held here, or the level would be collected with it. */
    private static final Logger POSTGRESQL_LOG = Logger.getLogger("org.postgresql");

    private final String url;
    private final String sql;
    private final @Nullable String password = System.getenv("QUERN_JDBC_PASSWORD");
    private final Connection connection;
    private @Nullable Statement statement;
    private long widestRow;

    JdbcQuery(String url, String sql) {
        this.url = url;
        this.sql = sql;
        POSTGRESQL_LOG.setLevel(Level.OFF);
        Properties login = new Properties();
        Optional.ofNullable(System.getenv("QUERN_JDBC_USER")).ifPresent(user -> login.setProperty("user", user));
        Optional.ofNullable(password).ifPresent(secret -> login.setProperty("password", secret));
        try {
            DriverManager.getDriver(url);
        } catch (SQLException e) {
            throw new QuernException(
                    ErrorCode.INVALID_PARAMETER,
                    "no JDBC driver takes %s; write it like jdbc:postgresql://host:5432/database?user=name, and for another database name its driver's jar in QUERN_CLASSPATH"
                            .formatted(JdbcUrls.shown(url)));
        }
        try {
            connection = DriverManager.getConnection(url, login);
        } catch (SQLException | RuntimeException e) {
            throw failure("cannot connect to", e);
        }
    }

    /** Ends the life of the last result. Where the database can, each run sees the same rows. */
    ResultSet run() throws SQLException {
        if (statement != null) {
            statement.close();
        } else if (connection.getMetaData().supportsTransactions()) {
            if (url.startsWith("jdbc:postgresql:")) {
                connection.setReadOnly(true);
                connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
            }
            // Outside a transaction, some drivers fetch all rows at once.
            connection.setAutoCommit(false);
        }
        statement = connection.createStatement(ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_READ_ONLY);
        // MySQL's driver streams only when it is given this very number.
        boolean mysql = connection.getMetaData().getDriverName().startsWith("MySQL");
        statement.setFetchSize(mysql ? Integer.MIN_VALUE : FIRST_FETCH_ROWS);
        return statement.executeQuery(sql);
    }

    void fitFetches(ResultSet result, long rowBytes) throws SQLException {
        if (rowBytes > widestRow) {
            widestRow = rowBytes;
            result.setFetchSize((int) Math.max(1, Math.min(MAX_FETCH_ROWS, FETCH_BYTES / rowBytes)));
        }
    }

    /** The cause is left out, since a stack trace would show its message as it was. */
    QuernException failure(String action, Exception cause) {
        if (cause instanceof QuernException known) {
            return known;
        }
        String state = cause instanceof SQLException failure ? String.valueOf(failure.getSQLState()) : "";
        ErrorCode code = state.startsWith("28")
                ? ErrorCode.LOGIN_FAILED
                : state.startsWith("42") || state.startsWith("22") ? ErrorCode.INVALID_PARAMETER : ErrorCode.IO_ERROR;
        return new QuernException(
                code,
                "%s %s: %s"
                        .formatted(
                                action,
                                JdbcUrls.shown(url),
                                JdbcUrls.withoutSecrets(Reasons.of(cause), url, password)
                                        .replaceAll("\\s*\n\\s*", "; ")));
    }

    @Override
    public void close() {
        try (connection) {
            if (statement != null) {
                statement.close();
            }
            if (!connection.getAutoCommit()) {
                connection.rollback();
            }
        } catch (SQLException ignored) {
            // Nothing was written, and the rows are either all loaded or the load has failed for a better reason.
        }
    }
}

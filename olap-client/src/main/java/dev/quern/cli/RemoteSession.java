package dev.quern.cli;

import dev.quern.operator.JobMetrics;
import dev.quern.session.ResultHandler;
import dev.quern.session.TransactionStatus;
import dev.quern.sql.CommandTags;
import dev.quern.sql.SqlText;
import dev.quern.statement.Outcome;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import dev.quern.type.ZoneNames;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.TransactionState;
import org.postgresql.util.PSQLWarning;

/** A session on a remote server, through PostgreSQL's driver. */
final class RemoteSession implements Session {
    private static final Set<String> QUERY_WORDS = Set.of("select", "with", "values", "table", "(");
    private static final String NAMES = """
            SELECT schema_name FROM information_schema.schemata
            UNION SELECT table_name FROM information_schema.tables WHERE table_schema NOT IN ('pg_catalog', 'information_schema')
            UNION SELECT column_name FROM information_schema.columns WHERE table_schema NOT IN ('pg_catalog', 'information_schema')
            ORDER BY 1""";

    private final RemoteAddress address;
    private final BaseConnection connection;
    private volatile boolean cancelled;

    RemoteSession(RemoteAddress address, Map<String, String> settings, Console console) {
        this.address = address;
        this.connection = RemoteLogin.open(address, settings, console);
        try {
            // The driver has named a zone of its own, which wins over the options and over SET GLOBAL.
            String zone = settings.containsKey("timezone")
                    ? settings.get("timezone")
                    : column("SHOW GLOBAL timezone").get(0);
            if (!zone.equals("UTC")) {
                column("SELECT set_config('timezone', '" + zone.replace("'", "''") + "', false)");
            }
        } catch (QuernException failure) {
            close();
            throw failure;
        }
    }

    @Override
    public void execute(SqlText sql, ResultHandler handler) {
        cancelled = false;
        if (CommandTags.copiesWithClient(sql)) {
            throw new QuernException(
                    ErrorCode.NOT_SUPPORTED, "COPY with STDIN or STDOUT needs psql. To export, use --format csv.");
        }
        try {
            // The driver fetches rows in parts only inside a transaction, so a query outside of any gets its own.
            boolean outside = connection.getTransactionState() == TransactionState.IDLE;
            boolean ownTransaction = outside && QUERY_WORDS.contains(CommandTags.firstWord(sql));
            connection.setAutoCommit(outside && !ownTransaction);
            try {
                Outcome outcome = run(sql, handler);
                if (ownTransaction) {
                    connection.commit();
                }
                handler.completed(outcome);
            } finally {
                if (ownTransaction && !connection.isClosed()) {
                    connection.rollback();
                }
            }
        } catch (SQLException failure) {
            throw RemoteErrors.of(failure, sql);
        }
    }

    /** The server's settings do not bind this machine. */
    @Override
    public int outputThreads() {
        return Runtime.getRuntime().availableProcessors();
    }

    @Override
    public TransactionStatus transactionStatus() {
        return switch (connection.getTransactionState()) {
            case IDLE -> TransactionStatus.IDLE;
            case OPEN -> TransactionStatus.OPEN;
            case FAILED -> TransactionStatus.FAILED;
        };
    }

    private Outcome run(SqlText sql, ResultHandler handler) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.setFetchSize(RemoteRows.ROWS);
            boolean hasRows;
            String message;
            try {
                hasRows = statement.execute(sql.text());
            } finally {
                message = passNotices(statement.getWarnings(), handler);
            }
            long rows = hasRows ? passRows(statement.getResultSet(), handler) : statement.getLargeUpdateCount();
            return new Outcome(rows, message, new JobMetrics());
        }
    }

    private long passRows(ResultSet result, ResultHandler handler) throws SQLException {
        RemoteRows rows = new RemoteRows(result, timeZone(), handler);
        long total = 0;
        for (int count; (count = rows.passBatch()) > 0; total += count) {
            // Between two fetches the server has nothing to cancel.
            if (cancelled) {
                throw new QuernException(ErrorCode.CANCELLED, "the statement was cancelled");
            }
        }
        passNotices(result.getWarnings(), handler);
        return total;
    }

    /** Returns what the server says that the statement did, which comes at the level LOG. */
    private static String passNotices(@Nullable SQLWarning first, ResultHandler handler) {
        String done = "";
        for (SQLWarning warning = first; warning != null; warning = warning.getNextWarning()) {
            String text = String.valueOf(warning.getMessage());
            if (warning instanceof PSQLWarning notice
                    && "LOG".equals(notice.getServerErrorMessage().getSeverity())) {
                done = text;
            } else {
                handler.notice(text);
            }
        }
        return done;
    }

    private List<String> column(String query) {
        List<String> values = new ArrayList<>();
        try {
            connection.setAutoCommit(connection.getTransactionState() == TransactionState.IDLE);
            try (Statement statement = connection.createStatement();
                    ResultSet rows = statement.executeQuery(query)) {
                while (rows.next()) {
                    values.add(rows.getString(1));
                }
            }
        } catch (SQLException failure) {
            throw RemoteErrors.of(failure);
        }
        return values;
    }

    @Override
    public void cancel() {
        cancelled = true;
        try {
            connection.cancelQuery();
        } catch (SQLException closed) {
            // Then nothing is running.
        }
    }

    @Override
    public ZoneId timeZone() {
        return ZoneNames.zone(Objects.requireNonNullElse(connection.getParameterStatus("TimeZone"), "UTC"))
                .orElse(ZoneOffset.UTC);
    }

    @Override
    public List<String> names() {
        return column(NAMES);
    }

    @Override
    public String location() {
        return address.toString();
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException lost) {
            // The server rolls back what a lost client has left open.
        }
    }
}

package dev.quern.cli;

import dev.quern.session.Connection;
import dev.quern.session.ResultHandler;
import dev.quern.session.TransactionStatus;
import dev.quern.sql.SqlText;
import java.time.ZoneId;
import java.util.List;

/** Where statements go: to an engine in this process, or to a remote server. The contract is {@link Connection}'s. */
interface Session extends AutoCloseable {
    void execute(SqlText statement, ResultHandler handler);

    void cancel();

    ZoneId timeZone();

    int outputThreads();

    TransactionStatus transactionStatus();

    /** The names of schemas, tables, views and columns, for completion. */
    List<String> names();

    /** The warehouse or the server, for the user. */
    String location();

    @Override
    void close();
}

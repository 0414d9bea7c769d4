package dev.quern.cli;

import dev.quern.memory.MemoryAccount;
import dev.quern.memory.MemoryBudget;
import dev.quern.session.Connection;
import dev.quern.session.ResultHandler;
import dev.quern.session.TransactionStatus;
import dev.quern.sql.Footprint;
import dev.quern.sql.SqlText;
import dev.quern.type.QuernException;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A connection to an engine in this process.
 *
 * @param shared in a server, the budget that plans count against, since a full heap would stop its other clients
 */
record LocalSession(
        Connection connection, String location, @Nullable MemoryBudget shared) implements Session {
    @Override
    public void execute(SqlText statement, ResultHandler handler) {
        if (shared == null) {
            connection.execute(statement.text(), statement.start(), handler);
            return;
        }
        try (MemoryAccount plan = shared.openAccount(shared.limit())) {
            reserve(statement, plan);
            connection.execute(statement.text(), statement.start(), handler);
        }
    }

    private void reserve(SqlText statement, MemoryAccount plan) {
        try {
            Footprint.reserve(Footprint.of(statement.text()), plan);
        } catch (QuernException refusal) {
            connection.failTransaction();
            throw refusal;
        }
    }

    @Override
    public void cancel() {
        connection.cancel();
    }

    @Override
    public ZoneId timeZone() {
        return connection.timeZone();
    }

    @Override
    public int outputThreads() {
        return connection.outputThreads();
    }

    @Override
    public TransactionStatus transactionStatus() {
        return connection.transactionStatus();
    }

    @Override
    public List<String> names() {
        return connection.names();
    }

    @Override
    public void close() {
        connection.close();
    }
}

package dev.quern.pgwire;

import dev.quern.session.ResultHandler;
import dev.quern.sql.SqlScript;
import dev.quern.sql.SqlText;
import dev.quern.statement.Outcome;
import dev.quern.type.DataType;
import dev.quern.type.QuernException;
import dev.quern.vector.Batch;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Answers the messages of a client that has logged in. */
final class Requests {
    private final Peer peer;
    private final MessageWriter out;

    Requests(Peer peer) {
        this.peer = peer;
        this.out = peer.out();
    }

    void serve(int processId, int secret) {
        Map.of(
                        "server_version",
                        "15.0",
                        "client_encoding",
                        "UTF8",
                        "server_encoding",
                        "UTF8",
                        "DateStyle",
                        "ISO, MDY",
                        "integer_datetimes",
                        "on",
                        "standard_conforming_strings",
                        "on",
                        "TimeZone",
                        "UTC")
                .forEach((name, value) ->
                        out.begin('S').string(name).string(value).end());
        out.begin('K').int32(processId).int32(secret).end();
        while (true) {
            peer.activity().rest();
            out.begin('Z').int8('I').end();
            out.flush();
            Message message = peer.in().next();
            peer.activity().begin();
            if (message.type() == 'X') {
                return;
            } else if (message.type() != 'Q') {
                throw Hangup.violation("only simple queries are served");
            }
            query(message.string());
        }
    }

    boolean inTransaction() {
        return false;
    }

    private void query(String sql) {
        List<SqlText> statements = SqlScript.split(sql).statements();
        if (statements.isEmpty()) {
            out.begin('I').end();
        }
        try {
            for (SqlText statement : statements) {
                Outcome outcome = peer.connection().execute(statement.text(), statement.start(), new ResultHandler() {
                    private @Nullable RowWriter rows;

                    @Override
                    public void columns(List<String> names, List<DataType> types) {
                        RowWriter.describe(out, names, types, Formats.TEXT);
                        rows = new RowWriter(
                                out, types, Formats.TEXT, peer.connection().timeZone());
                    }

                    @Override
                    public void batch(Batch batch) {
                        Objects.requireNonNull(rows).write(batch);
                    }

                    @Override
                    public void notice(String message) {
                        Reports.notice(out, message);
                    }
                });
                out.begin('C').string("SELECT " + outcome.rowCount()).end();
            }
        } catch (QuernException failure) {
            Reports.error(out, failure, sql);
        }
    }
}

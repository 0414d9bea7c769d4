package dev.quern.pgwire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quern.output.Cells;
import dev.quern.session.ResultHandler;
import dev.quern.sql.SqlScript;
import dev.quern.sql.SqlText;
import dev.quern.statement.Outcome;
import dev.quern.type.DataType;
import dev.quern.type.QuernException;
import dev.quern.vector.Batch;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;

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
                    private Cells cells = new Cells(List.of(), List.of(), ZoneOffset.UTC);

                    @Override
                    public void columns(List<String> names, List<DataType> types) {
                        cells = new Cells(names, types, peer.connection().timeZone());
                        out.begin('T').int16(names.size());
                        names.forEach(name -> out.string(name)
                                .int32(0)
                                .int16(0)
                                .int32(25)
                                .int16(-1)
                                .int32(-1)
                                .int16(0));
                        out.end();
                    }

                    @Override
                    public void batch(Batch batch) {
                        cells.load(batch);
                        for (int row = 0; row < batch.rowCount(); row++) {
                            out.begin('D').int16(cells.columnCount());
                            for (int column = 0; column < cells.columnCount(); column++) {
                                String text = cells.text(column, row);
                                out.int32(text == null ? -1 : text.getBytes(UTF_8).length)
                                        .text(text == null ? "" : text);
                            }
                            out.end();
                        }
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

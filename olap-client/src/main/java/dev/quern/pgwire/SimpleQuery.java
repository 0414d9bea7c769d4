package dev.quern.pgwire;

import dev.quern.session.Connection;
import dev.quern.sql.Footprint;
import dev.quern.sql.SqlScript;
import dev.quern.sql.SqlText;
import dev.quern.statement.Outcome;
import java.util.List;

/** The Query message: any number of statements without parameters. Several are one transaction, unless they say otherwise. */
final class SimpleQuery {
    private SimpleQuery() {}

    static void run(String sql, Peer peer) {
        Connection connection = peer.connection();
        connection.statements().remove("");
        connection.portals().close("");
        peer.in().expect(Footprint.of(sql));
        List<SqlText> statements = SqlScript.split(sql).statements();
        if (statements.isEmpty()) {
            peer.out().begin('I').end();
        }
        for (int i = 0; i < statements.size(); i++) {
            peer.activity().check();
            if (statements.size() > 1) {
                connection.beginImplicit();
            }
            Outcome outcome = connection.execute(statements.get(i), Results.describing(peer));
            if (i == statements.size() - 1) {
                // Clients expect the last statement to succeed or to fail, and not one after the other.
                peer.endImplicit();
            }
            peer.complete(outcome);
        }
    }
}

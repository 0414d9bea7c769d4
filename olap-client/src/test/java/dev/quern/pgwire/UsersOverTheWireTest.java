package dev.quern.pgwire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.postgresql.PGConnection;

class UsersOverTheWireTest {
    private static final String DENIED = "42501";

    private TestServer server;
    private Statement admin;

    @BeforeEach
    void start(@TempDir Path warehouse) throws SQLException {
        server = new TestServer(warehouse);
        admin = server.connect().createStatement();
        admin.execute("CREATE TABLE t AS SELECT * FROM generate_series(1, 100) g(x)");
        admin.execute("CREATE USER ann PASSWORD 'a'");
    }

    @AfterEach
    void stop() throws SQLException {
        admin.getConnection().close();
        server.close();
    }

    private static void fails(String state, ThrowingCallable work) {
        assertThatThrownBy(work)
                .isInstanceOfSatisfying(
                        SQLException.class,
                        failure -> assertThat(failure.getSQLState()).isEqualTo(state));
    }

    @Test
    void aPreparedStatementAndAnOpenResultStopAtARevoke() throws SQLException {
        try (Connection prepared = server.connectAs("ann", "a", "prepareThreshold=1");
                Connection fetching = server.connectAs("ann", "a", "defaultRowFetchSize=1")) {
            PreparedStatement query = prepared.prepareStatement("SELECT x FROM t WHERE x = ?");
            query.setInt(1, 7);
            query.executeQuery().close();
            fetching.setAutoCommit(false);
            ResultSet rows = fetching.createStatement().executeQuery("SELECT x FROM t");
            rows.next();
            assertThat(rows.next()).isTrue();

            admin.execute("REVOKE USAGE ON SCHEMA public FROM ann");

            fails(DENIED, query::executeQuery);
            fails(DENIED, rows::next);
            fails(DENIED, () -> prepared.prepareStatement("TABLE t").getMetaData());
            assertThat(prepared.getMetaData().getTables(null, null, "t", null).next())
                    .isFalse();
        }
    }

    @Test
    void aDroppedUsersConnectionEnds() throws SQLException {
        try (Connection ann = server.connectAs("ann", "a")) {
            admin.execute("DROP USER ann");

            fails("28000", () -> ann.createStatement().execute("SELECT 1"));
            assertThat(ann.isValid(5)).isFalse();
        }
    }

    @Test
    void aDriverChangesAPasswordWithoutSendingIt() throws SQLException {
        try (Connection ann = server.connectAs("ann", "a")) {
            ann.unwrap(PGConnection.class).alterUserPassword("ann", "Ⅸ ö".toCharArray(), "scram-sha-256");
        }

        server.connectAs("ANN", "Ⅸ ö").close();
        fails("28P01", () -> server.connectAs("ann", "a"));
    }

    @Test
    void aUserIsNotCreatedIfTheGrantInTheSameMessageFails() throws SQLException {
        try (Connection simple = server.connect("preferQueryMode=simple")) {
            fails(
                    "3F000",
                    () -> simple.createStatement()
                            .execute("CREATE USER bob PASSWORD 'b'; GRANT USAGE ON SCHEMA nowhere TO bob"));
        }

        fails("28P01", () -> server.connectAs("bob", "b"));
    }
}

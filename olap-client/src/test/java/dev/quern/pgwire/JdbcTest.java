package dev.quern.pgwire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The protocol as pgJDBC uses it. */
final class JdbcTest {
    private static final String COLUMNS =
            "id int, b boolean, l bigint, r real, d double precision, n decimal(9,2), w decimal(30,6), s text, y bytea,"
                    + " dt date, tm time, ts timestamp, tz timestamptz";
    private static final List<Object> VALUES = List.of(
            true,
            Long.MIN_VALUE,
            1.25f,
            -0.1,
            new BigDecimal("-1234.50"),
            new BigDecimal("123456789012345678901.000001"),
            "Zoë's \\ 🙂",
            new byte[] {0, -1, '\\'},
            LocalDate.of(1969, 12, 31),
            LocalTime.of(23, 59, 58, 123_456_000),
            LocalDateTime.of(2024, 2, 29, 1, 2, 3, 4_000),
            OffsetDateTime.of(1999, 12, 31, 23, 0, 0, 0, ZoneOffset.UTC));

    private static TestServer server;

    @BeforeAll
    static void start(@TempDir Path warehouse) {
        server = new TestServer(warehouse);
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    /** By default, results turn binary at the sixth run. */
    @ParameterizedTest
    @ValueSource(
            strings = {"prepareThreshold=5", "prepareThreshold=-1", "binaryTransfer=false", "preferQueryMode=simple"})
    void storesAndReadsEveryTypeRepeatedly(String mode) throws SQLException {
        try (Connection connection = server.connect(mode)) {
            run(connection, "DROP TABLE IF EXISTS every");
            run(connection, "CREATE TABLE every (" + COLUMNS + ")");
            try (PreparedStatement insert =
                    connection.prepareStatement("INSERT INTO every VALUES (?" + ", ?".repeat(VALUES.size()) + ")")) {
                for (int id = 0; id < 2; id++) {
                    insert.setInt(1, id);
                    for (int i = 0; i < VALUES.size(); i++) {
                        insert.setObject(i + 2, id == 0 ? VALUES.get(i) : null);
                    }
                    insert.addBatch();
                }
                assertThat(insert.executeBatch()).containsExactly(1, 1);
            }
            try (PreparedStatement select = connection.prepareStatement("SELECT * FROM every WHERE id = ?")) {
                for (int run = 0; run < 8; run++) {
                    select.setInt(1, run % 2);
                    ResultSet rows = select.executeQuery();
                    assertThat(rows.next()).isTrue();
                    for (int i = 0; i < VALUES.size(); i++) {
                        Object value = VALUES.get(i);
                        assertThat(
                                        value instanceof byte[]
                                                ? rows.getBytes(i + 2)
                                                : rows.getObject(i + 2, value.getClass()))
                                .isEqualTo(run % 2 == 0 ? value : null);
                    }
                    assertThat(rows.getMetaData().getPrecision(7)).isEqualTo(30);
                    assertThat(rows.getMetaData().getScale(7)).isEqualTo(6);
                    assertThat(rows.next()).isFalse();
                }
            }
        }
    }

    @Test
    void passesArraysBothWays() throws SQLException {
        try (Connection connection = server.connect();
                PreparedStatement select = connection.prepareStatement(
                        "SELECT array_agg(i ORDER BY i), ? FROM generate_series(1, 9) t(i) WHERE i = ANY (?)")) {
            for (long run = 1; run < 8; run++) {
                String[] words = {"a,b", null, ""};
                select.setObject(1, words);
                select.setObject(2, new long[] {9, run});
                ResultSet rows = select.executeQuery();
                rows.next();
                assertThat((Object[]) rows.getArray(1).getArray())
                        .extracting(Object::toString)
                        .containsExactly("" + run, "9");
                assertThat(rows.getArray(2).getArray()).isEqualTo(words);
            }
        }
    }

    @Test
    void preparesAgainWhenTheTableHasChanged() throws SQLException {
        try (Connection connection = server.connect("prepareThreshold=1");
                PreparedStatement select = connection.prepareStatement("SELECT * FROM changing")) {
            run(connection, "CREATE TABLE changing AS SELECT 1 AS a");
            select.executeQuery().close();
            select.executeQuery().close();
            run(connection, "DROP TABLE changing");
            run(connection, "CREATE TABLE changing AS SELECT 'text' AS a");
            assertThat(first(select.executeQuery())).isEqualTo("text");
        }
    }

    @Test
    void streamsResultsThatCouldNeverBeHeld() throws SQLException {
        try (Connection connection = server.connect("defaultRowFetchSize=1000")) {
            connection.setAutoCommit(false);
            String endless = "SELECT * FROM generate_series(1, 10000000000)";
            ResultSet one = connection.createStatement().executeQuery(endless);
            ResultSet other = connection.createStatement().executeQuery(endless);
            for (long expected = 1; expected <= 10_000; expected++) {
                assertThat(one.next() && other.next()).isTrue();
                assertThat(one.getLong(1)).isEqualTo(other.getLong(1)).isEqualTo(expected);
            }
            connection.commit();
            assertThat(first(connection.createStatement().executeQuery("SELECT 1")))
                    .isEqualTo("1");
        }
    }

    @Test
    void undoesABatchThatFailsPartWay() throws SQLException {
        try (Connection connection = server.connect();
                PreparedStatement insert = connection.prepareStatement("INSERT INTO batched VALUES (10 / ?)")) {
            run(connection, "CREATE TABLE batched (a int)");
            for (int divisor : new int[] {1, 2, 0, 5}) {
                insert.setInt(1, divisor);
                insert.addBatch();
            }
            assertThatThrownBy(insert::executeBatch)
                    .isInstanceOfSatisfying(
                            BatchUpdateException.class,
                            e -> assertThat(e.getSQLState()).isEqualTo("22012"));
            assertThat(first(connection.createStatement().executeQuery("SELECT count(*) FROM batched")))
                    .isEqualTo("0");
        }
    }

    @Test
    void cancelsAtTheDriversTimeout() throws SQLException {
        try (Connection connection = server.connect();
                java.sql.Statement statement = connection.createStatement()) {
            statement.setQueryTimeout(1);
            assertThatThrownBy(() -> statement.executeQuery(ClientLimitsTest.ENDLESS_WORK))
                    .isInstanceOfSatisfying(
                            SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo("57014"));
            assertThat(connection.isValid(60)).isTrue();
        }
    }

    private static void run(Connection connection, String sql) throws SQLException {
        try (java.sql.Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private static String first(ResultSet rows) throws SQLException {
        assertThat(rows.next()).isTrue();
        return rows.getString(1);
    }
}

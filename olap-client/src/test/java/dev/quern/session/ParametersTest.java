package dev.quern.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.expression.Expressions;
import dev.quern.plan.Expr;
import dev.quern.sql.Prepared;
import dev.quern.sql.SqlText;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The inferred types are PostgreSQL's, except that integer arithmetic is 64-bit. */
class ParametersTest {
    private static TestConnection quern;

    @BeforeAll
    static void load(@TempDir Path folder) {
        quern = new TestConnection(folder, Map.of("zone_rows", "100"));
        quern.runScript("""
                CREATE TABLE t AS SELECT i::int AS id, (i / 4.0)::decimal(10, 2) AS price, 'r' || i AS name,
                    timestamptz '2024-01-01' + i * interval '1 hour' AS at FROM generate_series(1, 1000) g(i);
                CREATE TABLE w (id int PRIMARY KEY, price decimal(10, 2))""");
    }

    @AfterAll
    static void close() {
        quern.close();
    }

    private static Prepared prepare(String sql, DataType... declared) {
        return quern.connection().prepare(SqlText.of(sql), List.of(declared));
    }

    private static TestConnection.Result run(Prepared prepared, String... values) {
        return quern.run(prepared.with(
                Stream.of(values).<Expr.Literal>map(Expressions::quoted).toList()));
    }

    @Test
    void theStatementsThatAllConnectionsKeepShareTheMemoryBudget(@TempDir Path folder) {
        Prepared megabyte = new Prepared(SqlText.of("SELECT 1" + " ".repeat(1 << 20)), List.of(), null);
        try (Engine engine = Engine.open(folder.toString(), Map.of("memory_limit", "16MB"))) {
            try (Connection first = engine.connect();
                    Connection second = engine.connect()) {
                for (int i = 0; i < 16; i++) {
                    first.statements().add("s" + i, megabyte);
                }
                second.statements().add("free", megabyte);

                assertThatThrownBy(() -> second.portals().bind("p", megabyte, List.of()))
                        .isInstanceOfSatisfying(
                                QuernException.class,
                                failure -> assertThat(failure.code()).isEqualTo(ErrorCode.OUT_OF_MEMORY));
                first.statements().remove("s0");
                second.portals().bind("p", megabyte, List.of());
            }

            assertThat(engine.store().budget().reserved()).isZero();
        }
    }

    @Test
    void executeIsDescribedWithTheScaleOfItsValues() {
        quern.run("PREPARE scaled(numeric) AS SELECT $1");

        assertThat(prepare("EXECUTE scaled(1.50)").result().types()).containsExactly(DataType.decimal(3, 2));
        quern.run("DEALLOCATE scaled");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELECT $1                                                     | VARCHAR             | it's --   | it's --
            SELECT count(*) FROM t WHERE id <= $1 AND name LIKE $2        | INTEGER VARCHAR     | 20;r1%    | 11
            SELECT count(*) FROM t WHERE price = $1                       | DECIMAL             | 0.251     | 0
            SELECT count(*) FROM t WHERE price = ANY($1)                  | ARRAY               | {0.251,1} | 1
            SELECT count(*) FROM t WHERE $1 IS NULL OR id = $1            | INTEGER             | 7         | 1
            SELECT id FROM t ORDER BY $1, id LIMIT $2 OFFSET $3           | VARCHAR BIGINT BIGINT | x;1;4   | 5
            SELECT price * $1 * $1 * $1 FROM t WHERE id = 4               | DECIMAL             | 1.001     | 1.00300300100
            SELECT at + $1 FROM t WHERE id = 1                            | INTERVAL            | 1 day     | 2024-01-02 01:00:00+00
            SELECT sum(id) OVER (ORDER BY id ROWS $1 PRECEDING) FROM t ORDER BY id DESC LIMIT 1 | BIGINT | 1 | 1999
            SELECT count(*) FROM t TABLESAMPLE BERNOULLI ($1)             | DOUBLE              | 100       | 1000
            SELECT count(*) FROM t FOR TIMESTAMP AS OF $1                 | TIMESTAMPTZ         | 2999-01-01 | 1000
            SELECT $1 UNION SELECT id FROM t ORDER BY 1 LIMIT 1           | INTEGER             | -3        | -3
            """)
    void aParameterTakesTheTypeOfItsPlace(String sql, String types, String values, String row) {
        Prepared prepared = prepare(sql);

        assertThat(prepared.parameterTypes().stream()
                        .map(type -> type.kind().name())
                        .collect(Collectors.joining(" ")))
                .isEqualTo(types);
        assertThat(run(prepared, values.split(";", -1)).rows()).containsExactly(List.of(row));
    }

    @Test
    void describingChangesNothing() {
        Prepared insert = prepare("INSERT INTO w VALUES ($1, $2)");
        prepare("EXPLAIN ANALYZE INSERT INTO w VALUES (1, 1)");
        prepare("DROP TABLE w");
        prepare("SELECT set_config('application_name', 'described', false)");

        assertThat(insert.result()).isNull();
        assertThat(quern.column("SELECT count(*) FROM w")).containsExactly("0");
        assertThat(quern.column("SHOW application_name")).containsExactly("");
        assertThat(prepare("SHOW DateStyle").result().names()).containsExactly("DateStyle");

        run(insert, "1", "2.345");
        assertThat(quern.column("SELECT price FROM w")).containsExactly("2.35");
        quern.run("TRUNCATE w");
    }

    @Test
    void valuesPruneAsLiteralsDoAndTimesAreInTheSessionsZone() {
        Prepared prepared = prepare("SELECT max(name) FROM t WHERE at < $1");
        quern.run("SET TIME ZONE INTERVAL '+02:00' HOUR TO MINUTE");
        List<List<String>> rows = run(prepared, "2024-01-01 05:30").rows();
        List<String> scanned = quern.column("SELECT rows_pre_filter FROM sys.scans WHERE query_id = last_query_id()");
        quern.run("RESET timezone");

        assertThat(rows).containsExactly(List.of("r3"));
        assertThat(scanned).containsExactly("100");
    }

    @Test
    void theResultKeepsTheTypesThatWereDescribed() {
        Prepared prepared = prepare("SELECT price / $1, price + $1, price FROM t WHERE id = 4");

        assertThat(prepared.result().types().get(0)).isEqualTo(DataType.DOUBLE);
        assertThat(prepared.result().openScales()).containsExactly(1);
        assertThat(run(prepared, "4").types().get(0)).isEqualTo(DataType.DOUBLE);
        assertThat(run(prepared, "0.125").rows()).containsExactly(List.of("8", "1.125", "1.00"));
        assertThatThrownBy(() -> run(prepared, "1e-50")).hasMessageContaining("within 38 digits");
    }

    @Test
    void aChangedTableIsReadUnlessItChangesTheResult() {
        quern.run("CREATE TABLE changing AS SELECT 1 AS a");
        Prepared all = prepare("SELECT * FROM changing");
        Prepared one = prepare("SELECT a FROM changing");
        quern.run("ALTER TABLE changing ADD COLUMN b int");

        assertThat(run(one).rows()).containsExactly(List.of("1"));
        assertThatThrownBy(() -> run(all)).hasMessage("cached plan must not change result type");
    }

    @Test
    void executeRunsWhatPrepareStored() {
        quern.run("PREPARE Half (int, numeric) AS SELECT $1 / 2, $2, name FROM t WHERE id = $3");

        assertThat(quern.run("EXECUTE half(2 + 5, 1.005, '9')").rows()).containsExactly(List.of("3", "1.005", "r9"));
        assertThat(quern.column("EXPLAIN EXECUTE half(1, 1, 9)")).anyMatch(line -> line.contains("id = 9"));
        assertThat(quern.column("SELECT name FROM pg_prepared_statements")).containsExactly("half");
        assertThatThrownBy(() -> quern.run("PREPARE half AS SELECT 1")).hasMessageContaining("already exists");
        assertThatThrownBy(() -> quern.run("EXECUTE half(1)")).hasMessageContaining("takes 3 values, not 1");
        assertThatThrownBy(() -> quern.run("EXECUTE half(true, 1, 1)")).hasMessageContaining("value is BOOLEAN");

        quern.run("DEALLOCATE half");
        assertThatThrownBy(() -> quern.run("EXECUTE half(1, 1, 1)")).hasMessageContaining("does not exist");
    }

    @Test
    void mistakesAreExplained() {
        assertThatThrownBy(() -> quern.run("SELECT $1")).hasMessage("there is no parameter $1.");
        assertThatThrownBy(() -> prepare("SELECT $99999")).hasMessage("there is no parameter $99999.");
        assertThatThrownBy(() -> prepare("CREATE VIEW v AS SELECT $1")).hasMessageContaining("cannot have parameters");
        assertThatThrownBy(() -> prepare("SET application_name = $1")).hasMessageContaining("set_config");
        assertThatThrownBy(() -> prepare("SELECT 1 FROM t WHERE id = $1", DataType.DATE))
                .hasMessageContaining("cannot be compared");
        assertThatThrownBy(() -> run(prepare("SELECT $1::int"), "1 OR true")).hasMessageContaining("not a valid");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT * FROM t LIMIT 3            | SELECT 3
            INSERT INTO w SELECT 1, 1 LIMIT 0  | INSERT 0 0
            DELETE FROM w                      | DELETE 0
            CREATE OR REPLACE VIEW v AS TABLE t | CREATE VIEW
            /* first */ truncate w             | TRUNCATE TABLE
            DEALLOCATE PREPARE ALL             | DEALLOCATE ALL
            DESCRIBE w                         | SHOW
            """)
    void aStatementHasPostgresTag(String sql, String tag) {
        assertThat(quern.connection().execute(sql, new Descriptions()).tag()).isEqualTo(tag);
    }
}

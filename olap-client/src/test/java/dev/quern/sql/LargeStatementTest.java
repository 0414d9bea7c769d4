package dev.quern.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.plan.Expr;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LargeStatementTest {
    private final EmptyTables tables = EmptyTables.shop();

    /** Copies of a text, with their numbers in place of #. */
    private static String many(int count, String text, String separator) {
        return IntStream.range(0, count)
                .mapToObj(i -> text.replace("#", String.valueOf(i)))
                .collect(Collectors.joining(separator));
    }

    private Expr output(String text) {
        return ((Relation.Project) ((Statement.Query) tables.bind("SELECT " + text + " FROM t")).relation())
                .expressions()
                .get(0);
    }

    private void assertRefused(String sql, String message) {
        assertThatThrownBy(() -> tables.bind(sql))
                .hasMessageContaining(message)
                .isInstanceOfSatisfying(
                        QuernException.class,
                        failure -> assertThat(failure.code()).isEqualTo(ErrorCode.LIMIT_EXCEEDED));
    }

    @Test
    void longListsAndChainsStayFlat() {
        assertThat(((Expr.In) output("a IN (" + many(20_000, "#", ",") + ")")).values())
                .hasSize(20_000);
        assertThat(output(many(20_000, "a = # AND p", " OR ")).children()).hasSize(20_000);
        assertThat(output("CASE a " + many(5_000, "WHEN # THEN b", " ") + " END")
                        .children())
                .hasSize(10_001);
    }

    @Test
    void insertTakesManyRows() {
        Statement.Insert insert =
                (Statement.Insert) tables.bind("INSERT INTO u VALUES " + many(50_000, "(#, NULL)", ","));

        assertThat(((Relation.Rows) insert.rows()).rows()).hasSize(50_000);
    }

    @Test
    void aWideTableCanBeGroupedSortedAndAddedUp() {
        tables.with("CREATE TABLE w (" + many(1_000, "c# INT", ",") + ")");
        String all = many(1_000, "c#", ",");

        Statement query =
                tables.bind("SELECT *, %s FROM w GROUP BY %s ORDER BY %s".formatted(many(500, "c#", "+"), all, all));

        assertThat(((Statement.Query) query).columnNames()).hasSize(1_001);
    }

    @Test
    void nestingWithinTheLimitBinds() {
        assertThat(output("(".repeat(290) + "a" + ")".repeat(290))).isEqualTo(output("a"));
        Statement query = tables.bind("SELECT a FROM (".repeat(290) + "TABLE t" + ") w".repeat(290));
        assertThat(((Statement.Query) query).columnNames()).containsExactly("a");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            'SELECT '          | (                      | 1        | )                 | 300 levels
            'SELECT '          | 'NOT '                 | true     | ''                | 300 levels
            'SELECT '          | abs(                   | 1        | )                 | 300 levels
            'SELECT '          | 'CASE WHEN true THEN ' | 1        | ' END'            | 300 levels
            ''                 | SELECT 1 FROM (        | SELECT 1 | ) w               | 300 levels
            ''                 | WITH w AS (            | SELECT 1 | ) TABLE w         | 300 levels
            'SELECT 1 FROM '   | 't JOIN '              | t        | ' ON true'        | 300 levels
            'SELECT a'         | +a                     | ' FROM t'| ''                | 500 operators
            'SELECT 1 FROM t'  | ' CROSS JOIN (TABLE u)'| ''       | ''                | 1,000 tables
            """)
    void deepNestingIsRefused(String start, String opening, String middle, String closing, String message) {
        assertRefused(start + opening.repeat(20_000) + middle + closing.repeat(20_000), message);
    }

    @Test
    void shortTextThatWouldExpandExponentiallyIsRefused() {
        assertRefused("SELECT " + "(".repeat(60) + "p" + " BETWEEN q AND r)".repeat(60) + " FROM t", "terms");
    }

    @Test
    void aSmallStackGivesTheSameErrorCode() throws Exception {
        String sql = "SELECT 1 GROUP BY " + "GROUPING SETS (".repeat(50_000);
        FutureTask<?> task = new FutureTask<>(() -> assertRefused(sql, "nested too deeply"), null);
        new Thread(null, task, "small stack", 512 * 1024).start();
        task.get();
    }
}

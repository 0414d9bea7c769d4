package dev.quern.session;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What arrays.test cannot show: pruning, parameters, time zones and files. */
class ArraysTest {
    @TempDir
    static Path folder;

    private static TestConnection quern;

    @BeforeAll
    static void load() {
        quern = new TestConnection(folder.resolve("warehouse"), Map.of("zone_rows", "100", "timezone", "Asia/Tokyo"));
        quern.run("""
                CREATE TABLE t AS
                SELECT i AS id, 'k' || 1000 + i AS name, (i / 100.0)::decimal(6, 2) AS price,
                       timestamptz '2024-01-01' + i * interval '1 hour' AS at
                FROM generate_series(0, 999) i ORDER BY i""");
    }

    @AfterAll
    static void close() {
        quern.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            id    | {5,950,NULL}
            name  | {k1005,k1950}
            price | {0.05,9.5,0.0600000000001}
            at    | {2024-01-01 05:00,2024-02-09 14:00}
            """)
    void anyOfALiteralOrAParameterReadsOnlyTheZonesThatHoldItsElements(String column, String array) {
        String query = "SELECT id FROM t WHERE %s = ANY (%s) ORDER BY id";
        quern.run("PREPARE by_%s AS %s".formatted(column, query.formatted(column, "$1")));

        for (String sql :
                new String[] {query.formatted(column, "'" + array + "'"), "EXECUTE by_%s('%s')".formatted(column, array)
                }) {
            assertThat(quern.column(sql)).containsExactly("5", "950");
            assertThat(quern.column(
                            "SELECT sum(rows_pre_filter) <= 200 FROM sys.scans WHERE query_id = last_query_id()"))
                    .as(sql)
                    .containsExactly("true");
        }
    }

    @Test
    void aParameterTakesItsTypeFromTheArrayBesideIt() {
        quern.run("PREPARE beside AS SELECT ARRAY[$1, 1] || $2, (ARRAY[5, 6])[$3], array_append(ARRAY[true], $4)");

        assertThat(quern.run("EXECUTE beside('07', '{08}', '2', 'no')").rows().get(0))
                .containsExactly("{7,1,8}", "6", "{t,f}");
    }

    @Test
    void aParameterOfNumbersKeepsItsDigits() {
        quern.run("PREPARE digits(numeric[]) AS SELECT unnest($1)");

        assertThat(quern.column("EXECUTE digits('{1.0000000000001}')")).containsExactly("1.0000000000001");
    }

    @Test
    void elementsAreReadAndCastInTheSessionsZone() {
        assertThat(quern.column("SELECT '{2024-01-01 00:00}'::timestamptz[] || '{2024-01-01}'::date[]"))
                .containsExactly("{\"2024-01-01 00:00:00+09\",\"2024-01-01 00:00:00+09\"}");
        assertThat(quern.column("SELECT '{2024-01-01 20:00Z}'::timestamptz[]::date[]"))
                .containsExactly("{2024-01-02}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            jsonl   | ["k1001",null] [true] [0.01]
            csv     | {k1001,NULL} {t} {0.01}
            parquet | {k1001,NULL} {t} {0.01}
            avro    | {k1001,NULL} {t} {0.01}
            """)
    void aFileHasJsonArraysOrText(String suffix, String expected) {
        Path file = folder.resolve("arrays." + suffix);
        quern.run("COPY (SELECT ARRAY[name, NULL] a, ARRAY[true] b, ARRAY[price] c, id FROM t WHERE id = 1) TO '%s'"
                .formatted(file));

        assertThat(quern.column("SELECT concat_ws(' ', a, b, c) FROM '%s'".formatted(file)))
                .containsExactly(expected);
    }
}

package dev.quern.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.type.DataType;
import dev.quern.vector.Batch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The forms of SQL that Superset, Metabase and Grafana write, over an event every ten minutes from the start of 2023. A
 * week has 1,008 of them. The answers are PostgreSQL's.
 */
class BiToolQueriesTest {
    private static TestConnection quern;

    @BeforeAll
    static void load(@TempDir Path folder) {
        quern = new TestConnection(folder, Map.of("zone_rows", "2000", "chunk_bytes", "20000"));
        quern.run("""
                CREATE TABLE events AS
                SELECT i AS id, ts, ts::timestamptz AS tz, ts::date AS day, 1672531200 + i * 600 AS unix,
                       'r' || i % 5 AS region, (i % 100)::decimal(10, 2) AS amount
                FROM generate_series(0, 49999) g(i), LATERAL (SELECT timestamp '2023-01-01' + i * interval '10 min' ts) t
                ORDER BY i""");
    }

    @AfterAll
    static void close() {
        quern.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            # Superset
            1008 | ts >= TO_TIMESTAMP('2023-03-01 00:00:00.000000', 'YYYY-MM-DD HH24:MI:SS.US') AND ts < TO_TIMESTAMP('2023-03-08 00:00:00.000000', 'YYYY-MM-DD HH24:MI:SS.US')
            1008 | tz >= TO_TIMESTAMP('2023-03-01 00:00:00.000000', 'YYYY-MM-DD HH24:MI:SS.US') AND tz < TO_TIMESTAMP('2023-03-08 00:00:00.000000', 'YYYY-MM-DD HH24:MI:SS.US')
            1008 | day >= TO_DATE('2023-03-01', 'YYYY-MM-DD') AND day < TO_DATE('2023-03-08', 'YYYY-MM-DD')
            # Metabase
            1008 | CAST("public"."events"."tz" AS date) BETWEEN date '2023-03-01' AND date '2023-03-07'
            1008 | ts >= timestamp with time zone '2023-03-01 00:00:00.000-08:00' AND ts < timestamp with time zone '2023-03-08 00:00:00.000-08:00'
            4464 | DATE_TRUNC('month', CAST(day AS timestamp)) = DATE_TRUNC('month', CAST('2023-03-15' AS timestamp))
            1008 | (DATE_TRUNC('week', (ts + INTERVAL '1 day')) + INTERVAL '-1 day') = timestamp '2023-03-05'
            1008 | TO_TIMESTAMP(unix) >= timestamptz '2023-03-01' AND TO_TIMESTAMP(unix) < timestamptz '2023-03-08'
            1008 | TIMEZONE('Asia/Tokyo', tz) >= timestamp '2023-03-01' AND TIMEZONE('Asia/Tokyo', tz) < timestamp '2023-03-08'
            0    | tz >= CAST((NOW() + INTERVAL '-30 day') AS date) AND tz < CAST(NOW() AS date)
            # Grafana
            1009 | ts BETWEEN '2023-03-01T00:00:00Z' AND '2023-03-08T00:06:17.123Z'
            1009 | "tz" BETWEEN '2023-03-01T00:00:00.000Z' AND '2023-03-08T00:06:17.123456789Z'
            1152 | day BETWEEN '2023-03-01T00:00:00Z' AND '2023-03-08T00:06:17Z'
            1009 | unix >= 1677628800 AND unix <= 1678233600
            1009 | extract(epoch from tz) BETWEEN 1677628800 AND 1678233600
            """)
    void aDateFilterSkipsMostChunks(String rows, String filter) {
        assertThat(quern.column("SELECT count(region) FROM public.events WHERE " + filter))
                .containsExactly(rows);

        assertThat(quern.column("""
                        SELECT coalesce(sum(rows_pre_filter), 0) <= 10000
                               AND sum(chunks_skipped) * 2 > (SELECT count(*) FROM sys.chunks)
                        FROM sys.scans WHERE query_id = last_query_id()""")).containsExactly("true");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            # Superset
            2023-01-01 00:30:00,3     | SELECT DATE_TRUNC('hour', ts) + INTERVAL '30 minutes' * FLOOR(EXTRACT(MINUTE FROM ts) / 30) AS ts, count(*) FROM events GROUP BY DATE_TRUNC('hour', ts) + INTERVAL '30 minutes' * FLOOR(EXTRACT(MINUTE FROM ts) / 30) ORDER BY 1 LIMIT 1 OFFSET 1
            r4,515000.00              | SELECT region AS region, sum(amount) AS "SUM(amount)" FROM (SELECT * FROM events) AS virtual_table JOIN (SELECT region AS region__, sum(amount) AS mme_inner__ FROM events GROUP BY region ORDER BY mme_inner__ DESC LIMIT 2) AS anon_1 ON region = region__ GROUP BY region ORDER BY "SUM(amount)" DESC LIMIT 1
            2023-03-01 00:00:00,144   | SELECT DATE_TRUNC('day', (timestamp 'epoch' + unix * interval '1 second')), count(*) FROM events WHERE unix >= 1677628800 GROUP BY 1 ORDER BY 1 LIMIT 1
            # Metabase
            ``                        | SELECT TRUE AS "_" FROM "public"."events" WHERE 1 <> 1 LIMIT 0
            1,7200                    | SELECT COALESCE(NULLIF(((CAST(extract(dow from ts) AS integer) + 1) % 7), 0), 7) AS ts, count(*) FROM events GROUP BY 1 ORDER BY 1 LIMIT 1
            0.5                       | SELECT CAST(SUM(CASE WHEN id % 2 = 0 THEN 1 ELSE 0.0 END) AS float) / NULLIF(CAST(COUNT(*) AS float), 0) FROM events
            219816.00                 | SELECT SUM(SUM(amount)) OVER (ORDER BY DATE_TRUNC('month', ts) ASC ROWS UNBOUNDED PRECEDING) FROM events GROUP BY DATE_TRUNC('month', ts) ORDER BY 1 LIMIT 1
            # Grafana
            1672531200,6              | SELECT floor(extract(epoch from ts)/3600)*3600 AS "time", count(*) FROM events GROUP BY 1 ORDER BY 1 LIMIT 1
            2023-01-01 00:00:00+00,2  | SELECT date_bin('15 minutes', tz, TIMESTAMPTZ '2001-01-01') AS time, count(*) FROM events GROUP BY time ORDER BY time LIMIT 1
            """)
    void aChartsQueryIsAnswered(String answer, String query) {
        assertThat(String.join(
                        ",",
                        quern.run(query).rows().stream().flatMap(List::stream).toList()))
                .isEqualTo(answer);
    }

    @Test
    void aColumnIsNamedAfterItsFunctionInLowerCase() {
        List<String> named = new ArrayList<>();
        quern.connection().execute("SELECT COUNT(*), Max(id), MIN(id) AS Least FROM events", new ResultHandler() {
            @Override
            public void columns(List<String> names, List<DataType> types) {
                named.addAll(names);
            }

            @Override
            public void batch(Batch batch) {}
        });

        assertThat(named).containsExactly("count", "max", "Least");
    }
}

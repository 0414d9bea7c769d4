package dev.quern.format.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.format.FormatLoads;
import dev.quern.format.InputFiles;
import dev.quern.type.DataType;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JdbcInputTest {
    @TempDir
    Path folder;

    private static List<String> table(FormatLoads loads, String query) {
        return loads.table(InputFiles.ofQuery("jdbc:duckdb:", query, loads.options()));
    }

    @Test
    void valuesKeepTheirTypes() {
        assertThat(table(new FormatLoads(folder), """
                SELECT 1::SMALLINT a, 9007199254740993 b, 1.50::DECIMAL(5,2) c, 0.1::DOUBLE d, true e, DATE '1500-01-31' f,
                  TIME '01:02:00' g, TIMESTAMP '2024-03-31 02:30:00.000001' h, TIMESTAMPTZ '2024-01-01 00:00+02' i,
                  'a'::BLOB j, 'NA' k, [1, NULL] l, NULL::INTEGER m"""))
                .containsExactly(
                        "a INTEGER|b BIGINT|c DECIMAL(5,2)|d DOUBLE|e BOOLEAN|f DATE|g TIME|h TIMESTAMP|i TIMESTAMPTZ|j BYTEA|k VARCHAR|l VARCHAR|m INTEGER",
                        "1|9007199254740993|1.50|0.1|true|1500-01-31|01:02:00|2024-03-31 02:30:00.000001|2023-12-31 22:00:00+00|\\x61|NA|[1,null]|NULL");
    }

    @Test
    void aValueThatDoesNotFitIsABadRow() {
        FormatLoads loads = new FormatLoads(folder);
        loads.types.put("n", DataType.INTEGER);
        String query = "SELECT CASE i WHEN 70000 THEN 5000000000 ELSE i END n FROM range(1, 70002) t(i)";
        assertThatThrownBy(() -> table(loads, query)).hasMessageContainingAll("row 70000, column \"n\"", "5000000000");
        loads.maxErrors = 1;
        assertThat(table(loads, query)).hasSize(70_001).endsWith("69999", "70001");
    }

    @Test
    void failuresShowNoPassword() {
        FormatLoads loads = new FormatLoads(folder);
        assertThatThrownBy(
                        () -> InputFiles.ofQuery("jdbc:nothing://localhost/shop?password=hunter2", "", loads.options()))
                .hasMessageContainingAll("jdbc:nothing://localhost/shop", "QUERN_CLASSPATH")
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
        assertThatThrownBy(() -> table(loads, "SELECT missing")).hasMessageContainingAll("the query failed", "missing");
    }

    @Test
    void everyFormOfUrlLosesItsSecret() {
        Map.of(
                        "jdbc:postgresql://db:5432/shop?user=me@home&password=hun@ter2",
                        "jdbc:postgresql:...",
                        "jdbc:postgresql://[::1]:5432/shop?password=hun@ter2",
                        "jdbc:postgresql:...",
                        "jdbc:postgresql://db/shop?password=hunter2&user=me@home",
                        "jdbc:postgresql:...",
                        "jdbc:mysql://me:hunter2@db/shop?ssl=true",
                        "jdbc:mysql:...",
                        "jdbc:mysql://me:h?n=ter2@db/shop",
                        "jdbc:mysql:...",
                        "jdbc:mysql://(host=db,password=hunter2)/shop",
                        "jdbc:mysql://",
                        "jdbc:oracle:thin:me/hunter2@//db:1521/shop",
                        "jdbc:oracle:...",
                        "jdbc:sqlserver://db;password={hun;ter2};encrypt=true",
                        "jdbc:sqlserver://db",
                        "jdbc:db2://db:50000/shop:password=hunter2;",
                        "jdbc:db2://db:50000/shop:")
                .forEach((url, shown) -> {
                    assertThat(JdbcUrls.shown(url)).isEqualTo(shown);
                    assertThat(JdbcUrls.withoutSecrets("bad: " + url.substring(5), url, null))
                            .doesNotContain("ter2");
                });
    }
}

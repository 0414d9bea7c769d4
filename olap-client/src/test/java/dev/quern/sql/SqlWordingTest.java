package dev.quern.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.account.Wording;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqlWordingTest {
    private final SqlWording wording = new SqlWording();

    private long fingerprint(String sql) {
        return wording.keep(sql, true).fingerprint();
    }

    @Test
    void aShapeHasNoLiteralsCommentsOrRepeats() {
        assertThat(wording.shape("""
                        SELECT  Sum(x)-1, "T"."a b" -- why
                        FROM T WHERE d IN (DATE '2020-01-01', DATE '2021-01-01') AND y BETWEEN -1 AND +2.5
                          AND z IS NOT NULL AND (a, b) IN ((1, 'x'), (2, NULL)) AND f = TRUE;"""))
                .isEqualTo("select sum(x) - ?, t.\"a b\" from t where d in (date ?) and y between ? and ?"
                        + " and z is not null and (a, b) in ((?, ?)) and f = ?");
    }

    @Test
    void runsOfOneQueryShareAFingerprint() {
        assertThat(fingerprint("select a from t where b in (1) and c = 'x'"))
                .isEqualTo(fingerprint("SELECT /* hi */ \"A\"\nFROM t WHERE b IN (-5,6,7) AND c=$$y$$"));
        assertThat(fingerprint("INSERT INTO t VALUES (1, 'a')"))
                .isEqualTo(fingerprint("INSERT INTO t VALUES " + "(2, 'b'), ".repeat(5000) + "(-3, NULL)"));
    }

    @Test
    void otherQueriesDoNot() {
        assertThat(Stream.of(
                                "SELECT a FROM t WHERE b = 1",
                                "SELECT a FROM u WHERE b = 1",
                                "SELECT a FROM t WHERE b < 1",
                                "SELECT a FROM t WHERE b IS NULL",
                                "SELECT a FROM t WHERE b IS TRUE",
                                "SELECT a FROM t WHERE b IN (1, c)",
                                "SELECT a FROM t WHERE b IN (1)",
                                "SELECT a - 1 FROM t",
                                "SELECT a + 1 FROM t",
                                "SELECT 1, 2",
                                "SELECT 1")
                        .map(this::fingerprint))
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE USER ann PASSWORD 'hunter2'",
                "ALTER ROLE ann WITH ENCRYPTED PassWord /* new */ E'hunter2'",
                "CREATE USER ann IDENTIFIED BY $x$hunter2$x$",
                "SELECT * FROM users WHERE 'hunter2' = password",
                "INSERT INTO users (name, pwd) VALUES ('ann', 'hunter2')",
                "SELECT 1 -- the password is hunter2\n+ 2",
                "SELECT * FROM 'hdfs://ann:hunter2@host/data'",
                "SELECT * FROM 's3a://AKIA:a/b hunter2@bucket/data'",
                "SELECT * FROM 'ftp://ann:12''hunter2@host/data'",
                "COPY t FROM 'https://host/f.csv?sv=1&sig=hunter2'",
                "SELECT 'jdbc:postgresql://host/db?user=ann&password=hunter2'",
                "SELECT 'jdbc:oracle:thin:ann/hunter2@host'",
                "SELECT 1 AS \"ann:hunter2@host\"",
                "SELECT set_config('fs.azure.account.key.store', 'hunter2')",
                "SET fs.s3a.secret.key = 'hunter2'",
                "/* first */ set session \"any.property\" to hunter2",
                "SET/**/\"any\" . property-name hunter2",
                "SET api_key = hunter2"
            })
    void aSecretIsHiddenWhetherOrNotItsStatementIsValid(String sql) {
        for (boolean understood : List.of(true, false)) {
            Wording.Kept kept = wording.keep(sql, understood);
            assertThat(kept.text()).doesNotContain("hunter2");
            assertThat(kept.hidesSecret()).isTrue();
            assertThat(kept.fingerprint())
                    .isEqualTo(wording.keep(sql.replace("hunter2", "other"), understood)
                            .fingerprint());
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE USER ann PASSWORD hunter2",
                "CREATE USER ann PASSWORD 'it's hunter2'",
                "CREATE USER ann PASSWORD \"hunter2",
                "SELECT * FROM hdfs://ann:hunter2@host/data",
                "SELECT 'oops, PASSWORD 'hunter2'",
                "SETT fs.s3a.access.key hunter2"
            })
    void brokenQuotingRevealsNothing(String sql) {
        assertThat(wording.keep(sql, false).text()).doesNotContain("hunter2");
    }

    @Test
    void aValidStatementKeepsAllButItsValues() {
        assertThat(wording.keep("UPDATE users SET password = 1234 WHERE name = 'ann'", true)
                        .text())
                .isEqualTo("UPDATE users SET password = '***' WHERE name = '***'");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT sum(tokens) FROM public.sales s JOIN d ON s.date_key = d.key WHERE d.year = 1997",
                "SELECT * FROM 'hdfs://host:8020/data/*.csv' WHERE mail = 'ann@example.org' AND job = 'secretary'",
                "SELECT passengers::int FROM 'hdfs://host:8020'",
                "SET timezone = 'Europe/Oslo'"
            })
    void otherStatementsAreKeptAsTheyAre(String sql) {
        assertThat(wording.keep(sql, false).text()).isEqualTo(sql);
    }

    @Test
    void aLongTextIsCutAfterItsSecretsAreHidden() {
        String sql = "SELECT 'hunter2'" + ", a".repeat(5000) + " FROM t WHERE password IS NULL";

        assertThat(wording.keep(sql, true).text())
                .hasSizeLessThan(8010)
                .startsWith("SELECT '***', a")
                .endsWith(" ...");
    }
}

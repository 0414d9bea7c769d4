package dev.quern.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.type.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TransactionIsolationTest extends TwoClients {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            UPDATE t SET v = 'mine' WHERE id = 1    | UPDATE t SET v = 'x' WHERE id = 1
            DELETE FROM t WHERE id = 1              | DELETE FROM t WHERE id = 1
            UPDATE t SET v = 'mine' WHERE id = 1    | ALTER TABLE t COMPACT
            INSERT INTO t VALUES (3, 'mine')        | INSERT INTO t VALUES (3, 'x')
            INSERT INTO t VALUES (3, 'mine')        | ALTER TABLE t ADD COLUMN w INT
            INSERT INTO t VALUES (3, 'mine')        | ALTER TABLE t ROLLBACK TO VERSION 1
            INSERT INTO t VALUES (3, 'mine')        | DROP TABLE t; CREATE TABLE t (id INT, v TEXT)
            TRUNCATE t                              | INSERT INTO t VALUES (3, 'x')
            ALTER TABLE t ALTER v SET NOT NULL      | INSERT INTO t VALUES (3, NULL)
            DROP TABLE t                            | INSERT INTO t VALUES (3, 'x')
            DROP TABLE t; CREATE TABLE t (a INT)    | INSERT INTO t VALUES (3, 'x')
            CREATE TABLE u (a INT)                  | CREATE VIEW u AS TABLE t
            CREATE VIEW u AS TABLE t                | CREATE TABLE u (a INT)
            CREATE SCHEMA n; CREATE TABLE n.u (a INT) | CREATE SCHEMA n
            DROP SCHEMA s                           | CREATE TABLE s.u (a INT)
            CREATE TABLE s.u (a INT)                | DROP SCHEMA s
            """)
    void theSecondToCommitFailsAndChangesNothing(String mine, String theirs) throws IOException {
        me.runScript("CREATE SCHEMA s; BEGIN;" + mine);
        other.runScript(theirs);
        String left = rows(other);
        List<String> files =
                files().stream().filter(file -> !file.startsWith(".write-")).toList();
        me.run("SELECT 1");

        fails(me, "COMMIT", ErrorCode.WRITE_CONFLICT);

        assertThat(me.connection().transactionStatus()).isEqualTo(TransactionStatus.IDLE);
        assertThat(rows(me)).isEqualTo(left);
        assertThat(files()).isEqualTo(files);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            INSERT INTO t VALUES (3, 'x') | (3, 'y') ON CONFLICT DO NOTHING                          | 1a 2b 3x 5e
            INSERT INTO t VALUES (3, 'x') | (3, 'y') ON CONFLICT (id) DO UPDATE SET v = excluded.v   | 1a 2b 3y 5e
            INSERT INTO t VALUES (3, 'x') | (3, 'y') ON CONFLICT (id) DO UPDATE SET v = concat(t.v, 'y') | 1a 2b 3xy 5e
            DELETE FROM t WHERE id = 1    | (1, 'y') ON CONFLICT (id) DO UPDATE SET v = excluded.v   | 1y 2b 5e
            """)
    void onConflictMeetsWhatOthersCommittedBeforeIt(String theirs, String mine, String expected) {
        me.runScript("BEGIN; INSERT INTO t VALUES (5, 'e')");
        other.run(theirs);

        me.runScript("INSERT INTO t VALUES " + mine + "; COMMIT");

        assertThat(rows(other)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            UPDATE t SET v = 'm' WHERE id = 1       | UPDATE t SET v = 'x' WHERE id = 2 | 1m 2x
            INSERT INTO t VALUES (3, 'm'), (5, 'm') | INSERT INTO t VALUES (4, 'x')     | 1a 2b 3m 4x 5m
            INSERT INTO t VALUES (0, 'm'), (5, 'm') | ALTER TABLE t COMPACT             | 0m 1a 2b 5m
            TRUNCATE t; INSERT INTO t VALUES (1)    | ALTER TABLE t COMPACT             | 1-
            ALTER TABLE t ADD COLUMN w INT          | INSERT INTO t VALUES (4, 'x')     | 1a 2b 4x
            """)
    void writesThatDoNotMeetBothCommit(String mine, String theirs, String expected) {
        me.runScript("BEGIN;" + mine);
        other.runScript(theirs);
        me.run("COMMIT");
        assertThat(rows(other)).isEqualTo(expected);
    }

    @Test
    void readCommittedSeesOthersBesideItsOwnWrites() {
        me.runScript("BEGIN; INSERT INTO t VALUES (3, 'c'), (9, 'i')");
        other.runScript("INSERT INTO t VALUES (4, 'd'); DELETE FROM t WHERE id = 2; ALTER TABLE t COMPACT");
        assertThat(rows(me)).isEqualTo("1a 3c 4d 9i");
        me.run("UPDATE t SET v = upper(v)");
        other.run("INSERT INTO t VALUES (5, 'e')");
        assertThat(rows(me)).isEqualTo("1A 3C 4D 5e 9I");
        me.run("COMMIT");
        assertThat(rows(other)).isEqualTo("1A 3C 4D 5e 9I");
    }

    @Test
    void repeatableReadSeesEveryTableAsOfItsFirstQuery() throws InterruptedException {
        me.runScript("CREATE TABLE u AS SELECT 1 AS a; BEGIN ISOLATION LEVEL REPEATABLE READ; TABLE t");
        Thread.sleep(2);
        other.runScript("""
                SET gc_retention = 0; UPDATE t SET v = 'x'; ALTER TABLE t COMPACT; VACUUM t;
                RESET gc_retention; UPDATE u SET a = 2; CREATE TABLE late (a INT)""");
        assertThat(rows(me)).isEqualTo("1a 2b");
        assertThat(me.column("TABLE u")).containsExactly("1");
        assertThat(me.column("SELECT table_name FROM sys.tables")).containsExactly("t", "u");
        fails(me, "DELETE FROM u", ErrorCode.WRITE_CONFLICT);
        me.run("ROLLBACK");
        assertThat(rows(me)).isEqualTo("1x 2x");
    }

    @ParameterizedTest
    @CsvSource({"t", "u"})
    void serializableRefusesWriteSkew(String second) {
        me.runScript("CREATE TABLE u AS TABLE t");
        me.runScript("BEGIN ISOLATION LEVEL SERIALIZABLE; TABLE %s; DELETE FROM t WHERE id = 1".formatted(second));
        other.runScript("BEGIN ISOLATION LEVEL SERIALIZABLE; TABLE t; DELETE FROM %s WHERE id = 2".formatted(second));
        other.run("COMMIT");
        fails(me, "COMMIT", ErrorCode.WRITE_CONFLICT);
        assertThat(rows(me)).startsWith("1a");
    }

    @Test
    void vacuumElsewhereTakesNothingFromAnOldTransaction() throws IOException {
        me.runScript("BEGIN; INSERT INTO t SELECT 3, 'c'");
        FileTime yesterday = FileTime.from(Instant.now().minus(Duration.ofDays(1)));
        for (String file : files()) {
            if (file.startsWith(".write-")) {
                Files.setLastModifiedTime(folder.resolve(file), yesterday);
            }
        }
        other.runScript("SET gc_retention = 0; DELETE FROM t WHERE id = 1; ALTER TABLE t COMPACT; VACUUM");
        me.run("COMMIT");
        assertThat(rows(other)).isEqualTo("2b 3c");
    }
}

package dev.quern.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.table.TableName;
import dev.quern.table.TableSnapshot;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TransactionTest extends TwoClients {
    private static final String WRITES = """
            INSERT INTO t VALUES (3, 'c');
            INSERT INTO t SELECT id + 10, v FROM t;
            UPDATE t SET v = upper(v) WHERE id IN (1, 3);
            DELETE FROM t WHERE id IN (2, 12);
            INSERT INTO t VALUES (2, 'new'), (11, 'up') ON CONFLICT (id) DO UPDATE SET v = excluded.v;
            MERGE INTO t USING (VALUES (13), (14)) s (id) ON t.id = s.id
                WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT VALUES (s.id, 'm');
            """;

    @Test
    void readsItsOwnWritesWhichOthersSeeAsOneCommit() {
        me.runScript("BEGIN;" + WRITES);
        assertThat(rows(me)).isEqualTo("1A 2new 3C 11up 14m");
        assertThat(me.column("SELECT count(*) FROM t")).containsExactly("5");
        assertThat(rows(other)).isEqualTo("1a 2b");

        me.run("COMMIT");

        assertThat(rows(other)).isEqualTo("1A 2new 3C 11up 14m");
        assertThat(operations()).containsExactly("create", "insert", "transaction");
        assertThat(other.column("SELECT count(*) FROM sys.chunks")).containsExactly("2");
    }

    @Test
    void rollbackAndAVanishedClientLeaveNoFile() throws IOException {
        List<String> before = files();
        me.runScript("BEGIN;" + WRITES + "TRUNCATE t; ROLLBACK");
        assertThat(rows(me)).isEqualTo("1a 2b");
        assertThat(files()).isEqualTo(before);

        me.runScript("BEGIN;" + WRITES);
        me.connection().close();
        assertThat(files()).isEqualTo(before);
    }

    @Test
    void closingTheEngineRollsBack() throws IOException {
        List<String> before = files();
        me.runScript("BEGIN;" + WRITES);
        me.close();
        assertThat(files()).isEqualTo(before);
    }

    @Test
    void readingMakesNoFile() throws IOException {
        List<String> before = files();
        me.runScript("BEGIN; SELECT * FROM t; SAVEPOINT s");
        assertThat(files()).isEqualTo(before);
    }

    @Test
    void afterAnErrorItTakesOnlyItsEndAndCommitSaysRollback() {
        me.runScript("BEGIN; INSERT INTO t VALUES (3, 'c')");
        fails(me, "SELECT 1 / 0", ErrorCode.DIVISION_BY_ZERO);
        assertThat(me.connection().transactionStatus()).isEqualTo(TransactionStatus.FAILED);
        for (String sql : List.of("SELECT 1", "TABLE missing", "BEGIN", "SAVEPOINT s", "SET fastscan = on")) {
            fails(me, sql, ErrorCode.TRANSACTION_FAILED);
        }

        assertThat(me.connection().execute("COMMIT", new Descriptions()).tag()).isEqualTo("ROLLBACK");
        assertThat(me.connection().transactionStatus()).isEqualTo(TransactionStatus.IDLE);
        assertThat(rows(me)).isEqualTo("1a 2b");
    }

    @Test
    void savepointsNestAndTheLatestOfANameCounts() {
        me.runScript("""
                BEGIN; INSERT INTO t VALUES (3, 'c');
                SAVEPOINT a; INSERT INTO t VALUES (4, 'd');
                SAVEPOINT b; DELETE FROM t WHERE id < 4;
                SAVEPOINT a; INSERT INTO t VALUES (5, 'e')""");
        fails(me, "INSERT INTO t VALUES (5, 'again')", ErrorCode.UNIQUE_VIOLATION);
        me.run("ROLLBACK TO a");
        assertThat(rows(me)).isEqualTo("4d");
        me.runScript("RELEASE SAVEPOINT a; ROLLBACK TO SAVEPOINT A");
        assertThat(rows(me)).isEqualTo("1a 2b 3c");
        fails(me, "RELEASE b", ErrorCode.UNKNOWN_SAVEPOINT);

        me.runScript("ROLLBACK TO a; INSERT INTO t VALUES (4, 'D'); END");
        assertThat(rows(other)).isEqualTo("1a 2b 3c 4D");
        fails(me, "SAVEPOINT a", ErrorCode.NO_TRANSACTION);
    }

    @Test
    void aBadRowFailsItsOwnStatement() {
        me.runScript("BEGIN; INSERT INTO t VALUES (3, 'c'); SAVEPOINT s");
        Map.of(
                        "(2, 'stored')", ErrorCode.UNIQUE_VIOLATION,
                        "(9, 'x'), (1, 'stored')", ErrorCode.UNIQUE_VIOLATION,
                        "(3, 'held')", ErrorCode.UNIQUE_VIOLATION,
                        "(7, 'x'), (7, 'y')", ErrorCode.UNIQUE_VIOLATION,
                        "(NULL, 'x')", ErrorCode.NOT_NULL_VIOLATION,
                        "(1 / 0, 'x')", ErrorCode.DIVISION_BY_ZERO)
                .forEach((values, code) -> {
                    fails(me, "INSERT INTO t VALUES " + values, code);
                    me.run("ROLLBACK TO s");
                });
        me.run("COMMIT");
        assertThat(rows(other)).isEqualTo("1a 2b 3c");
    }

    @Test
    void manySmallInsertsShareOneChunkInTheirOrderAndKeepTheirKeysUnique() throws IOException {
        me.runScript("TRUNCATE t; INSERT INTO t SELECT 2 * n, 'old' FROM generate_series(0, 3000) g (n); BEGIN");
        int before = files().size();
        for (int id = 3999; id > 0; id -= 2) {
            me.runScript("SAVEPOINT s; INSERT INTO t VALUES (%d, 'new'); RELEASE s".formatted(id));
        }
        assertThat(files()).hasSizeLessThan(before + 5);
        me.run("SAVEPOINT s");
        fails(me, "INSERT INTO t VALUES (1000, 'again')", ErrorCode.UNIQUE_VIOLATION);
        me.runScript("ROLLBACK TO s; COMMIT");

        assertThat(other.column("SELECT rows FROM sys.chunks")).containsExactly("3001", "2000");
        assertThat(other.column("SELECT id FROM t WHERE v = 'new' LIMIT 2")).containsExactly("3999", "3997");
    }

    @Test
    void smallUpsertsWaitInMemoryToo() throws IOException {
        me.run("BEGIN");
        String upsert = "INSERT INTO t VALUES (2, 'B'), (3, 'c') ON CONFLICT (id) DO UPDATE SET v = excluded.v";
        assertThat(me.run(upsert).messages()).containsExactly("2 rows upserted (1 inserted, 1 updated)");
        me.run("INSERT INTO t VALUES (4, 'd') ON CONFLICT DO NOTHING");
        me.run("INSERT INTO t VALUES (5, 'e') ON CONFLICT (id) DO UPDATE SET v = 'never'");
        assertThat(files()).noneMatch(file -> file.startsWith(".write-") && file.endsWith(".parquet"));

        me.run("INSERT INTO t VALUES (4, 'never') ON CONFLICT DO NOTHING");
        me.run("INSERT INTO t VALUES (1, 'x') ON CONFLICT (id) DO UPDATE SET v = t.v || excluded.v");
        me.run("COMMIT");
        assertThat(rows(other)).isEqualTo("1ax 2B 3c 4d 5e");
    }

    @Test
    void manyUpdatesLeaveOneChunk() {
        me.run("BEGIN");
        for (int i = 0; i < 40; i++) {
            me.run("UPDATE t SET v = '%d' WHERE id = 1".formatted(i));
        }
        assertThat(me.column("SELECT count(*) < 10 FROM sys.chunks")).containsExactly("true");
        me.run("COMMIT");
        assertThat(rows(other)).isEqualTo("139 2b");
        assertThat(other.column("SELECT rows FROM sys.chunks")).containsExactly("2", "1");
    }

    @Test
    void readOnlyRefusesWrites() {
        for (String write : List.of("DELETE FROM t", "CREATE VIEW w AS TABLE t", "EXPLAIN ANALYZE DELETE FROM t")) {
            me.runScript("START TRANSACTION READ ONLY; EXPLAIN DELETE FROM t");
            fails(me, write, ErrorCode.READ_ONLY);
            me.run("ABORT");
        }
        me.runScript("BEGIN; SET LOCAL transaction_read_only = on");
        fails(me, "TRUNCATE t", ErrorCode.READ_ONLY);
        me.run("ROLLBACK");
        me.run("SET SESSION CHARACTERISTICS AS TRANSACTION READ ONLY");
        fails(me, "DROP TABLE t", ErrorCode.READ_ONLY);
        me.runScript("BEGIN READ WRITE; DELETE FROM t WHERE id = 1; COMMIT");
        assertThat(rows(other)).isEqualTo("2b");
    }

    @Test
    void modesAreSetBeforeTheFirstQueryAndChained() {
        me.runScript("BEGIN READ ONLY, DEFERRABLE; SET fastscan = off; SET TRANSACTION ISOLATION LEVEL SERIALIZABLE");
        me.runScript("SELECT 1; COMMIT AND CHAIN");
        assertThat(me.column("SHOW TRANSACTION ISOLATION LEVEL")).containsExactly("serializable");
        assertThat(me.column("SHOW transaction_read_only")).containsExactly("on");
        me.run("SELECT 1");
        fails(me, "SET transaction_isolation = 'read committed'", ErrorCode.IN_TRANSACTION);
        me.run("ROLLBACK");
        assertThat(me.column("SHOW transaction_isolation")).containsExactly("read committed");
        assertThat(me.run("COMMIT").messages()).containsExactly("there is no transaction in progress");
    }

    @Test
    void nowIsTheStartOfTheTransaction() {
        me.run("BEGIN");
        List<String> first = me.column("SELECT now()");
        assertThat(me.column("SELECT transaction_timestamp()")).isEqualTo(first);
        assertThat(me.column("SELECT statement_timestamp() > now()")).containsExactly("true");
        me.run("COMMIT");
        assertThat(me.column("SELECT now()")).isNotEqualTo(first);
    }

    @Test
    void aWriterWhoLosesTheRightCannotCommit() {
        me.run("CREATE USER ann ROLE writer");
        TestConnection ann =
                new TestConnection(me.engine(), me.engine().users().find("ann").orElseThrow());
        ann.runScript("SET default_transaction_isolation = serializable; BEGIN; DELETE FROM t");
        me.run("ALTER USER ann ROLE reader");
        fails(ann, "COMMIT", ErrorCode.PERMISSION_DENIED);
        assertThat(rows(ann)).isEqualTo("1a 2b");
    }

    private List<String> implicitly(String... statements) {
        List<String> messages = new ArrayList<>();
        try {
            for (String statement : statements) {
                me.connection().beginImplicit();
                messages.addAll(me.run(statement).messages());
            }
        } catch (QuernException failure) {
            messages.add(failure.code().name());
        }
        me.connection().endImplicit(new Descriptions());
        return messages;
    }

    @Test
    void anImplicitTransactionIsAtomicOnOneTable() {
        implicitly("INSERT INTO t VALUES (3, 'c')", "DELETE FROM t WHERE id = 1", "SELECT 1 / 0");
        assertThat(me.connection().transactionStatus()).isEqualTo(TransactionStatus.IDLE);
        assertThat(rows(me)).isEqualTo("1a 2b");

        implicitly("INSERT INTO t VALUES (3, 'c')", "DELETE FROM t WHERE id = 1");
        assertThat(rows(other)).isEqualTo("2b 3c");

        implicitly("DELETE FROM t", "BEGIN");
        me.run("ROLLBACK");
        assertThat(rows(me)).isEqualTo("2b 3c");
    }

    @Test
    void aRollbackThatCannotUndoItsWholeMessageIsNotAcknowledged() {
        assertThat(implicitly("DELETE FROM t WHERE id = 1", "CREATE TABLE u (a INT)", "ROLLBACK"))
                .endsWith("NOT_ATOMIC");
        assertThat(me.column("SELECT table_name FROM sys.tables")).containsExactly("t");

        implicitly("CREATE TABLE u (a INT)", "DELETE FROM t", "BEGIN", "INSERT INTO u VALUES (1)", "ROLLBACK");
        assertThat(other.column("SELECT live_rows FROM sys.tables")).containsExactly("0", "0");
    }

    @Test
    void aCursorOutlivesTheCommitOfAPart() {
        me.connection().beginImplicit();
        me.runScript("INSERT INTO t VALUES (3, 'c'); DECLARE c CURSOR FOR TABLE t; CREATE TABLE u (a INT)");
        assertThat(me.column("FETCH ALL FROM c")).containsExactly("1", "2", "3");
    }

    @Test
    void distinctCountsSurviveTheMergingOfSomeChunks() {
        me.runScript("""
                SET zone_rows = 100; SET chunk_bytes = 1; BEGIN;
                INSERT INTO t SELECT n, 'v' || n % 5 FROM generate_series(3, 252) g (n);
                DELETE FROM t WHERE id = 252; COMMIT""");
        TableSnapshot table =
                other.engine().warehouse().table(TableName.of("t")).snapshot();
        assertThat(table.distinctValues(table.fields().get(1))).hasValue(7);
    }

    @Test
    void anImplicitTransactionCommitsBeforeASecondTableAndSaysSo() {
        assertThat(implicitly(
                        "INSERT INTO t VALUES (3, 'c')",
                        "CREATE TABLE u AS TABLE t",
                        "VACUUM",
                        "INSERT INTO u VALUES (4, 'd')",
                        "SELECT 1 / 0"))
                .contains(
                        "the changes to table \"t\" were committed before this statement, and a later error will not undo them",
                        "this statement was committed by itself, and a later error will not undo it")
                .endsWith("DIVISION_BY_ZERO");
        assertThat(other.column("SELECT id FROM u")).containsExactly("1", "2", "3");

        implicitly("SELECT 1", "DROP TABLE t, u");
        assertThat(other.column("SHOW TABLES")).isEmpty();
    }
}

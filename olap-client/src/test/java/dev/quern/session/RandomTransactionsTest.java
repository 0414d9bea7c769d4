package dev.quern.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random statements must do in a transaction just what they do when each commits by itself. */
class RandomTransactionsTest {
    private static final List<String> STATEMENTS = List.of(
            "INSERT INTO t (id, g) VALUES (?, ? % 3)",
            "INSERT INTO t (id, g) VALUES (?, NULL), (?, 1)",
            "INSERT INTO t (id, g) VALUES (?, 2) ON CONFLICT (id) DO UPDATE SET g = excluded.g",
            "INSERT INTO t (id, g) SELECT n, n % 3 FROM generate_series(?, ?) s (n) ON CONFLICT DO NOTHING",
            "INSERT INTO t (id, g) VALUES (?, 0), (?, 1) ON CONFLICT DO NOTHING",
            "INSERT INTO t (id, g) VALUES (?, 0) ON CONFLICT (id) DO UPDATE SET g = t.g + 1",
            "UPDATE t SET g = (g + 1) % 3 WHERE id < ?",
            "UPDATE t SET id = id + ? WHERE id > ?",
            "UPDATE t SET x = id WHERE id < ?",
            "DELETE FROM t WHERE id % 7 = ? % 7",
            "DELETE FROM t WHERE g IS NULL",
            "TRUNCATE t",
            "ALTER TABLE t ADD COLUMN x INT",
            "ALTER TABLE t DROP COLUMN x",
            "ALTER TABLE t ALTER x TYPE TEXT",
            "ALTER TABLE t ALTER g TYPE BIGINT",
            "ALTER TABLE t ALTER id TYPE DECIMAL(30, 0)",
            "ALTER TABLE t ALTER g SET NOT NULL",
            "ALTER TABLE t ALTER g DROP NOT NULL",
            "ALTER TABLE t RENAME x TO y",
            "ALTER TABLE t DROP COLUMN y",
            "ALTER TABLE t DROP PRIMARY KEY",
            "ALTER TABLE t ADD PRIMARY KEY (id)",
            "ALTER TABLE t SET PARTITION BY (g)",
            "ALTER TABLE t RESET PARTITION BY",
            "ALTER TABLE t SET SORT BY (id DESC)",
            "DROP TABLE t",
            "CREATE TABLE t (id INT PRIMARY KEY, g INT)");

    @TempDir
    Path folder;

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("quern.transactions", 2));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void agreesWithAutocommit(long seed) {
        Random random = new Random(seed);
        Map<String, String> settings = seed % 2 == 0 ? Map.of() : Map.of("zone_rows", "8", "chunk_bytes", "1");
        try (TestConnection plain = new TestConnection(folder.resolve("plain"), settings);
                TestConnection inside = new TestConnection(folder.resolve("inside"), settings)) {
            for (int round = 0; round < 5; round++) {
                List<String> history = new ArrayList<>();
                inside.run("BEGIN");
                for (int step = 0; step < 12; step++) {
                    String sql = next(random, state(plain).equals("UNKNOWN_TABLE"));
                    history.add(sql);
                    assertThat(saved(inside, sql)).as("%s", history).isEqualTo(result(plain, sql));
                    if (random.nextInt(4) == 0) {
                        inside.run("SAVEPOINT detour");
                        saved(inside, next(random, false));
                        saved(inside, next(random, false));
                        inside.run("ROLLBACK TO detour");
                    }
                    if (random.nextInt(3) == 0) {
                        assertThat(state(inside)).as("%s", history).isEqualTo(state(plain));
                    }
                }
                inside.run("COMMIT");
                assertThat(state(inside)).as("%s", history).isEqualTo(state(plain));
            }
        }
    }

    /** Half are changes of rows, which are the first eleven. */
    private static String next(Random random, boolean dropped) {
        int choice = dropped ? STATEMENTS.size() - 1 : random.nextInt(random.nextBoolean() ? 11 : STATEMENTS.size());
        return Pattern.compile("\\?").matcher(STATEMENTS.get(choice)).replaceAll(mark -> "" + random.nextInt(40));
    }

    private static String saved(TestConnection client, String sql) {
        client.run("SAVEPOINT s");
        String result = result(client, sql);
        boolean failed = client.connection().transactionStatus() == TransactionStatus.FAILED;
        client.run(failed ? "ROLLBACK TO s" : "RELEASE s");
        return result;
    }

    private static String result(TestConnection client, String sql) {
        try {
            TestConnection.Result result = client.run(sql);
            // How many rows an ALTER stores again depends on how they lie.
            return result.rows()
                    + (sql.startsWith("ALTER") ? "" : result.messages().toString());
        } catch (QuernException failure) {
            if (failure.code() == ErrorCode.INTERNAL_ERROR) {
                throw failure;
            }
            return failure.code().name();
        }
    }

    private static String state(TestConnection client) {
        boolean inside = client.connection().transactionStatus() != TransactionStatus.IDLE;
        Function<String, String> read = sql -> inside ? saved(client, sql) : result(client, sql);
        String definition = read.apply("SHOW CREATE TABLE t");
        return definition.equals("UNKNOWN_TABLE")
                ? definition
                : definition
                        + read.apply("SELECT count(*), min(id), max(id) FROM t")
                        + client.run("TABLE t").rows().stream()
                                .map(List::toString)
                                .sorted()
                                .toList();
    }
}

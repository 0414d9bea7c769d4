package dev.quern.differential;

import static org.assertj.core.api.Assertions.fail;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Has Quern and DuckDB change the same table by random statements, and compares the tables after each. */
class RandomChangesTest {
    private static final int STATEMENTS = 15;

    @TempDir
    Path warehouse;

    private record Change(String sql, String forDuckDb) {}

    /** An action of MERGE, and the row that it leaves, which has no key if there is none. */
    private record Action(String sql, String k, String v, String s) {
        static final Action NOTHING = new Action("DO NOTHING", "t.k", "t.v", "t.s");
        static final Action DELETE = new Action("DELETE", "NULL", "NULL", "NULL");
    }

    static IntStream seeds() {
        return Rivals.seeds("1-3");
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void tablesAgreeWithDuckDb(int seed) throws SQLException {
        Dice dice = Rivals.dice(seed);
        List<String> definitions = List.of(
                "CREATE TABLE t (k INT PRIMARY KEY, v BIGINT, s TEXT)",
                "CREATE TABLE d (k INT, w INT)",
                "INSERT INTO t SELECT i, nullif(i % 11, 3), 's' || i % 4 FROM generate_series(1, 120) g(i)",
                "INSERT INTO d SELECT nullif(i % 150, 9), nullif(i % 7, 2) FROM generate_series(1, 200) g(i)");
        try (Rivals rivals = new Rivals(warehouse, Map.of("zone_rows", "16", "chunk_bytes", "5000"), definitions)) {
            List<String> history = new ArrayList<>();
            for (int i = 0; i < STATEMENTS; i++) {
                rivals.vary(dice, i == STATEMENTS - 1);
                Change change = change(dice);
                history.add(change.sql());
                Optional<String> failure = rivals.change(change.sql(), change.forDuckDb());
                (failure.isPresent() ? failure : rivals.difference("SELECT * FROM t", false))
                        .ifPresent(difference -> fail(rivals.script(String.join(";\n", history), difference)));
            }
        }
    }

    private static Change change(Dice dice) {
        // Each key comes once, since the two differ in what they make of a second.
        String source = "(SELECT k + %d AS k, max(w) AS w FROM d WHERE k %% %d = 0 GROUP BY k)"
                .formatted(dice.below(40), dice.between(1, 5));
        if (dice.chance(0.5)) {
            return merge(dice, source);
        }
        String sql = switch (dice.below(4)) {
            case 0 -> "UPDATE t %s WHERE %s".formatted(update(dice, "t.k").sql(), test(dice, "t.k", "t.v"));
            case 1 ->
                "UPDATE t %s FROM %s n WHERE n.k = t.k AND %s"
                        .formatted(update(dice, "n.w").sql(), source, test(dice, "t.v", "n.w"));
            case 2 -> "DELETE FROM t USING d n WHERE n.k = t.k AND t.k % 3 = 0 AND " + test(dice, "t.v", "n.w");
            default ->
                "INSERT INTO t SELECT k, w, 'new' FROM %s n ON CONFLICT (k) DO %s"
                        .formatted(
                                source,
                                dice.oneOf(
                                        "NOTHING",
                                        "UPDATE SET v = excluded.v, s = excluded.s",
                                        "UPDATE SET v = t.v + excluded.v",
                                        "UPDATE SET s = 'greater' WHERE excluded.v > t.v"));
        };
        return new Change(sql, sql);
    }

    /** DuckDB's MERGE fails on correlated subqueries, so it gets the same meaning as a query. */
    private static Change merge(Dice dice, String source) {
        StringBuilder sql = new StringBuilder("MERGE INTO t USING %s n ON t.k = n.k".formatted(source));
        StringBuilder row = new StringBuilder("CASE");
        for (int i = dice.between(1, 4); i > 0; i--) {
            String kind = dice.oneOf("MATCHED", "MATCHED", "NOT MATCHED", "NOT MATCHED BY SOURCE");
            boolean isNew = kind.equals("NOT MATCHED");
            String other = kind.endsWith("SOURCE") ? "t.k" : "n.w";
            String test = test(dice, isNew ? "n.k" : "t.v", other);
            Action action = isNew ? insert(dice) : dice.chance(0.2) ? Action.DELETE : update(dice, other);
            action = dice.chance(0.15) ? Action.NOTHING : action;
            sql.append(" WHEN %s AND %s THEN %s%s"
                    .formatted(kind, test, action.sql().startsWith("SET") ? "UPDATE " : "", action.sql()));
            String applies = isNew ? "t.k IS NULL" : kind.equals("MATCHED") ? "t.k = n.k" : "n.k IS NULL";
            row.append(" WHEN %s AND %s THEN {k: %s, v: %s, s: %s}"
                    .formatted(applies, test, action.k(), action.v(), action.s()));
        }
        return new Change(sql.toString(), """
                CREATE OR REPLACE TABLE merged AS
                SELECT %s ELSE {k: t.k, v: t.v, s: t.s} END AS r FROM t FULL JOIN %s n ON t.k = n.k;
                DELETE FROM t;
                INSERT INTO t SELECT r.k, r.v, r.s FROM merged WHERE r.k IS NOT NULL""".formatted(row, source));
    }

    private static Action insert(Dice dice) {
        String value = value(dice, "n.k", "n.w");
        return new Action("INSERT (v, k) VALUES (%s, n.k)".formatted(value), "n.k", value, "NULL");
    }

    private static Action update(Dice dice, String other) {
        String value = value(dice, "t.v", other);
        return dice.oneOf(
                new Action("SET v = " + value, "t.k", value, "t.s"),
                new Action("SET s = 'was ' || t.v, v = " + value, "t.k", value, "'was ' || t.v"),
                new Action("SET (v, s) = (%s, NULL)".formatted(value), "t.k", value, "NULL"));
    }

    private static String value(Dice dice, String first, String second) {
        return dice.oneOf(
                        "%2$s",
                        "%1$s + %2$s",
                        "coalesce(%1$s, 5)",
                        "(SELECT count(*) FROM d WHERE d.w = %2$s)",
                        "(SELECT max(o.v) FROM t o WHERE o.k < %1$s)",
                        "(SELECT min(v) FROM t)")
                .formatted(first, second);
    }

    private static String test(Dice dice, String first, String second) {
        return dice.oneOf(
                        "true",
                        "%1$s > %2$s",
                        "%1$s %% 2 = 0",
                        "%2$s IS NULL",
                        "%2$s IN (SELECT w FROM d WHERE k < 4)",
                        "%1$s NOT IN (SELECT w FROM d WHERE w > 3)",
                        "EXISTS (SELECT 1 FROM d WHERE d.k = %1$s AND d.w <> %2$s)")
                .formatted(first, second);
    }
}

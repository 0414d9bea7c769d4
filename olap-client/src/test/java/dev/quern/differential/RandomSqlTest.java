package dev.quern.differential;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compares Quern with DuckDB on random queries in the whole language. A failure shows a script, with the query cut down. */
class RandomSqlTest {
    private static final int QUERIES_PER_SEED = 100;
    /** What Quern says that it does not support. Any other refusal fails the test. */
    private static final List<String> REFUSALS = List.of(
            "a subquery that reads both sides of a FULL JOIN",
            "a recursive query that reads a column of a query around it");

    private static final String ORDERED = " /* in order */";

    @TempDir
    Path warehouse;

    static IntStream seeds() {
        return Rivals.seeds("1-15");
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void answersAgreeWithDuckDb(int seed) throws SQLException {
        Dice dice = Rivals.dice(seed);
        RandomTables tables = new RandomTables(dice);
        int unanswered = 0;
        try (Rivals rivals =
                new Rivals(warehouse, Map.of("zone_rows", dice.oneOf("2", "3", "100")), tables.statements)) {
            for (int i = 0; i < QUERIES_PER_SEED; i++) {
                rivals.vary(dice, i == 0);
                String query = query(dice, tables);
                try {
                    Optional<String> difference = difference(rivals, Shrinker.sql(query));
                    if (difference.isPresent() && REFUSALS.stream().noneMatch(difference.get()::contains)) {
                        fail("-- seed " + seed + "\n" + report(rivals, query, difference.get()));
                    }
                } catch (SQLException beyondDuckDb) {
                    unanswered++;
                }
            }
        }
        assertThat(unanswered).as("queries that DuckDB cannot answer").isLessThan(QUERIES_PER_SEED / 4);
    }

    static String query(Dice dice, RandomTables tables) {
        RandomRelations relations = new RandomRelations(dice, dice.between(1, 6));
        List<Type> types = Type.some(dice, 4);
        String query = relations.query(types, tables.scope());
        return dice.chance(0.2)
                ? "SELECT * FROM (" + query + ") AS q" + Shrinker.optional(relations.orderByAll(types) + ORDERED)
                : query;
    }

    static Optional<String> difference(Rivals rivals, String sql) throws SQLException {
        return rivals.difference(sql, sql.endsWith(ORDERED));
    }

    static String report(Rivals rivals, String query, String difference) throws SQLException {
        String smallest = Shrinker.shrink(query, sql -> {
            try {
                return difference(rivals, sql).map(RandomSqlTest::kind).equals(Optional.of(kind(difference)));
            } catch (SQLException invalid) {
                return false;
            }
        });
        return rivals.script(smallest, difference(rivals, smallest).orElse(difference));
    }

    /** An error's code, or the first word of "wrong answer". */
    private static String kind(String difference) {
        return difference.split("\\W", 2)[0];
    }
}

package dev.quern.differential;

import static org.assertj.core.api.Assertions.fail;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compares Quern with DuckDB on random stars, whose sizes and values take scans, joins and groupings down every path. */
class RandomStarTest {
    private static final int QUERIES_PER_STAR = 60;

    @TempDir
    Path warehouse;

    static IntStream seeds() {
        return Rivals.seeds("1-40");
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void answersAgreeWithDuckDb(int seed) throws SQLException {
        Dice dice = Rivals.dice(seed);
        RandomStar star = new RandomStar(dice);
        try (Rivals rivals = new Rivals(warehouse, layout(dice), star.statements)) {
            for (int i = 0; i < QUERIES_PER_STAR; i++) {
                rivals.vary(dice, i == 0);
                RandomQuery query = RandomQuery.of(dice, star);
                rivals.difference(query.sql(), query.forDuckDb(), query.ordered())
                        .ifPresent(
                                difference -> fail("-- seed " + seed + "\n" + rivals.script(query.sql(), difference)));
            }
        }
    }

    private static Map<String, String> layout(Dice dice) {
        return dice.chance(0.3)
                ? Map.of()
                : Map.of("zone_rows", dice.oneOf("7", "64", "200"), "chunk_bytes", dice.oneOf("20000", "1000000"));
    }
}

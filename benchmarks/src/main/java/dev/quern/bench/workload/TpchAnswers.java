package dev.quern.bench.workload;

import dev.quern.bench.data.Tpch;
import dev.quern.bench.race.Answer;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Holds answers against those published for TPC-H at scale 0.01. */
public final class TpchAnswers {
    private TpchAnswers() {}

    /** How an answer differs from the published one, if it does. */
    public static Optional<String> difference(int query, Answer answer) {
        List<List<String>> published = Tpch.answer(query);
        if (answer.rows().size() != published.size()) {
            return Optional.of(answer.rows().size() + " rows instead of " + published.size());
        }
        for (int index = 0; index < published.size(); index++) {
            List<@Nullable String> row = answer.rows().get(index);
            List<String> wanted = published.get(index);
            if (row.size() != wanted.size()
                    || !IntStream.range(0, row.size())
                            .allMatch(column -> same(
                                    row.get(column),
                                    wanted.get(column),
                                    answer.floating().get(column)))) {
                return Optional.of("row " + (index + 1) + " is " + row + " instead of " + wanted);
            }
        }
        return Optional.empty();
    }

    private static boolean same(@Nullable String actual, String published, boolean floating) {
        if (actual == null || !published.matches("-?\\d+(\\.\\d+)?")) {
            return published.equals(String.valueOf(actual));
        }
        BigDecimal expected = new BigDecimal(published);
        BigDecimal found = new BigDecimal(actual);
        // Averages are published to two places, and other quotients in full.
        return expected.compareTo(
                        floating ? found.setScale(Math.max(2, expected.scale()), RoundingMode.HALF_UP) : found)
                == 0;
    }
}

package dev.quern.bench.race;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The rows of a result as text, and which of its columns are floating point. */
public record Answer(List<List<@Nullable String>> rows, BitSet floating) {
    private static final double TOLERANCE = 1e-9;

    /** Of rows without NULLs or floating point. */
    public static Answer of(List<List<String>> rows) {
        return new Answer(
                rows.stream().<List<@Nullable String>>map(ArrayList::new).toList(), new BitSet());
    }

    public static void expect(String who, String what, long found, long expected) {
        if (found != expected) {
            throw new IllegalStateException(
                    "WRONG ANSWER from %s: %d %s instead of %d".formatted(who, found, what, expected));
        }
    }

    /** The first value, as an integer. */
    public long number() {
        return Long.parseLong(Objects.requireNonNull(rows.get(0).get(0)));
    }

    /**
     * How this differs from the expected answer, if it does. Rows that tie on the ordering columns may swap, and a column
     * that is floating point on either side may differ in its last digits.
     */
    public Optional<String> differenceFrom(Answer expected, List<Integer> orderedBy) {
        if (rows.size() != expected.rows.size()) {
            return Optional.of(rows.size() + " rows instead of " + expected.rows.size());
        }
        BitSet inexact = (BitSet) floating.clone();
        inexact.or(expected.floating);
        Map<List<@Nullable String>, List<List<@Nullable String>>> unmatched = new HashMap<>();
        expected.rows.forEach(row -> unmatched
                .computeIfAbsent(exactPart(row, inexact), unused -> new ArrayList<>())
                .add(row));
        for (int index = 0; index < rows.size(); index++) {
            List<@Nullable String> row = rows.get(index);
            List<@Nullable String> wanted = expected.rows.get(index);
            if (!removeMatch(unmatched.get(exactPart(row, inexact)), row, inexact)
                    || !orderedBy.stream()
                            .allMatch(column -> same(row.get(column), wanted.get(column), inexact.get(column)))) {
                return Optional.of("row " + (index + 1) + " is " + row + " instead of " + wanted);
            }
        }
        return Optional.empty();
    }

    private static List<@Nullable String> exactPart(List<@Nullable String> row, BitSet inexact) {
        List<@Nullable String> part = new ArrayList<>(row);
        inexact.stream().filter(column -> column < row.size()).forEach(column -> part.set(column, null));
        return part;
    }

    private static boolean removeMatch(
            @Nullable List<List<@Nullable String>> candidates, List<@Nullable String> row, BitSet inexact) {
        for (int index = 0; candidates != null && index < candidates.size(); index++) {
            List<@Nullable String> candidate = candidates.get(index);
            if (inexact.stream().allMatch(column -> same(row.get(column), candidate.get(column), true))) {
                candidates.remove(index);
                return true;
            }
        }
        return false;
    }

    private static boolean same(@Nullable String one, @Nullable String other, boolean inexact) {
        if (!inexact || one == null || other == null) {
            return Objects.equals(one, other);
        }
        double expected = Double.parseDouble(other);
        return Math.abs(Double.parseDouble(one) - expected) <= TOLERANCE * Math.max(1, Math.abs(expected));
    }
}

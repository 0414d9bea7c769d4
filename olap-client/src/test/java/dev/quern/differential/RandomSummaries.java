package dev.quern.differential;

import dev.quern.differential.Scope.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Random aggregates and window functions, whose values do not depend on the order in which rows arrive. */
final class RandomSummaries {
    private static final List<String> STATISTICS = List.of(
            "avg(#i % 9)",
            "avg(#n % 9)",
            "avg(DISTINCT #i % 9)",
            "var_pop(#i % 9)",
            "var_samp(#n % 9)",
            "stddev_pop(#i % 9)",
            "stddev_samp(#i % 9)",
            "covar_pop(#i % 9, #i % 7)",
            "covar_samp(#i % 9, #n % 7)",
            "corr(#i % 9, #i % 7)",
            "regr_slope(#i % 9, #i % 7)");

    private final Dice dice;
    private final RandomTerms terms;

    RandomSummaries(Dice dice, RandomTerms terms) {
        this.dice = dice;
        this.terms = terms;
    }

    String aggregate(Type type, Scope scope) {
        if (dice.chance(0.1)) {
            return ordered(type, scope);
        }
        return aggregate(type, scope, dice.chance(0.25) ? "DISTINCT " : "", "");
    }

    /**
     * A window function. One that is {@code byPosition} tells peers apart, so it orders by every value of the row, and a
     * query may have only one such.
     */
    String window(Type type, Scope scope, boolean byPosition) {
        List<Term> shuffled = dice.shuffled(scope.own());
        List<String> partition = dice.shuffled(scope.own()).stream()
                .limit(dice.below(3))
                .map(Term::sql)
                .toList();
        List<Term> order =
                byPosition ? shuffled : shuffled.stream().limit(dice.below(3)).toList();
        String over = " OVER ("
                + (partition.isEmpty() ? "" : Shrinker.optional("PARTITION BY " + String.join(", ", partition)))
                + (order.isEmpty()
                        ? ""
                        : " ORDER BY " + directed(order.stream().map(Term::sql).toList()));
        if (type == Type.INTEGER && dice.chance(0.4)) {
            return byPosition
                    ? dice.oneOf("row_number()", "row_number()", "ntile(3)") + over + ")"
                    : dice.chance(0.7)
                            ? dice.oneOf("rank()", "dense_rank()") + over + ")"
                            : whole(dice.oneOf("percent_rank()", "cume_dist()") + over + ")");
        } else if (byPosition && dice.chance(0.5)) {
            String call = dice.oneOf(
                    "lag(#x)",
                    "lead(#x)",
                    "lag(#x, 2, " + type.simplest() + "::" + type.sql + ")",
                    "lead(#x, 0)",
                    "first_value(#x)",
                    "last_value(#x)",
                    "nth_value(#x, 2)");
            return terms.fill(call, type, operand -> terms.value(operand, scope, 1) + "::" + widest(operand)) + over
                    + (call.contains("value") ? frame("ROWS", "1", "2") : "") + ")";
        }
        return aggregate(type, scope, "", over + (byPosition ? frame("ROWS", "1", "2") : peerFrame(order)) + ")");
    }

    /** Sort keys, each with some direction. */
    String directed(List<String> keys) {
        return keys.stream()
                .map(key -> key
                        + Shrinker.optional(
                                dice.oneOf("", "", " DESC") + dice.oneOf("", "", " NULLS FIRST", " NULLS LAST")))
                .collect(Collectors.joining(", "));
    }

    private static String widest(Type type) {
        return type == Type.DECIMAL ? "DECIMAL(18,2)" : type.sql;
    }

    private String peerFrame(List<Term> order) {
        if (order.isEmpty()) {
            return "";
        } else if (dice.chance(0.25)) {
            return frame("GROUPS", "1", "2");
        }
        return switch (order.size() == 1 ? order.get(0).type() : Type.TEXT) {
            case INTEGER, DECIMAL, FLOATING -> frame("RANGE", "1", "2");
            case DATE -> frame("RANGE", "INTERVAL '1 day'", "INTERVAL '2 months'");
            default -> frame("RANGE");
        };
    }

    private String frame(String unit, String... offsets) {
        List<String> bounds = new ArrayList<>(List.of("CURRENT ROW"));
        for (String offset : offsets) {
            bounds.add(0, offset + " PRECEDING");
            bounds.add(offset + " FOLLOWING");
        }
        bounds.add(0, "UNBOUNDED PRECEDING");
        bounds.add("UNBOUNDED FOLLOWING");
        int start = dice.below(bounds.size() - 1);
        int end = dice.between(Math.max(1, start), bounds.size() - 1);
        String exclusion = dice.chance(0.15) ? " EXCLUDE " + dice.oneOf("CURRENT ROW", "GROUP", "TIES") : "";
        return dice.chance(0.25)
                ? ""
                : Shrinker.optional(" " + unit + " BETWEEN " + bounds.get(start) + " AND " + bounds.get(end)
                        + Shrinker.optional(exclusion));
    }

    private String aggregate(Type type, Scope scope, String distinct, String over) {
        boolean statistic = type == Type.INTEGER && dice.chance(0.15);
        String template = statistic
                ? dice.pick(
                        over.isEmpty()
                                ? STATISTICS
                                : STATISTICS.stream()
                                        .filter(call -> !call.contains("DISTINCT"))
                                        .toList())
                : switch (type) {
                    case INTEGER ->
                        dice.oneOf(
                                "count(*)", "count(*)", "count(?#y)", "count(?#y)", "sum(?#x)", "sum(?#x)", "max(#x)");
                    case DECIMAL, FLOATING -> dice.oneOf("sum(?#x)", "sum(?#x)", "min(#x)", "max(#x)");
                    case BOOLEAN -> dice.oneOf("bool_and(#x)", "bool_or(#x)");
                    case TEXT, DATE -> dice.oneOf("min(?#x)", "max(#x)");
                };
        // PostgreSQL allows no aggregate in a window function's FILTER.
        boolean filtered =
                dice.chance(0.2) && (over.isEmpty() || scope.own().stream().allMatch(Term::column));
        String call = terms.fill(template.replace("?", distinct), type, operand -> argument(operand, scope))
                + (filtered ? Shrinker.optional(" FILTER (WHERE " + argument(Type.BOOLEAN, scope) + ")") : "")
                + over;
        if (statistic) {
            return whole(call);
        }
        return type == Type.INTEGER && template.startsWith("sum") ? "(" + call + ")::BIGINT" : call;
    }

    private String ordered(Type type, Scope scope) {
        String value = Shrinker.sql(argument(type, scope));
        String fraction = dice.oneOf("0", "0.25", "0.5", "0.75", "1");
        if (type == Type.TEXT && dice.chance(0.7)) {
            // The same text twice is not the same expression if it holds a subquery.
            String distinct = value.contains("SELECT") || value.contains("VALUES") ? "" : dice.oneOf("", "DISTINCT ");
            return "string_agg(" + distinct + value + "::VARCHAR, ',' ORDER BY "
                    + directed(List.of(value + "::VARCHAR")) + ")";
        } else if (type == Type.INTEGER && dice.chance(0.6)) {
            return whole(dice.oneOf(
                    "median(" + value + ")",
                    "percentile_cont(" + fraction + ") WITHIN GROUP (ORDER BY " + value + "::FLOAT8)"));
        }
        return "percentile_disc(" + fraction + ") WITHIN GROUP (ORDER BY " + value + "::" + widest(type) + ")";
    }

    /** An aggregate that read only outer values would belong to the outer query. */
    private String argument(Type type, Scope scope) {
        return !scope.outer().isEmpty() && dice.chance(0.2)
                ? "CASE WHEN " + dice.pick(scope.own()).sql() + " IS NOT NULL THEN " + terms.value(type, scope, 1)
                        + " END"
                : terms.value(type, scope.withoutOuter(), 1);
    }

    /** Drops the last digits, in which engines may differ. DuckDB gives NaN where a statistic is undefined. */
    private static String whole(String inexact) {
        return "floor(NULLIF((" + inexact + ")::FLOAT8, 'NaN') * 100 + 0.4137)::BIGINT";
    }
}

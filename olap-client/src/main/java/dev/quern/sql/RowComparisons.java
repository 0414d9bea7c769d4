package dev.quern.sql;

import dev.quern.expression.Expressions;
import dev.quern.plan.Expr;
import dev.quern.type.ErrorCode;
import dev.quern.type.Plural;
import dev.quern.type.QuernException;
import java.util.List;
import java.util.stream.IntStream;

/** Compares rows of values, as in {@code (a, b) < (1, 2)}. A single value is a row of one. */
final class RowComparisons {
    private RowComparisons() {}

    static Expr compare(String operator, List<Expr> left, List<Expr> right) {
        requireSameWidth(left, right);
        if (operator.equals("=")) {
            return Expressions.and(pairs("=", left, right));
        } else if (operator.equals("<>") || operator.equals("!=")) {
            return Expressions.or(pairs("<>", left, right));
        }
        int last = left.size() - 1;
        Expr result = Expressions.compare(operator, left.get(last), right.get(last));
        for (int i = last - 1; i >= 0; i--) {
            Expr decided = Expressions.compare(operator.substring(0, 1), left.get(i), right.get(i));
            Expr tied = Expressions.compare("=", left.get(i), right.get(i));
            result = Expressions.or(List.of(decided, Expressions.and(List.of(tied, result))));
        }
        return result;
    }

    static Expr notDistinct(List<Expr> left, List<Expr> right) {
        requireSameWidth(left, right);
        return Expressions.and(IntStream.range(0, left.size())
                .mapToObj(i -> Expressions.isNotDistinct(left.get(i), right.get(i)))
                .toList());
    }

    /** The operator that is true where this one is false. */
    static String opposite(String operator) {
        return switch (operator) {
            case "=" -> "<>";
            case "<" -> ">=";
            case "<=" -> ">";
            case ">" -> "<=";
            case ">=" -> "<";
            default -> "=";
        };
    }

    private static List<Expr> pairs(String operator, List<Expr> left, List<Expr> right) {
        return IntStream.range(0, left.size())
                .mapToObj(i -> Expressions.compare(operator, left.get(i), right.get(i)))
                .toList();
    }

    private static void requireSameWidth(List<Expr> left, List<Expr> right) {
        if (left.size() != right.size()) {
            throw new QuernException(
                    ErrorCode.SYNTAX_ERROR,
                    "a row of %s cannot be compared with one of %d."
                            .formatted(Plural.count(left.size(), "value"), right.size()));
        }
    }
}

package dev.quern.planner;

import dev.quern.expression.Expressions;
import dev.quern.plan.Expr;
import dev.quern.plan.Expr.Column;
import dev.quern.plan.Step;
import dev.quern.plan.Step.Join.Kind;
import dev.quern.type.DataType;
import dev.quern.type.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.stream.LongStream;

/**
 * Gives keys to an inner join on {@code a = b OR c = d} whose sides are too large to broadcast, so that they can be
 * partitioned. Each row of both is repeated for each alternative, and looked up by that one's equality. A pair counts under
 * the first that holds. Any other such join has {@link Alternatives}.
 */
record EitherJoin(StageBuilder builder, Subplans subplans) {
    /** A join with the same rows, and perhaps more columns. */
    Node.Join keyed(Node.Join join, BitSet needed) {
        if (join.kind() != Kind.INNER
                || !join.keys().isEmpty()
                || join.residual().stream().anyMatch(Conditions::canFail)
                || fitsBroadcast(join.right(), Columns.union(needed, Columns.of(join.residual())))) {
            return join;
        }
        BitSet probe = join.left().ids();
        BitSet build = join.right().ids();
        for (Expr.Or or : Alternatives.among(join.residual())) {
            List<JoinKey> keys = or.children().stream()
                    .flatMap(alternative -> JoinKey.among(Conditions.split(alternative), probe, build).stream()
                            .filter(key -> !key.nullsMatch())
                            .limit(1))
                    .toList();
            if (keys.size() == or.children().size()) {
                return byAlternative(join, or, keys);
            }
        }
        return join;
    }

    private boolean fitsBroadcast(Node side, BitSet needed) {
        return builder.rows(side) * Joining.heldBytes(side, needed) <= (double) builder.options.broadcastBytes();
    }

    private Node.Join byAlternative(Node.Join join, Expr.Or either, List<JoinKey> equalities) {
        Side left = repeat(join.left(), equalities, JoinKey::probe);
        Side right = repeat(join.right(), equalities, JoinKey::build);
        List<JoinKey> keys = new ArrayList<>();
        for (int i = 0; i < equalities.size(); i++) {
            keys.add(new JoinKey(left.keys().get(i), right.keys().get(i), true));
        }
        Expr firstTrue = Expressions.caseWhen(either.children(), numbers(equalities.size()), Expressions.NULL);
        List<Expr> residual = new ArrayList<>(join.residual());
        residual.set(residual.indexOf(either), Expressions.compare("=", firstTrue, left.alternative()));
        return new Node.Join(Kind.INNER, left.rows(), right.rows(), keys, residual, List.of());
    }

    /** Each row has just one key that is not NULL, which is that of its alternative. */
    private record Side(Node rows, Column alternative, List<Expr> keys) {}

    private Side repeat(Node input, List<JoinKey> equalities, Function<JoinKey, Expr> ownValue) {
        List<Expr> numbers = numbers(equalities.size());
        Column alternative = subplans.newColumn(DataType.BIGINT);
        List<Expr> keys = new ArrayList<>();
        for (int i = 0; i < numbers.size(); i++) {
            keys.add(Expressions.caseWhen(
                    List.of(Expressions.compare("=", alternative, numbers.get(i))),
                    List.of(ownValue.apply(equalities.get(i))),
                    Expressions.NULL));
        }
        Node repeated = new Node.Generate(
                input,
                Step.Generator.SERIES,
                List.of(numbers.get(0), numbers.get(numbers.size() - 1), numbers.get(0)),
                List.of(alternative));
        Expr hasKey = Expressions.not(
                Expressions.and(keys.stream().map(Expressions::isNull).toList()));
        return new Side(new Node.Filter(repeated, List.of(hasKey)), alternative, keys);
    }

    /** From 1. */
    private static List<Expr> numbers(int count) {
        return LongStream.rangeClosed(1, count)
                .<Expr>mapToObj(number -> new Expr.Literal(Value.of(number), DataType.BIGINT))
                .toList();
    }
}

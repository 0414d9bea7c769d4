package dev.quern.planner;

import dev.quern.plan.Expr;
import dev.quern.plan.Output;
import dev.quern.plan.Step;
import dev.quern.plan.Step.Join.Kind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** The stages of one join node. Its right side is broadcast, or else both sides are partitioned by the keys. */
final class Joining {
    private final StageBuilder builder;
    private final Node.Join join;
    private final BitSet needed;

    Joining(StageBuilder builder, Node.Join join, BitSet needed) {
        this.builder = builder;
        this.join = join;
        this.needed = needed;
    }

    Pipeline build() {
        // Only a task that sees every row with a key can tell that a built row has no match.
        boolean partitioned = join.kind() == Kind.FULL;
        BitSet afterMatch = Columns.union(needed, Columns.of(join.residual()));
        List<Expr> buildKeys = join.keys().stream().map(JoinKey::build).toList();
        Pipeline build = builder.build(join.right(), afterMatch, buildKeys);
        List<Expr> payload = build.layout().among(afterMatch);
        build.retain(afterMatch, buildKeys);
        List<Integer> buildColumns = build.layout().positions(buildKeys);
        int buildStage = build.finish(
                partitioned ? new Output.Hash(buildColumns) : new Output.Broadcast(), builder.rows(join.right()));

        List<Expr> probeKeys = join.keys().stream().map(JoinKey::probe).toList();
        Pipeline probe = builder.build(join.left(), afterMatch, probeKeys);
        if (partitioned || !probeKeys.stream().allMatch(probe.layout()::has)) {
            probe.retain(afterMatch, probeKeys);
        }
        List<Integer> probeColumns = probe.layout().positions(probeKeys);
        if (partitioned) {
            probe.exchange(new Output.Hash(probeColumns), builder.rows(join.left()));
        }
        List<Step.Join.Key> keys = new ArrayList<>();
        for (int i = 0; i < probeKeys.size(); i++) {
            boolean nullsMatch = join.keys().get(i).nullsMatch();
            keys.add(new Step.Join.Key(probeColumns.get(i), buildColumns.get(i), nullsMatch));
            if ((join.kind() == Kind.INNER || join.kind() == Kind.SEMI) && !nullsMatch) {
                probe.offerJoinFilter(probeKeys.get(i), buildStage, buildColumns.get(i));
            }
        }
        Layout matched =
                new Layout(Columns.concat(Columns.concat(probe.layout().expressions(), payload), join.defined()));
        List<Expr> outputs = matched.among(needed);
        probe.add(new Step.Join(
                join.kind(),
                buildStage,
                keys,
                build.layout().positions(payload),
                matched.bind(Conditions.and(join.residual())),
                matched.positions(outputs),
                partitioned
                        ? 0
                        : Math.round(builder.estimator.estimate(join.left()).unfilteredRows()),
                Columns.types(outputs)));
        probe.layOut(outputs);
        return probe;
    }
}

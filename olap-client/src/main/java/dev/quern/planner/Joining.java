package dev.quern.planner;

import dev.quern.cost.StepCosts;
import dev.quern.plan.Expr;
import dev.quern.plan.Output;
import dev.quern.plan.Step;
import dev.quern.plan.Step.Join.Kind;
import dev.quern.type.PhysicalType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/**
 * The stages of one join node. Its right side is broadcast or, if that is too large, both sides are partitioned by the
 * keys. Each side's scans are told which keys the other can have.
 */
final class Joining {
    /** A filter from a further table pays only if the scan has this many times its rows. */
    private static final double FILTER_GAIN = 2;

    private static final double SELECTIVE_SHARE = 0.6;

    /** Below this many rows, a filter costs next to nothing to build, and a scan has little to save. */
    private static final double FEW_ROWS = 50_000;

    private static final double HANDFUL_ROWS = 10;

    /** Building more rows would cost a recursion of a few rounds more than its scans do. */
    private static final double MAX_STEADY_ROWS = 300_000;

    private final StageBuilder builder;
    private final Node.Join join;
    private final BitSet needed;
    private final Estimate left;
    private final Estimate right;

    Joining(StageBuilder builder, Node.Join written, BitSet needed) {
        this.builder = builder;
        this.join = (written.kind() == Kind.INNER || written.kind() == Kind.FULL)
                        && isBestSwapped(written, needed, builder.estimator)
                ? written.swapped()
                : written;
        this.needed = needed;
        this.left = builder.estimator.estimate(join.left());
        this.right = builder.estimator.estimate(join.right());
    }

    /** The conjuncts are those that its rows must pass next. */
    Pipeline build(List<Expr> conjuncts) {
        List<Expr> required = Columns.concat(join.residual(), join.kind() == Kind.INNER ? conjuncts : List.of());
        Bands bands = new Bands(join, required);
        Alternatives alternatives = Alternatives.of(join, required, builder.estimator);
        BitSet afterMatch = Columns.union(needed, Columns.of(join.residual()));
        List<Expr> buildKeys = join.keys().stream().map(JoinKey::build).toList();
        List<Expr> buildValues = Columns.concat(buildKeys, Columns.concat(bands.built(), alternatives.built()));
        Pipeline build = builder.build(join.right(), afterMatch, buildValues);
        List<Expr> payload = build.layout().among(afterMatch);
        build.retain(afterMatch, buildValues);
        // Only a task that sees every row with a key can tell that a built row has no match.
        boolean partitioned = join.kind() == Kind.FULL
                || (!buildKeys.isEmpty()
                        && right.rows() * StepCosts.rowBytes(build.types())
                                > (double) builder.options.broadcastBytes());
        List<Integer> buildColumns = build.layout().positions(buildKeys);
        int buildStage =
                build.finish(partitioned ? new Output.Hash(buildColumns) : new Output.Broadcast(), right.rows());

        List<Expr> probeKeys = join.keys().stream().map(JoinKey::probe).toList();
        List<Expr> probeValues = Columns.concat(probeKeys, Columns.concat(bands.probing(), alternatives.probing()));
        Pipeline probe = builder.build(join.left(), afterMatch, probeValues);
        boolean held = holdsLeft(build.keyFlow(), probe.keyFlow());
        if (partitioned || held || !probeValues.stream().allMatch(probe.layout()::has)) {
            probe.retain(afterMatch, probeValues);
        }
        List<Integer> probeColumns = probe.layout().positions(probeKeys);
        if (held) {
            int stage = probe.hold(left.rows());
            probeKeys.forEach(key -> probe.keyFlow()
                    .addSources(
                            key,
                            List.of(new KeyFlow.Source(stage, probe.layout().position(key), left.rows()))));
        }
        if (partitioned) {
            probe.exchange(new Output.Hash(probeColumns), left.rows());
            probe.assumePartitionedBy(join.kind() == Kind.FULL ? List.of() : probeKeys);
        }
        List<Step.Join.Key> keys = new ArrayList<>();
        for (JoinKey key : join.keys()) {
            int column = buildColumns.get(keys.size());
            keys.add(new Step.Join.Key(probeColumns.get(keys.size()), column, key.nullsMatch()));
            if (builder.options.joinFilters() && !key.nullsMatch() && join.kind() != Kind.FULL) {
                passKeys(
                        key,
                        probe.keyFlow(),
                        build.keyFlow(),
                        new KeyFlow.Source(buildStage, column, right.rows()),
                        partitioned);
            }
        }
        if (join.kind() == Kind.INNER) {
            probe.keyFlow().adopt(build.keyFlow(), payload, payload);
        } else if (join.kind() == Kind.FULL) {
            probe.keepKeys(List.of(), List.of());
        }
        Layout matched =
                new Layout(Columns.concat(Columns.concat(probe.layout().expressions(), payload), join.defined()));
        List<Expr> outputs = matched.among(needed);
        probe.add(new Step.Join(
                join.kind(),
                buildStage,
                keys,
                alternatives.in(probe.layout(), build.layout()),
                bands.in(probe.layout(), build.layout()),
                build.layout().positions(payload),
                payload.stream()
                        .map(column -> DimensionValues.unmatched(join.right(), column))
                        .toList(),
                matched.bind(Conditions.and(join.residual())),
                matched.positions(outputs),
                partitioned ? 0 : Math.round(left.unfilteredRows()),
                Columns.types(outputs)));
        probe.layOut(outputs);
        return probe;
    }

    private static boolean isBestSwapped(Node.Join join, BitSet needed, Estimator estimator) {
        return servesEveryRound(join.left(), join.right(), estimator)
                || (isFarHeavier(join.right(), join.left(), needed, estimator)
                        && !servesEveryRound(join.right(), join.left(), estimator));
    }

    /** In a recursion, a side that stays the same is built once, where it would stream in every round. */
    private static boolean servesEveryRound(Node side, Node other, Estimator estimator) {
        return changesEachRound(other) && estimator.estimate(side).rows() <= MAX_STEADY_ROWS && !changesEachRound(side);
    }

    private static boolean changesEachRound(Node node) {
        return !(node instanceof Node.Recursion)
                && ((node instanceof Node.Shared shared && shared.subplan().startsRounds)
                        || node.inputs().stream().anyMatch(Joining::changesEachRound));
    }

    /** Joins are ordered by rows, but it is bytes that building copies, and only now is it known which columns are needed. */
    private static boolean isFarHeavier(Node side, Node other, BitSet needed, Estimator estimator) {
        double rows = estimator.estimate(side).rows();
        return rows > 2 * FEW_ROWS
                && rows * heldBytes(side, needed)
                        > 3 * estimator.estimate(other).cautiousRows() * heldBytes(other, needed);
    }

    static double heldBytes(Node side, BitSet needed) {
        return Long.BYTES + StepCosts.rowBytes(Columns.types(Columns.among(side.columns(), needed)));
    }

    /** Whether a small left side should be computed first, so that its keys can thin out a large right side. An inner join swaps its sides instead. */
    private boolean holdsLeft(KeyFlow build, KeyFlow probe) {
        return builder.options.joinFilters()
                && join.kind() != Kind.INNER
                && join.kind() != Kind.FULL
                && !servesEveryRound(join.right(), join.left(), builder.estimator)
                && join.keys().stream()
                        .anyMatch(key -> !key.nullsMatch()
                                && key.probe() instanceof Expr.Column
                                && probe.sources(key.probe()).stream()
                                        .noneMatch(source -> source.rows() <= FILTER_GAIN * left.rows())
                                && build.targets(key.build()).stream().anyMatch(target -> isFarLarger(target.rows())));
    }

    /** Holding a handful of rows, as an upsert often has, pays even beside a table of middling size. */
    private boolean isFarLarger(double rows) {
        return JoinOrder.dwarfs(rows, left.rows()) || (rows > FEW_ROWS && left.rows() <= HANDFUL_ROWS);
    }

    private void passKeys(JoinKey key, KeyFlow probe, KeyFlow build, KeyFlow.Source built, boolean partitioned) {
        List<KeyFlow.Target> inBuild = build.targets(key.build());
        probe.sources(key.probe()).stream()
                .min(Comparator.comparingDouble(KeyFlow.Source::rows))
                .ifPresent(source -> inBuild.stream()
                        .filter(target -> pays(source, target))
                        .forEach(target -> builder.stages.filter(target, false, source)));
        if (join.kind() == Kind.INNER || join.kind() == Kind.SEMI) {
            boolean selective = right.rows() < SELECTIVE_SHARE * right.unfilteredRows()
                    || builder.rows(join) < SELECTIVE_SHARE * left.rows();
            for (KeyFlow.Target target : probe.targets(key.probe())) {
                if (isWorthSending(built, target, selective, partitioned)) {
                    builder.stages.filter(target, false, built);
                }
            }
            // A hash output is gone once its join has run.
            probe.addSources(key.probe(), selective && !partitioned ? List.of(built) : List.of());
        } else if (!partitioned && dropsEveryMatch(key)) {
            probe.targets(key.probe()).stream()
                    .filter(target -> !target.scan().finished && (built.rows() < FEW_ROWS || pays(built, target)))
                    .forEach(target -> builder.stages.filter(target, true, built));
        }
        probe.addTargets(key.probe(), inBuild);
        if (join.kind() == Kind.INNER) {
            probe.addSources(key.probe(), build.sources(key.build()));
            probe.adopt(probe, List.of(key.probe()), List.of(key.build()));
        }
    }

    /** An estimate may miss how much a condition removes, and a scan drops a filter that turns out to remove little. */
    private boolean isWorthSending(
            KeyFlow.Source built, KeyFlow.Target target, boolean selective, boolean partitioned) {
        boolean mayRemove = selective || (right.rows() < right.unfilteredRows() && pays(built, target));
        if (partitioned) {
            return mayRemove && target.rows() >= built.rows();
        }
        return target.scan().finished ? selective && pays(built, target) : mayRemove || built.rows() < FEW_ROWS;
    }

    /** Only a bitmap, which needs longs, is sure that a key is there. */
    private boolean dropsEveryMatch(JoinKey key) {
        return join.kind() == Kind.ANTI
                && join.keys().size() == 1
                && join.residual().isEmpty()
                && key.probe().type().physical() == PhysicalType.LONG;
    }

    private static boolean pays(KeyFlow.Source source, KeyFlow.Target target) {
        return target.rows() > FEW_ROWS && target.rows() > FILTER_GAIN * source.rows();
    }
}

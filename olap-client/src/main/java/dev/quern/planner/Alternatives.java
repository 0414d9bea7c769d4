package dev.quern.planner;

import dev.quern.plan.Expr;
import dev.quern.plan.Step;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/**
 * Finds the lookups for a join on {@code a = b OR c = d}: one for each alternative, by its equalities or else by its tests
 * of one side. They only narrow the search, and the condition still judges each pair that they find.
 */
record Alternatives(List<List<JoinKey>> lookups) {
    private static final Alternatives NONE = new Alternatives(List.of());
    private static final int MAX_ALTERNATIVES = 8;

    /** Testing so many built rows is as quick as looking a row up several times. */
    private static final double FEW_CANDIDATES = 8;

    /** The conjuncts are those that every match must pass. */
    static Alternatives of(Node.Join join, List<Expr> conjuncts, Estimator estimator) {
        for (Expr.Or or : among(conjuncts)) {
            if (candidates(join, estimator) > FEW_CANDIDATES) {
                BitSet probe = join.left().ids();
                BitSet build = join.right().ids();
                List<List<JoinKey>> lookups = or.children().stream()
                        .map(alternative -> keysOf(Conditions.split(alternative), probe, build))
                        .toList();
                if (lookups.stream().noneMatch(List::isEmpty)
                        && or.columns().intersects(probe)
                        && or.columns().intersects(build)) {
                    return new Alternatives(withoutFailures(lookups));
                }
            }
        }
        return NONE;
    }

    /** The conjuncts that have alternatives, few enough to look each up. */
    static List<Expr.Or> among(List<Expr> conjuncts) {
        return conjuncts.stream()
                .filter(conjunct ->
                        conjunct instanceof Expr.Or or && or.children().size() <= MAX_ALTERNATIVES)
                .map(Expr.Or.class::cast)
                .toList();
    }

    /** How many built rows a row meets by the join's own keys. */
    private static double candidates(Node.Join join, Estimator estimator) {
        Estimate built = estimator.estimate(join.right());
        return built.cautiousRows() * estimator.matchingShare(join.keys(), estimator.estimate(join.left()), built);
    }

    private static List<JoinKey> keysOf(List<Expr> conjuncts, BitSet probe, BitSet build) {
        List<JoinKey> equalities = JoinKey.among(conjuncts, probe, build);
        return equalities.isEmpty()
                ? keysOfTests(Conditions.within(conjuncts, probe), Conditions.within(conjuncts, build))
                : equalities;
    }

    /** Keys that pair the rows of each side which pass its tests. */
    private static List<JoinKey> keysOfTests(List<Expr> probing, List<Expr> built) {
        return Stream.of(
                        new JoinKey(Conditions.and(probing), Expr.Literal.TRUE, false),
                        new JoinKey(Expr.Literal.TRUE, Conditions.and(built), false))
                .filter(key -> !key.probe().equals(key.build()))
                .toList();
    }

    /** A row whose key fails meets every row of the other side, so that the condition decides whether that is an error. */
    private static List<List<JoinKey>> withoutFailures(List<List<JoinKey>> lookups) {
        List<List<JoinKey>> safe = new ArrayList<>();
        for (List<JoinKey> keys : lookups) {
            safe.add(keys.stream()
                    .map(key -> new JoinKey(
                            Conditions.nullIfFailing(key.probe()),
                            Conditions.nullIfFailing(key.build()),
                            key.nullsMatch()))
                    .toList());
        }
        Alternatives written = new Alternatives(lookups);
        safe.add(keysOfTests(anyFails(written.probing()), List.of()));
        safe.add(keysOfTests(List.of(), anyFails(written.built())));
        return safe.stream().filter(keys -> !keys.isEmpty()).toList();
    }

    /** A test that one of the values fails, unless none can. */
    private static List<Expr> anyFails(List<Expr> values) {
        List<Expr> neverTrue = values.stream()
                .filter(Conditions::canFail)
                .<Expr>map(value -> new Expr.IsNull(value))
                .<Expr>map(test -> new Expr.And(List.of(test, new Expr.Not(test))))
                .toList();
        return neverTrue.isEmpty()
                ? List.of()
                : List.of(new Expr.TrueOrFails(neverTrue.size() == 1 ? neverTrue.get(0) : new Expr.Or(neverTrue)));
    }

    List<Expr> probing() {
        return lookups.stream().flatMap(List::stream).map(JoinKey::probe).toList();
    }

    List<Expr> built() {
        return lookups.stream().flatMap(List::stream).map(JoinKey::build).toList();
    }

    List<List<Step.Join.Key>> in(Layout probe, Layout build) {
        return lookups.stream()
                .map(keys -> keys.stream()
                        .map(key -> new Step.Join.Key(
                                probe.position(key.probe()), build.position(key.build()), key.nullsMatch()))
                        .toList())
                .toList();
    }
}

package dev.quern.planner;

import dev.quern.plan.Expr;
import dev.quern.plan.Step.Join.Kind;
import dev.quern.type.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;

/**
 * Arranges the inputs of inner joins, whatever their written order. The largest streams, and the others are built.
 *
 * <p>Edges on which a row finds at most about one match are followed outwards from the largest input, so each arm of a
 * snowflake becomes one lookup. The arms are then joined so that the fewest rows go on at each step.
 */
final class JoinOrder {
    /** An edge is key-like if a row is expected to match no more rows than this, before any filter. */
    private static final double KEY_FAN_OUT = 1.5;

    /** Inputs whose sizes before any filter are within this factor are comparable, and their filters decide. */
    private static final double COMPARABLE_SIZE = 2;

    /** Building this many rows costs less than the stream gains from their join filter. */
    private static final double SMALL_LOOKUP = 100_000;

    private final Estimator estimator;

    /** The conjuncts that no join or filter has taken yet. */
    private final List<Expr> pending;

    private final List<Expr> infallible = new ArrayList<>();

    JoinOrder(Estimator estimator, List<Expr> conjuncts) {
        this.estimator = estimator;
        this.pending = new ArrayList<>(conjuncts);
        for (Expr conjunct : conjuncts) {
            if (!Conditions.canFail(conjunct)) {
                infallible.add(conjunct);
            }
        }
    }

    /** An input, and the inputs that are looked up from it. */
    private record Branch(Part part, List<Branch> children) {}

    /** A node, with what is asked of it again and again. */
    private record Part(Node node, BitSet ids, Estimate estimate) {}

    /** How two parts could be joined, the best first. Keys that can fail wait for their like, which may guard them. */
    private enum Link {
        KEY,
        FALLIBLE_KEY,
        MANY_TO_MANY,
        FALLIBLE_MANY_TO_MANY,
        CONDITION,
        NONE
    }

    private record Candidate(int position, Link link, double rows) {
        boolean beats(Candidate other) {
            return link == other.link ? rows < other.rows : link.compareTo(other.link) < 0;
        }
    }

    Node join(List<Node> inputs) {
        List<Part> unplaced = new ArrayList<>();
        inputs.forEach(input -> unplaced.add(part(input)));
        unplaced.sort(Comparator.comparingDouble(part -> -part.estimate().unfilteredRows()));
        Branch root = grow(unplaced);
        while (!unplaced.isEmpty()) {
            root.children().add(grow(unplaced));
        }
        return Node.Filter.over(assemble(root).node(), pending);
    }

    /** A join of the same kind as the given one, whose sides are not free to move. */
    static Node.Join fixed(Node.Join join, Node left, Node right, List<Expr> conjuncts) {
        BitSet leftIds = left.ids();
        BitSet rightIds = right.ids();
        List<JoinKey> keys = new ArrayList<>();
        List<Expr> residual = new ArrayList<>();
        for (Expr conjunct : conjuncts) {
            JoinKey key = JoinKey.of(conjunct, leftIds, rightIds);
            if (key == null) {
                residual.add(conjunct);
            } else {
                // No row of the left side may be removed, so its guards make the key NULL instead.
                Expr probe = guard(key.probe(), Conditions.within(residual, leftIds));
                Expr build = guard(key.build(), Conditions.within(residual, rightIds));
                Columns.intern(keys, new JoinKey(probe, build, key.nullsMatch()));
            }
        }
        // As a key, a test of the left side alone saves the rows that fail it from meeting every built row.
        List<Expr> tests = keys.isEmpty()
                ? Conditions.within(residual, leftIds).stream()
                        .filter(test -> !Conditions.canFail(test))
                        .toList()
                : List.of();
        if (!tests.isEmpty()) {
            keys.add(new JoinKey(Conditions.and(tests), Expr.Literal.TRUE, false));
        }
        return new Node.Join(join.kind(), left, right, keys, residual, join.defined());
    }

    /** Takes the largest input, and all that key-like edges reach from it, each by the shortest way. */
    private Branch grow(List<Part> unplaced) {
        Branch root = new Branch(unplaced.remove(largest(unplaced)), new ArrayList<>());
        Deque<Branch> frontier = new ArrayDeque<>(List.of(root));
        BitSet placed = (BitSet) root.part().ids().clone();
        while (!frontier.isEmpty()) {
            Branch parent = frontier.remove();
            for (Iterator<Part> parts = unplaced.iterator(); parts.hasNext(); ) {
                Part part = parts.next();
                if (candidate(parent.part(), part, 0).link() == Link.KEY
                        && !mayBePartOfKey(parent.part(), placed, part)) {
                    parts.remove();
                    placed.or(part.ids());
                    Branch child = new Branch(part, new ArrayList<>());
                    parent.children().add(child);
                    frontier.add(child);
                }
            }
        }
        return root;
    }

    /** Text that nobody has counted is only guessed to be a key, and that is rash if other inputs supply further columns. */
    private boolean mayBePartOfKey(Part parent, BitSet placed, Part part) {
        List<JoinKey> keys = JoinKey.among(pending, parent.ids(), part.ids());
        return keys.stream().allMatch(key -> estimator.isGuessed(key.build()))
                && JoinKey.among(pending, placed, part.ids()).size() > keys.size();
    }

    /** The parts come by their size before any filter, the largest first. */
    private static int largest(List<Part> parts) {
        double comparable = parts.get(0).estimate().unfilteredRows() / COMPARABLE_SIZE;
        int largest = 0;
        for (int i = 1; i < parts.size() && parts.get(i).estimate().unfilteredRows() >= comparable; i++) {
            if (parts.get(i).estimate().rows() > parts.get(largest).estimate().rows()) {
                largest = i;
            }
        }
        return largest;
    }

    private Part assemble(Branch branch) {
        List<Part> builds = new ArrayList<>();
        branch.children().forEach(child -> builds.add(assemble(child)));
        Part stream = branch.part();
        while (!builds.isEmpty()) {
            Candidate best = candidate(stream, builds.get(0), 0);
            for (int i = 1; i < builds.size(); i++) {
                Candidate candidate = candidate(stream, builds.get(i), i);
                best = candidate.beats(best) ? candidate : best;
            }
            Part build = builds.remove(best.position());
            stream = part(
                    isCheaperToBuild(stream.estimate(), build.estimate()) ? join(build, stream) : join(stream, build));
        }
        return stream;
    }

    /** Whether filters have left so few rows in the stream that a large lookup should stream past them instead. */
    private static boolean isCheaperToBuild(Estimate stream, Estimate lookup) {
        return dwarfs(lookup.rows(), stream.rows())
                || (lookup.rows() > SMALL_LOOKUP && stream.cautiousRows() * COMPARABLE_SIZE < lookup.cautiousRows());
    }

    /** Whether some rows are so many that it pays to hold the few first, and to read only those of the many that match. */
    static boolean dwarfs(double many, double few) {
        return many > 5 * SMALL_LOOKUP && many > 8 * few;
    }

    private Candidate candidate(Part probe, Part build, int position) {
        List<JoinKey> keys = JoinKey.among(pending, probe.ids(), build.ids());
        if (!keys.isEmpty()) {
            double share = estimator.matchingShare(keys, probe.estimate(), build.estimate());
            boolean keyLike = share * build.estimate().unfilteredRows() <= KEY_FAN_OUT;
            Link link = keyLike ? Link.KEY : Link.MANY_TO_MANY;
            if (keys.stream().anyMatch(JoinKey::canFail)) {
                link = keyLike ? Link.FALLIBLE_KEY : Link.FALLIBLE_MANY_TO_MANY;
            }
            return new Candidate(position, link, estimator.pairs(keys, probe.estimate(), build.estimate()));
        }
        double pairs = probe.estimate().rows() * build.estimate().rows();
        return new Candidate(position, applicable(probe, build).isEmpty() ? Link.NONE : Link.CONDITION, pairs);
    }

    /** Every equality is a key, or the join could go through nearly all pairs of rows. */
    private Node join(Part probe, Part build) {
        Node left = guarded(probe, build);
        Node right = guarded(build, probe);
        List<JoinKey> keys = JoinKey.among(pending, probe.ids(), build.ids());
        take(pending.stream()
                .filter(conjunct -> JoinKey.of(conjunct, probe.ids(), build.ids()) != null)
                .toList());
        return new Node.Join(Kind.INNER, left, right, keys, take(applicable(probe, build)), List.of());
    }

    /** Keys are computed before the join, so a side first takes its own conjuncts that precede one that can fail. */
    private Node guarded(Part side, Part other) {
        for (int i = pending.size() - 1; i > 0; i--) {
            JoinKey key = JoinKey.of(pending.get(i), side.ids(), other.ids());
            if (key != null && Conditions.canFail(key.probe())) {
                return Node.Filter.over(side.node(), take(Conditions.within(pending.subList(0, i), side.ids())));
            }
        }
        return side.node();
    }

    private List<Expr> applicable(Part probe, Part build) {
        return Conditions.within(infallible, Columns.union(probe.ids(), build.ids()));
    }

    private List<Expr> take(List<Expr> conjuncts) {
        pending.removeAll(conjuncts);
        infallible.removeAll(conjuncts);
        return conjuncts;
    }

    private static Expr guard(Expr side, List<Expr> guards) {
        if (guards.isEmpty() || !Conditions.canFail(side)) {
            return side;
        }
        Expr unknown = new Expr.Literal(Value.NULL, side.type());
        return new Expr.Case(List.of(Conditions.and(guards), side, unknown), side.type());
    }

    private Part part(Node node) {
        return new Part(node, node.ids(), estimator.estimate(node));
    }
}

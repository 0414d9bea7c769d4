package dev.quern.planner;

import dev.quern.plan.Expr;
import dev.quern.plan.Expr.Column;
import dev.quern.type.DataType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A statement's subplans and column ids, and the choice between holding rows that are read twice and computing them again. */
final class Subplans {
    /** More rows than this are quicker to scan and join again than to hold. */
    private static final double MAX_HELD_STREAM = 1_000_000;

    /** Keeps copies of copies from growing exponentially. */
    private static final int MAX_COPIED_NODES = 50;

    private final Estimator estimator;
    private final Pushdown pushdown;
    private final List<Subplan> subplans = new ArrayList<>();
    private int nextId;

    /** Rows, with the columns that stand for those that were asked for. */
    record Reading(Node node, List<Column> columns) {}

    Subplans(Estimator estimator, Pushdown pushdown) {
        this.estimator = estimator;
        this.pushdown = pushdown;
    }

    Column newColumn(DataType type) {
        return new Column(nextId++, type);
    }

    /** A new column that holds values of the expression. */
    Column newColumn(Expr like) {
        Column column = newColumn(like.type());
        estimator.defineDerived(column, like);
        return column;
    }

    List<Column> newColumns(List<? extends Expr> like) {
        return like.stream().map(this::newColumn).toList();
    }

    Subplan get(int number) {
        return subplans.get(number);
    }

    Subplan hold(Node body, List<Column> outputs) {
        BitSet outerIds = outerIds(body);
        Subplan subplan = new Subplan(
                subplans.size(), body, outerIds.isEmpty() ? pushdown.push(body, List.of()) : body, outputs, outerIds);
        subplans.add(subplan);
        return subplan;
    }

    /** Notes that a reader keeps only the rows that pass these conjuncts. */
    static void want(Node.Shared reader, List<Expr> conjuncts) {
        Map<Expr, Expr> outputs = Columns.mapping(reader.columns(), reader.subplan().outputs);
        reader.subplan()
                .wanted
                .add(Conditions.and(conjuncts.stream()
                        .filter(conjunct -> !Conditions.canFail(conjunct) && !readsScalar(conjunct))
                        .map(conjunct -> Columns.replace(conjunct, outputs))
                        .toList()));
    }

    /** Its subquery may be a later subplan, which an earlier one cannot wait for. */
    private static boolean readsScalar(Expr expression) {
        return expression instanceof Expr.Scalar
                || expression.children().stream().anyMatch(Subplans::readsScalar);
    }

    /** The body without the rows that no reader wants, once all of them have been built. */
    Node narrowed(Subplan subplan) {
        List<Expr> wanted = List.copyOf(subplan.wanted);
        if (wanted.isEmpty() || wanted.contains(Expr.Literal.TRUE)) {
            return subplan.body;
        }
        return pushdown.push(
                subplan.written, Conditions.split(wanted.size() == 1 ? wanted.get(0) : new Expr.Or(wanted)));
    }

    Reading read(Subplan subplan) {
        List<Column> columns = newColumns(subplan.outputs);
        return new Reading(new Node.Shared(subplan, columns), columns);
    }

    /** The same rows, computed again. */
    Reading copy(Node node, List<Column> outputs) {
        Map<Expr, Expr> renaming = new HashMap<>();
        walk(node, part -> part.defined().forEach(column -> renaming.put(column, newColumn(column))));
        return new Reading(
                Columns.replace(node, renaming),
                outputs.stream()
                        .map(column -> (Column) renaming.getOrDefault(column, column))
                        .toList());
    }

    /** Whether a copy is sure to have the same rows, and is small enough to make. */
    static boolean canCopy(Node node) {
        List<Node> parts = new ArrayList<>();
        walk(node, parts::add);
        return parts.size() <= MAX_COPIED_NODES && parts.stream().allMatch(Subplans::isRepeatable);
    }

    /** Ties, and sums of doubles, can fall differently from run to run. */
    private static boolean isRepeatable(Node node) {
        return !(node instanceof Node.Limit
                || node instanceof Node.Window
                || node instanceof Node.Recursion
                || node instanceof Node.Aggregate
                || node.drawsRandom()
                || (node instanceof Node.Shared shared
                        && !shared.subplan().outerIds.isEmpty()));
    }

    boolean isCheaperToCopy(Node node) {
        return canCopy(node)
                && estimator.estimate(pushdown.push(node, List.of())).rows() > MAX_HELD_STREAM;
    }

    /** The columns that the node reads and does not define. */
    static BitSet outerIds(Node node) {
        BitSet read = new BitSet();
        BitSet defined = new BitSet();
        walk(node, part -> {
            if (part instanceof Node.Shared shared) {
                read.or(shared.subplan().outerIds);
            } else if (!(part instanceof Node.Leaf)) {
                read.or(Columns.of(part.mentions()));
            }
            defined.or(Columns.of(part.defined()));
        });
        read.andNot(defined);
        return read;
    }

    private static void walk(Node node, Consumer<Node> action) {
        action.accept(node);
        node.inputs().forEach(input -> walk(input, action));
    }
}

package dev.quern.planner;

import dev.quern.plan.Expr;
import dev.quern.plan.Expr.Column;
import dev.quern.plan.Input;
import dev.quern.plan.Step;
import dev.quern.sql.Relation;
import dev.quern.table.TableSnapshot;
import dev.quern.table.TableSource;
import dev.quern.type.ArrayReader;
import dev.quern.type.Field;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Estimates rows from the sources' row counts and bounds. An estimate chooses among plans, and never changes an answer. */
final class Estimator {
    /** The share of rows kept by a condition about which nothing is known. */
    private static final double UNKNOWN_SHARE = 0.3;

    private static final double NULL_SHARE = 0.05;
    private static final double PATTERN_SHARE = 0.1;
    private static final double USUAL_SERIES_LENGTH = 1000;
    private static final double USUAL_ARRAY_LENGTH = 10;
    private static final double USUAL_ROUNDS = 10;

    /** Asked only for the few columns that are filtered, joined or grouped. */
    private final Map<Integer, Supplier<Domain>> definitions = new HashMap<>();

    private final Map<Integer, Domain> domains = new HashMap<>();

    private final IdentityHashMap<Node, Estimate> estimates = new IdentityHashMap<>();

    /** Conjuncts whose effect on the rows is counted at another, of which they are a copy or the original. */
    private final Set<Expr> repeats = new HashSet<>();

    /** What the derived columns stand for. */
    private final Map<Integer, Expr> derivations = new HashMap<>();
    /** For each stored column, the ids of all the columns of its scan. */
    private final Map<Integer, BitSet> scans = new HashMap<>();

    private long largestSourceRows;

    long largestSourceRows() {
        return largestSourceRows;
    }

    void countElsewhere(List<Expr> conjuncts) {
        repeats.addAll(conjuncts);
    }

    boolean isCountedElsewhere(Expr conjunct) {
        return repeats.contains(conjunct);
    }

    double maxDistinctValues(Expr expression) {
        return domain(expression).maxDistinctValues();
    }

    /** Whether neither a count nor a range tells how many values it has. */
    boolean isGuessed(Expr expression) {
        Domain domain = domain(expression);
        return !domain.isCounted() && !domain.discrete();
    }

    /** About how many different values were counted when they were written; NaN if none were. */
    double countedValues(Expr expression) {
        return domain(expression).counted();
    }

    void defineScan(Relation.Scan scan, List<Column> columns) {
        TableSource source = scan.source();
        largestSourceRows = Math.max(largestSourceRows, source.rowCount());
        List<Field> fields = scan.fields();
        BitSet ids = Columns.of(columns);
        for (int i = 0; i < fields.size(); i++) {
            Field field = fields.get(i);
            scans.put(columns.get(i).index(), ids);
            definitions.put(
                    columns.get(i).index(),
                    () -> Input.Scan.isStored(field) ? Domain.of(source, field) : Domain.UNKNOWN);
        }
    }

    void defineDerived(Column column, Expr definition) {
        definitions.put(column.index(), () -> domain(definition));
        derivations.put(column.index(), definition);
    }

    /** For a column that is known to have about so many different values. */
    void defineCount(Column column, double values) {
        domains.put(column.index(), Domain.unbounded(Double.POSITIVE_INFINITY, values));
    }

    /** How many whole steps its values spread over; infinite if that is not known. */
    double span(Expr expression) {
        Domain domain = domain(expression);
        return domain.discrete() ? domain.upper() - domain.lower() + 1 : Double.POSITIVE_INFINITY;
    }

    void defineUnion(Column column, List<Expr> sources) {
        definitions.put(
                column.index(),
                () -> sources.stream().map(this::domain).reduce(Domain::union).orElseThrow());
    }

    Estimate estimate(Node node) {
        Estimate known = estimates.get(node);
        if (known == null) {
            known = compute(node);
            estimates.put(node, known);
        }
        return known;
    }

    private Estimate compute(Node node) {
        if (node instanceof Node.Scan scan) {
            TableSource source = scan.table().source();
            double rows = (double) (source instanceof TableSnapshot table ? table.liveRows() : source.rowCount());
            return new Estimate(rows * share(scan.filters()), rows);
        } else if (node instanceof Node.Rows rows) {
            return new Estimate(rows.rows().size(), rows.rows().size());
        } else if (node instanceof Node.Filter filter) {
            Estimate input = estimate(filter.input());
            return new Estimate(input.rows() * share(filter.conjuncts()), input.unfilteredRows());
        } else if (node instanceof Node.Shared shared) {
            return estimate(shared.subplan().body);
        } else if (node instanceof Node.Recursion recursion) {
            double rows = estimate(recursion.step()).rows() * USUAL_ROUNDS;
            return new Estimate(rows, rows);
        } else if (node instanceof Node.Union union) {
            List<Estimate> inputs = union.inputs().stream().map(this::estimate).toList();
            return new Estimate(
                    inputs.stream().mapToDouble(Estimate::rows).sum(),
                    inputs.stream().mapToDouble(Estimate::unfilteredRows).sum());
        } else if (node instanceof Node.Generate generate && generate.kind().repeatsRows()) {
            double rows = estimate(generate.input()).rows()
                    * (generate.kind() == Step.Generator.SERIES
                            ? seriesLength(generate.arguments())
                            : arrayLength(generate.arguments().get(0)));
            return new Estimate(rows, rows);
        } else if (node instanceof Node.Join join) {
            return join(join);
        } else if (node instanceof Node.Aggregate aggregate) {
            Estimate input = estimate(aggregate.input());
            double groups = groups(aggregate.keys());
            return new Estimate(Math.min(groups, input.rows()), Math.min(groups, input.unfilteredRows()));
        } else if (node instanceof Node.Limit limit) {
            double rows = Math.min(estimate(limit.input()).rows() - (double) limit.offset(), (double) limit.count());
            return new Estimate(rows, rows);
        }
        return estimate(((Node.Passing) node).input());
    }

    private static double arrayLength(Expr array) {
        return array instanceof Expr.Literal literal && !literal.value().isNull()
                ? new ArrayReader().open(literal.value()).count()
                : USUAL_ARRAY_LENGTH;
    }

    private static double seriesLength(List<Expr> arguments) {
        double[] numbers = arguments.stream()
                .mapToDouble(argument ->
                        argument instanceof Expr.Literal literal ? Domain.number(literal.value()) : Double.NaN)
                .toArray();
        double length = (numbers[1] - numbers[0]) / numbers[2] + 1;
        return Double.isFinite(length) ? length : USUAL_SERIES_LENGTH;
    }

    private Estimate join(Node.Join join) {
        Estimate left = estimate(join.left());
        Estimate right = estimate(join.right());
        double matching = matchingShare(join.keys(), left, right);
        double rows = pairs(join.keys(), left, right) * share(join.residual());
        double kept = switch (join.kind()) {
            case INNER -> rows;
            case LEFT -> Math.max(rows, left.rows());
            case FULL -> Math.max(rows, Math.max(left.rows(), right.rows()));
            case MARK -> left.rows();
            case SEMI -> Math.min(rows, left.rows());
            case ANTI -> Math.max(left.rows() - rows, left.rows() * UNKNOWN_SHARE);
        };
        return new Estimate(
                kept,
                left.unfilteredRows() * (join.kind().marks() ? 1 : Math.max(1, right.unfilteredRows() * matching)));
    }

    /** The pairs of rows that agree on the keys. */
    double pairs(List<JoinKey> keys, Estimate probe, Estimate build) {
        double pairs = probe.rows() * build.rows() * matchingShare(keys, probe, build);
        if (keys.size() == 1) {
            Domain left = domain(keys.get(0).probe());
            Domain right = domain(keys.get(0).build());
            pairs *= focus(probe, left, right) * focus(build, right, left);
        }
        return pairs;
    }

    /**
     * How much likelier a side's filtered rows are than any of its rows to lie in the other side's range. A calendar may span
     * centuries, but people ask about the years for which they have facts.
     */
    private static double focus(Estimate side, Domain own, Domain other) {
        double overlap = own.discrete() && other.discrete() ? own.shareBetween(other.lower(), other.upper()) : 1;
        return side.rows() <= overlap * side.unfilteredRows() ? 1 / overlap : 1;
    }

    /** The share of all pairs of rows that agree on the keys, taking the side with more values to hold the other's. */
    double matchingShare(List<JoinKey> keys, Estimate probe, Estimate build) {
        double product = 1;
        double smallest = 1;
        for (JoinKey key : keys) {
            Domain left = domain(key.probe());
            Domain right = domain(key.build());
            boolean ranged = left.discrete() && right.discrete();
            double leftShare = ranged ? left.shareBetween(right.lower(), right.upper()) : 1;
            double rightShare = ranged ? right.shareBetween(left.lower(), left.upper()) : 1;
            double leftValues = leftShare * Math.min(left.keyValues(), probe.unfilteredRows());
            double rightValues = rightShare * Math.min(right.keyValues(), build.unfilteredRows());
            // A mere bound is too high, so then the lesser one is the better guess for both.
            double values = left.isCounted() && right.isCounted()
                    ? Math.max(leftValues, rightValues)
                    : Math.min(leftValues, rightValues);
            double share = leftShare * rightShare / Math.max(1, values);
            product *= share;
            smallest = Math.min(smallest, share);
        }
        // The parts of a composite key are not independent: together they have no more values than a side has rows.
        return Math.max(product, Math.min(smallest, 1 / Math.min(probe.unfilteredRows(), build.unfilteredRows())));
    }

    /** The keys of one table have no more values together than it has rows. */
    double groups(List<Expr> keys) {
        Set<BitSet> tables = new HashSet<>();
        double most = 1;
        for (Expr key : keys) {
            BitSet table = key instanceof Column column ? scans.get(column.index()) : null;
            most *= table == null || tables.add(table) ? domain(key).rows() : 1;
        }
        return Math.min(most, combinations(keys));
    }

    /** Keys tend to depend on each other, so each further one counts for less. */
    private double combinations(List<Expr> keys) {
        double[] values = new double[keys.size()];
        Arrays.setAll(values, i -> domain(keys.get(i)).likelyDistinctValues());
        Arrays.sort(values);
        double groups = 1;
        for (double distinct : values) {
            groups = Math.sqrt(groups) * distinct;
        }
        return groups;
    }

    private Domain domain(Expr expression) {
        if (expression instanceof Column column) {
            Domain known = domains.get(column.index());
            if (known == null) {
                known = definitions
                        .getOrDefault(column.index(), () -> Domain.UNKNOWN)
                        .get();
                domains.put(column.index(), known);
            }
            return known;
        }
        // A filtered measure is a CASE with one result.
        if (expression instanceof Expr.Case choice
                && choice.children().size() == 3
                && choice.children().get(2) instanceof Expr.Literal otherwise
                && otherwise.value().isNull()) {
            return domain(choice.children().get(1));
        }
        double values = 1;
        for (Expr child : expression.children()) {
            values *= domain(child).maxDistinctValues();
        }
        return expression instanceof Expr.Condition
                ? Domain.unbounded(Math.min(2, values))
                : Domain.unbounded(Math.max(1, values), Periods.count(expression, this::domain));
    }

    /** Two ends of a range on one column are taken together, and all else as independent. */
    private double share(List<Expr> conjuncts) {
        double share = 1;
        Map<Integer, Double> ranges = new HashMap<>();
        for (Expr conjunct : conjuncts) {
            if (isCountedElsewhere(conjunct)) {
                continue;
            }
            if (conjunct instanceof Expr.Compare compare && isRange(compare)) {
                ranges.merge(
                        compare.columns().nextSetBit(0),
                        share(conjunct),
                        (one, other) -> one + other > 1 ? one + other - 1 : one * other * UNKNOWN_SHARE);
            } else {
                share *= share(conjunct);
            }
        }
        for (double range : ranges.values()) {
            share *= range;
        }
        return share;
    }

    private double share(Expr condition) {
        if (condition instanceof Expr.And and) {
            return share(and.children());
        } else if (condition instanceof Expr.Or or) {
            return Math.min(1, or.children().stream().mapToDouble(this::share).sum());
        } else if (condition instanceof Column column && derivations.containsKey(column.index())) {
            return share(derivations.get(column.index()));
        } else if (condition instanceof Expr.Not not) {
            return 1 - share(not.operand());
        } else if (condition instanceof Expr.TrueOrFails test) {
            // All but the last part are guards, which are conjuncts of their own too.
            List<Expr> parts = Conditions.split(test.operand());
            return share(parts.get(parts.size() - 1));
        } else if (condition instanceof Expr.Call call && call.function().endsWith("like")) {
            return PATTERN_SHARE;
        } else if (condition instanceof Expr.IsNull) {
            return NULL_SHARE;
        } else if (condition instanceof Expr.In in) {
            return Math.min(1, in.values().size() * domain(in.operand()).equalShare());
        } else if (condition instanceof Expr.Compare compare) {
            double equal = Math.min(
                    domain(compare.left()).equalShare(), domain(compare.right()).equalShare());
            return switch (compare.operator()) {
                case EQUAL, NOT_DISTINCT -> equal;
                case NOT_EQUAL -> 1 - equal;
                case LESS, LESS_OR_EQUAL -> rangeShare(compare);
            };
        }
        return UNKNOWN_SHARE;
    }

    private static boolean isRange(Expr.Compare compare) {
        return (compare.operator() == Expr.Compare.Operator.LESS
                        || compare.operator() == Expr.Compare.Operator.LESS_OR_EQUAL)
                && (compare.left() instanceof Expr.Literal || compare.right() instanceof Expr.Literal);
    }

    private double rangeShare(Expr.Compare compare) {
        boolean below = compare.right() instanceof Expr.Literal;
        Domain domain = domain(below ? compare.left() : compare.right());
        double end = (below ? compare.right() : compare.left()) instanceof Expr.Literal literal
                ? Domain.number(literal.value())
                : Double.NaN;
        if (!domain.bounded() || Double.isNaN(end)) {
            return UNKNOWN_SHARE;
        }
        double excluded = domain.discrete() && compare.operator() == Expr.Compare.Operator.LESS ? 1 : 0;
        return below
                ? domain.shareBetween(domain.lower(), end - excluded)
                : domain.shareBetween(end + excluded, domain.upper());
    }
}

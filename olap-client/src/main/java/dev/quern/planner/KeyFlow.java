package dev.quern.planner;

import dev.quern.expression.Fallibility;
import dev.quern.function.Functions;
import dev.quern.plan.Expr;
import dev.quern.type.DataType;
import dev.quern.type.PhysicalType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What lets join filters pass along joins and groupings: for each column of a stream of rows, the scans that could leave
 * out the rows with unwanted values, and the broadcasts that hold all its values.
 */
final class KeyFlow {
    /** A long chain of joins on one key would otherwise pair every table with every other. */
    private static final int MAX_FOR_COLUMN = 8;

    private final Map<Expr, List<Target>> targets = new HashMap<>();
    private final Map<Expr, List<Source>> sources = new HashMap<>();

    /**
     * A field of a scan, which is expected to return so many rows.
     *
     * @param value the field, as a column of the scan, or the function of it that has become the stream's column
     */
    record Target(Draft scan, Expr value, double rows) {
        int field() {
            return value.columns().nextSetBit(0);
        }
    }

    /** A column of a broadcast or hash output, which is expected to have so many rows. */
    record Source(int stage, int column, double rows) {}

    /** Those of a column, or of the one that an expression is a function of, if a scan may compute that. */
    List<Target> targets(Expr key) {
        if (key instanceof Expr.Column || targets.isEmpty()) {
            return targets.getOrDefault(key, List.of());
        }
        List<Expr> read = new ArrayList<>();
        if (key.columns().cardinality() != 1 || !isStrict(key, read) || read.size() != 1) {
            return List.of();
        }
        // A target's value only equals the column, and a function can tell some equal values apart.
        DataType type = read.get(0).type();
        if (type.physical() == PhysicalType.DOUBLE || type.hasIntervals() || Fallibility.canFail(key)) {
            return List.of();
        }
        return targets(read.get(0)).stream()
                .filter(target -> target.value().type().equals(type))
                .map(target -> new Target(
                        target.scan(), Columns.replace(key, Map.of(read.get(0), target.value())), target.rows()))
                .toList();
    }

    /** Whether it is NULL wherever one of its columns is, which are added to the list. */
    private static boolean isStrict(Expr expression, List<Expr> columns) {
        if (expression instanceof Expr.Column) {
            columns.add(expression);
            return true;
        }
        return (expression instanceof Expr.Literal
                        || expression instanceof Expr.Cast
                        || (expression instanceof Expr.Call call
                                && Functions.of(call).isStrict()))
                && expression.children().stream().allMatch(child -> isStrict(child, columns));
    }

    List<Source> sources(Expr column) {
        return sources.getOrDefault(column, List.of());
    }

    void addTargets(Expr column, List<Target> more) {
        add(targets, column, more);
    }

    void addSources(Expr column, List<Source> more) {
        add(sources, column, more);
    }

    private static <T> void add(Map<Expr, List<T>> map, Expr column, List<T> more) {
        if (column instanceof Expr.Column && !more.isEmpty()) {
            map.merge(
                    column,
                    more,
                    (known, added) -> Stream.concat(known.stream(), added.stream())
                            .distinct()
                            .limit(MAX_FOR_COLUMN)
                            .toList());
        }
    }

    /** Takes over what another flow knows of some columns, which have other names here. */
    void adopt(KeyFlow other, List<? extends Expr> theirs, List<? extends Expr> ours) {
        for (int i = 0; i < ours.size(); i++) {
            addTargets(ours.get(i), other.targets(theirs.get(i)));
            addSources(ours.get(i), other.sources(theirs.get(i)));
        }
    }

    /** From here on, leaving out a row could change what becomes of the others. */
    void dropTargets() {
        targets.clear();
    }

    void dropSources() {
        sources.clear();
    }

    /**
     * A scan may or may not apply a join filter, so those of later joins must not decide whether these fail. Any product of a sum
     * could overflow by its type, though, and that is no reason to read every row.
     */
    void evaluates(List<Expr> expressions) {
        if (!targets.isEmpty() && expressions.stream().anyMatch(Fallibility::canFailWithinDigits)) {
            dropTargets();
        }
    }
}

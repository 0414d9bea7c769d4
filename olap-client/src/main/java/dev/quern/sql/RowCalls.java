package dev.quern.sql;

import static java.util.Objects.requireNonNull;

import dev.quern.expression.Expressions;
import dev.quern.plan.Expr;
import dev.quern.plan.Expr.Column;
import dev.quern.plan.Step;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/**
 * The calls among a query's outputs that return rows. As in PostgreSQL, those that nest equally deep run side by side
 * until the longest ends.
 */
final class RowCalls {
    private record Call(Step.Generator kind, List<Expr> arguments) {}

    private final Map<Call, Column> columns = new HashMap<>();
    private final Map<Integer, Call> calls = new HashMap<>();
    private final Map<Integer, Integer> depths = new HashMap<>();

    /** Equal calls share a column, so that an output can repeat a key of GROUP BY. */
    Column add(Step.Generator kind, List<Expr> arguments, Binder binder) {
        return columns.computeIfAbsent(new Call(kind, arguments), call -> {
            Column column = binder.newColumn(arguments.get(0).type().elementType());
            int inner = arguments.stream()
                    .flatMapToInt(argument -> argument.columns().stream())
                    .map(id -> depths.getOrDefault(id, 0))
                    .max()
                    .orElse(0);
            calls.put(column.index(), call);
            depths.put(column.index(), inner + 1);
            return column;
        });
    }

    /** Adds the columns that the wanted calls read, at any depth. A call's id is above those of its arguments. */
    void addArguments(BitSet wanted, UnaryOperator<Expr> mapping) {
        for (int id = wanted.length() - 1; id >= 0; id = wanted.previousSetBit(id - 1)) {
            if (calls.containsKey(id)) {
                arguments(List.of(id), mapping).forEach(argument -> wanted.or(argument.columns()));
            }
        }
    }

    /** The ids of the wanted calls, in groups that run side by side, innermost first. */
    Collection<List<Integer>> groups(BitSet wanted) {
        Map<Integer, List<Integer>> groups = new TreeMap<>();
        wanted.stream()
                .filter(calls::containsKey)
                .forEach(id -> groups.computeIfAbsent(requireNonNull(depths.get(id)), depth -> new ArrayList<>())
                        .add(id));
        return groups.values();
    }

    boolean contains(int id) {
        return calls.containsKey(id);
    }

    List<Expr> arguments(List<Integer> group, UnaryOperator<Expr> mapping) {
        return group.stream()
                .flatMap(id -> call(id).arguments().stream())
                .map(mapping)
                .toList();
    }

    Relation over(Relation input, List<Integer> group, UnaryOperator<Expr> mapping) {
        List<Column> added =
                group.stream().map(id -> requireNonNull(columns.get(call(id)))).toList();
        if (group.size() == 1) {
            return new Relation.Generate(input, call(group.get(0)).kind(), arguments(group, mapping), added);
        }
        return new Relation.Generate(
                input,
                Step.Generator.UNNEST,
                group.stream()
                        .map(id -> array(call(id).kind(), arguments(List.of(id), mapping)))
                        .toList(),
                added);
    }

    private static Expr array(Step.Generator kind, List<Expr> arguments) {
        if (kind == Step.Generator.UNNEST) {
            return arguments.get(0);
        } else if (!arguments.get(0).type().isInteger()) {
            throw Errors.unsupported(
                    "generate_series of anything but integers, beside another output that returns rows,");
        }
        return Expressions.internalCall("series_array", arguments.toArray(Expr[]::new));
    }

    private Call call(int id) {
        return requireNonNull(calls.get(id));
    }
}

package dev.quern.sql;

import dev.quern.expression.Expressions;
import dev.quern.expression.Fallibility;
import dev.quern.plan.Expr;
import dev.quern.plan.Expr.Column;
import dev.quern.plan.Step;
import dev.quern.type.DataType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlNode;

/**
 * The columns that stand for what no expression can compute: subqueries, window functions and generated values. Each
 * becomes a relation just beneath the first clause that reads it.
 */
final class Attachments {
    private final Binder binder;
    private final Map<Integer, Attachment> byColumn = new HashMap<>();
    private final Map<Relation.WindowUse, Column> windows = new HashMap<>();
    private final Map<List<Object>, Bound> subqueries = new HashMap<>();
    private final BitSet placed = new BitSet();
    private final BitSet windowIds = new BitSet();
    private final BitSet seriesIds = new BitSet();

    /** Puts a relation on top of an input, with its own expressions passed through a mapping. */
    interface Builder {
        Relation build(Relation input, UnaryOperator<Expr> mapping);
    }

    private record Attachment(List<Expr> reads, List<Column> columns, Builder builder) {}

    private record Bound(Expr value, long terms) {}

    Attachments(Binder binder) {
        this.binder = binder;
    }

    void add(List<Expr> reads, List<Column> columns, Builder builder) {
        Attachment attachment = new Attachment(reads, columns, builder);
        for (Column column : columns) {
            byColumn.put(column.index(), attachment);
            windowIds.set(column.index(), reads.stream().anyMatch(this::readsWindow));
        }
    }

    Column window(Relation.WindowUse use) {
        return windows.computeIfAbsent(use, unused -> {
            DataType type = use.function()
                    .resultType(use.arguments().stream().map(Expr::type).toList());
            Column column = binder.newColumn(type);
            if (!use.arguments().isEmpty()) {
                binder.quotients.define(column, use.arguments());
            }
            add(
                    use.expressions(),
                    List.of(column),
                    (input, mapping) -> new Relation.Window(input, use.map(mapping), column));
            windowIds.set(column.index());
            return column;
        });
    }

    Column generate(Step.Generate.Kind kind, List<Expr> arguments, DataType type) {
        Column column = binder.newColumn(type);
        if (kind == Step.Generate.Kind.SERIES) {
            if (!seriesIds.isEmpty()) {
                throw Errors.unsupported("a second generate_series among the outputs");
            }
            seriesIds.set(column.index());
        }
        add(
                arguments,
                List.of(column),
                (input, mapping) -> new Relation.Generate(
                        input, kind, arguments.stream().map(mapping).toList(), List.of(column)));
        return column;
    }

    /** A subquery that is spelled twice has one value, so that an output can repeat a key of GROUP BY. */
    Expr subquery(List<Object> spelling, SqlNode place, Supplier<Expr> binding) {
        Bound bound = subqueries.get(spelling);
        if (bound == null) {
            long before = binder.terms();
            bound = new Bound(binding.get(), binder.terms() - before);
            subqueries.put(spelling, bound);
        } else {
            binder.countTerms(bound.terms(), place);
        }
        return bound.value();
    }

    boolean readsWindow(Expr value) {
        return !windowIds.isEmpty() && value.columns().intersects(windowIds);
    }

    /** Whether the value reads an attachment that reads something that passes the test. */
    boolean reads(Expr value, Predicate<Expr> test) {
        return value.columns().stream()
                .mapToObj(byColumn::get)
                .filter(Objects::nonNull)
                .flatMap(attachment -> attachment.reads().stream())
                .anyMatch(read -> test.test(read) || reads(read, test));
    }

    boolean isReadBy(Expr value) {
        return !byColumn.isEmpty() && value.columns().stream().anyMatch(byColumn::containsKey);
    }

    /** The input, with the columns that the readers need. */
    Relation over(Relation input, List<Expr> readers) {
        return over(input, readers, UnaryOperator.identity());
    }

    /** The mapping makes an expression over FROM read the input instead. */
    Relation over(Relation input, List<Expr> readers, UnaryOperator<Expr> mapping) {
        if (byColumn.isEmpty()) {
            return input;
        }
        BitSet wanted = new BitSet();
        readers.forEach(reader -> wanted.or(reader.columns()));
        Relation result = input;
        // A series multiplies the rows, so it comes after what counts them.
        for (int id : wanted.stream()
                .boxed()
                .sorted(Comparator.comparing(seriesIds::get))
                .toList()) {
            Attachment attachment = byColumn.get(id);
            if (attachment != null && !placed.get(id)) {
                attachment.columns().forEach(column -> placed.set(column.index()));
                result = attachment
                        .builder()
                        .build(
                                over(
                                        result,
                                        attachment.reads().stream().map(mapping).toList(),
                                        mapping),
                                mapping);
            }
        }
        return result;
    }

    /** A grouping has hidden the columns so far, so they are attached again if they are read above it. */
    void startAgain() {
        placed.clear();
    }

    /** The rows for which a condition is true. Its subqueries are asked only about rows that pass its plain tests. */
    Relation filter(Relation input, Expr condition, UnaryOperator<Expr> mapping) {
        if (!isReadBy(condition)) {
            return new Relation.Filter(input, condition);
        }
        List<Expr> early = new ArrayList<>();
        List<Expr> late = new ArrayList<>();
        for (Expr conjunct : condition instanceof Expr.And and ? and.children() : List.of(condition)) {
            boolean mayOvertake = late.isEmpty() || !Fallibility.canFail(conjunct) || joins(conjunct);
            (mayOvertake && !isReadBy(conjunct) ? early : late).add(conjunct);
        }
        Relation result = new Relation.Filter(input, Expressions.and(early));
        for (Expr conjunct : late) {
            result = new Relation.Filter(over(result, List.of(conjunct), mapping), conjunct);
        }
        return result;
    }

    private static boolean joins(Expr conjunct) {
        return conjunct instanceof Expr.Compare compare
                && compare.operator() == Expr.Compare.Operator.EQUAL
                && !compare.left().columns().isEmpty()
                && !compare.right().columns().isEmpty();
    }
}

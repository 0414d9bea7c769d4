package dev.quern.sql;

import dev.quern.plan.Expr;
import dev.quern.plan.Expr.Column;
import dev.quern.plan.Step;
import dev.quern.type.DataType;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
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
    private final RowCalls rowCalls = new RowCalls();
    private final BitSet randomIds = new BitSet();
    private final Map<Expr, Column> computed = new HashMap<>();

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

    /** A column for a value that several others are built on. */
    Column computed(Expr value) {
        return computed.computeIfAbsent(value, unused -> {
            List<Column> column = binder.newColumns(List.of(value));
            add(
                    List.of(value),
                    column,
                    (input, mapping) -> new Relation.Extend(input, List.of(mapping.apply(value)), column));
            return column.get(0);
        });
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

    Column random() {
        List<Column> column = List.of(binder.newColumn(DataType.DOUBLE));
        randomIds.set(column.get(0).index());
        add(
                List.of(),
                column,
                (input, mapping) -> new Relation.Generate(input, Step.Generator.RANDOM, List.of(), column));
        return column.get(0);
    }

    /** A call that repeats each row. */
    Column rows(Step.Generator kind, List<Expr> arguments) {
        Column column = rowCalls.add(kind, arguments, binder);
        add(arguments, List.of(column), (input, mapping) -> rowCalls.over(input, List.of(column.index()), mapping));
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
        return reads(value, test, new BitSet());
    }

    private boolean reads(Expr value, Predicate<Expr> test, BitSet seen) {
        BitSet fresh = value.columns();
        fresh.andNot(seen);
        seen.or(fresh);
        return fresh.stream()
                .mapToObj(byColumn::get)
                .filter(Objects::nonNull)
                .flatMap(attachment -> attachment.reads().stream())
                .anyMatch(read -> test.test(read) || reads(read, test, seen));
    }

    /** The attached columns that a value reads. */
    List<Expr> readBy(Expr value) {
        return value.columns().stream()
                .mapToObj(byColumn::get)
                .filter(Objects::nonNull)
                .<Expr>flatMap(attachment -> attachment.columns().stream())
                .toList();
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
        wanted.andNot(placed);
        rowCalls.addArguments(wanted, mapping);
        // A call that multiplies the rows comes after what counts them, and before what is drawn for each.
        Relation result =
                attach(input, wanted.stream().filter(id -> !randomIds.get(id) && !rowCalls.contains(id)), mapping);
        for (List<Integer> group : rowCalls.groups(wanted)) {
            group.removeIf(placed::get);
            if (!group.isEmpty()) {
                group.forEach(placed::set);
                result = rowCalls.over(over(result, rowCalls.arguments(group, mapping), mapping), group, mapping);
            }
        }
        return attach(result, wanted.stream().filter(randomIds::get), mapping);
    }

    private Relation attach(Relation input, IntStream ids, UnaryOperator<Expr> mapping) {
        Relation result = input;
        for (int id : ids.toArray()) {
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
}

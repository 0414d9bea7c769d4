package dev.quern.sql;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.plan.Expr;
import dev.quern.type.DataType;
import dev.quern.type.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Writes a relation as nested calls, with each column replaced by what defines it. */
final class Outline {
    private final Map<Integer, String> definitions = new HashMap<>();

    private Outline() {}

    static String of(Relation relation) {
        return new Outline().relation(relation);
    }

    private String relation(Relation relation) {
        if (relation instanceof Relation.Scan scan) {
            define(
                    scan,
                    scan.source().fields().stream()
                            .map(field -> scan.tableName() + "." + field.name())
                            .toList());
            return scan.tableName();
        } else if (relation instanceof Relation.Rows rows) {
            define(
                    rows,
                    IntStream.range(0, rows.columns().size())
                            .mapToObj(i -> "#" + i)
                            .toList());
            return "rows" + rows.rows().stream().map(this::texts).toList();
        } else if (relation instanceof Relation.Filter filter) {
            return relation(filter.input()) + " | filter " + text(filter.condition());
        } else if (relation instanceof Relation.Project project) {
            return relation(project.input()) + " | " + define(project, texts(project.expressions()));
        } else if (relation instanceof Relation.Join join) {
            return "(%s %s %s ON %s)"
                    .formatted(relation(join.left()), join.kind(), relation(join.right()), text(join.condition()));
        } else if (relation instanceof Relation.Aggregate aggregate) {
            String input = relation(aggregate.input());
            List<String> columns = new ArrayList<>(texts(aggregate.keys()));
            for (Relation.Measure measure : aggregate.measures()) {
                columns.add(measure.function() + (measure.distinct() ? " DISTINCT" : "") + texts(measure.arguments()));
            }
            return input + " | group " + define(aggregate, columns);
        } else if (relation instanceof Relation.Sort sort) {
            return relation(sort.input()) + " | sort "
                    + sort.keys().stream()
                            .map(key -> text(key.value())
                                    + (key.descending() ? " desc" : "")
                                    + (key.nullsFirst() ? " nulls first" : ""))
                            .toList();
        }
        if (relation instanceof Relation.Use use) {
            Outline inner = new Outline();
            String rows = inner.relation(use.rows().relation());
            define(use, inner.texts(List.copyOf(use.rows().relation().columns())));
            return rows;
        }
        Relation.Limit limit = (Relation.Limit) relation;
        return relation(limit.input()) + " | skip " + limit.offset()
                + (limit.count() == Long.MAX_VALUE ? "" : " keep " + limit.count());
    }

    private List<String> define(Relation relation, List<String> texts) {
        assertThat(relation.columns()).hasSameSizeAs(texts);
        for (int i = 0; i < texts.size(); i++) {
            assertThat(relation.columns().get(i).type()).isNotEqualTo(DataType.UNKNOWN);
            assertThat(definitions.put(relation.columns().get(i).index(), texts.get(i)))
                    .as("an id's earlier definition")
                    .isNull();
        }
        return texts;
    }

    private List<String> texts(List<Expr> values) {
        return values.stream().map(this::text).toList();
    }

    private String text(Expr value) {
        if (value instanceof Expr.Column column) {
            return requireNonNull(definitions.get(column.index()));
        } else if (value instanceof Expr.Literal literal) {
            return text(literal);
        } else if (value instanceof Expr.Compare compare) {
            return compare.operator() + texts(value.children()).toString();
        }
        return (value instanceof Expr.Call call
                        ? call.function()
                        : value.getClass().getSimpleName())
                + texts(value.children());
    }

    private static String text(Expr.Literal literal) {
        if (literal.value() instanceof Value.OfLong number) {
            return literal.type().equals(DataType.BOOLEAN)
                    ? String.valueOf(number.value() != 0)
                    : String.valueOf(number.value());
        }
        return literal.value() instanceof Value.OfBytes bytes
                ? "'" + bytes.text() + "'"
                : literal.value().isNull() ? "NULL" : literal.value().toString();
    }
}

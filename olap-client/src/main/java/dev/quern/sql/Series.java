package dev.quern.sql;

import dev.quern.expression.Expressions;
import dev.quern.plan.Expr;
import dev.quern.plan.Expr.Column;
import dev.quern.plan.Step;
import dev.quern.type.DataType;
import dev.quern.type.Decimals;
import dev.quern.type.ErrorCode;
import dev.quern.type.PhysicalType;
import dev.quern.type.QuernException;
import dev.quern.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Binds generate_series. */
final class Series {
    static final String NAME = "generate_series";

    private static final String ORDINALITY = TableFunctions.ORDINALITY;

    private Series() {}

    /** Makes an item of FROM of a call that has just been parsed, with any WITH ORDINALITY that follows it. */
    static SqlNode item(SqlNode call, SqlIdentifier name, Cursor cursor) {
        boolean numbered = cursor.accept("with", ORDINALITY);
        return Calls.named(
                SqlKind.COLLECTION_TABLE, numbered ? ORDINALITY : NAME, name.getParserPosition(), List.of(call));
    }

    /** The rows of an {@link #item}. */
    static Source source(ExpressionBinder expressions, SqlCall item, SqlCall call, boolean numbered) {
        Binder binder = expressions.binder();
        List<Expr> arguments = Errors.locating(item, () -> typed(expressions.bindAll(call.getOperandList())));
        List<Column> columns =
                new ArrayList<>(List.of(binder.newColumn(arguments.get(0).type())));
        if (numbered) {
            columns.add(binder.newColumn(DataType.BIGINT));
        }
        List<String> names = List.of(NAME, ORDINALITY).subList(0, columns.size());
        SeriesRows known = Errors.locating(item, () -> knownRows(binder, arguments));
        Relation rows = known != null
                ? new Relation.Scan(NAME, 0, known, known.fields().subList(0, columns.size()), columns)
                : new Relation.Generate(
                        expressions.attachments().over(Relation.Rows.ONE, arguments),
                        Step.Generator.SERIES,
                        arguments,
                        columns);
        return new Source(rows, Scope.of(new Range(null, NAME, Range.zip(names, columns))));
    }

    private static @Nullable SeriesRows knownRows(Binder binder, List<Expr> arguments) {
        DataType type = arguments.get(2).type();
        if (type.physical() != PhysicalType.LONG
                || !arguments.stream().allMatch(argument -> argument.columns().isEmpty())) {
            return null;
        }
        return binder.evaluate(arguments.get(0)) instanceof Value.OfLong start
                        && binder.evaluate(arguments.get(1)) instanceof Value.OfLong stop
                        && binder.evaluate(arguments.get(2)) instanceof Value.OfLong stride
                ? SeriesRows.of(type, start.value(), stop.value(), stride.value())
                : null;
    }

    /** An inner join. A function that reads the left side makes its rows beside each of its rows, with no join at all. */
    static Relation join(Relation left, Relation right, Expr condition) {
        if (right instanceof Relation.Generate series
                && series.input().equals(Relation.Rows.ONE)
                && series.arguments().stream()
                        .anyMatch(argument ->
                                left.columns().stream().map(Column::index).anyMatch(argument.columns()::get))) {
            return new Relation.Filter(
                    new Relation.Generate(left, series.kind(), series.arguments(), series.added()), condition);
        }
        return new Relation.Join(Step.Join.Kind.INNER, left, right, condition);
    }

    /** The start, the stop and the step, in the types that PostgreSQL would choose. */
    static List<Expr> typed(List<Expr> given) {
        List<DataType> types = given.stream().map(Expr::type).toList();
        List<DataType> known =
                types.stream().filter(type -> !type.equals(DataType.UNKNOWN)).toList();
        if ((given.size() == 2 || given.size() == 3)
                && !known.isEmpty()
                && known.stream().allMatch(Decimals::isExact)) {
            return Expressions.unify(
                    List.of(given.get(0), given.get(1), given.size() == 3 ? given.get(2) : Expressions.integer(1)),
                    NAME);
        }
        List<DataType> moments = List.of(DataType.DATE, DataType.TIMESTAMP, DataType.TIMESTAMPTZ, DataType.UNKNOWN);
        if (given.size() == 3
                && !known.isEmpty()
                && moments.containsAll(types.subList(0, 2))
                && List.of(DataType.INTERVAL, DataType.UNKNOWN).contains(types.get(2))) {
            DataType type = types.contains(DataType.TIMESTAMP) && !types.contains(DataType.TIMESTAMPTZ)
                    ? DataType.TIMESTAMP
                    : DataType.TIMESTAMPTZ;
            return List.of(
                    Expressions.cast(given.get(0), type),
                    Expressions.cast(given.get(1), type),
                    Expressions.cast(given.get(2), DataType.INTERVAL));
        }
        throw new QuernException(
                ErrorCode.UNKNOWN_FUNCTION,
                "there is no function %s(%s). It takes two or three integers or decimals, or two dates or timestamps and an INTERVAL."
                        .formatted(NAME, types.stream().map(DataType::toString).collect(Collectors.joining(", "))));
    }
}

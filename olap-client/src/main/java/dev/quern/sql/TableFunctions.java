package dev.quern.sql;

import dev.quern.expression.ArrayExpressions;
import dev.quern.expression.Expressions;
import dev.quern.function.FunctionEntry;
import dev.quern.plan.Expr;
import dev.quern.plan.Expr.Column;
import dev.quern.plan.Step;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.Names;
import dev.quern.type.QuernException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;

/** Binds the functions that return rows, in FROM and among the outputs. All but a series are the elements of arrays. */
final class TableFunctions {
    static final String ORDINALITY = "ordinality";

    private static final String UNNEST = "unnest";
    private static final String EXPAND = "information_schema._pg_expandarray";
    private static final Set<String> CLAUSES = Set.of("SELECT", "GROUP BY", "ORDER BY");

    static final List<FunctionEntry> ENTRIES = List.of(
            entry(
                    Series.NAME,
                    "start, stop [, step]",
                    "A row for each number or timestamp from the start to the stop."),
            entry(UNNEST, "array, ...", "A row for each element. In FROM it takes several arrays, side by side."),
            entry("generate_subscripts", "array, dimension [, backwards]", "A row for each subscript."),
            entry("string_to_table", "text, separator [, null]", "A row for each element of string_to_array."),
            entry(
                    "regexp_split_to_table",
                    "text, pattern [, flags]",
                    "A row for each element of regexp_split_to_array."),
            entry(EXPAND, "array", "A row for each element, with the element as x and its position from 1 as n."));

    private TableFunctions() {}

    private static FunctionEntry entry(String name, String parameters, String description) {
        return new FunctionEntry(name, name + "(" + parameters + ")", "table", description);
    }

    static boolean returnsRows(String name) {
        for (FunctionEntry entry : ENTRIES) {
            if (entry.name().equals(name)) {
                return true;
            }
        }
        return false;
    }

    /** A call among the outputs, which repeats each row. */
    static Expr output(ExpressionBinder expressions, CallSyntax call, String clause) {
        String name = call.name();
        if (!CLAUSES.contains(clause)) {
            throw new QuernException(
                    ErrorCode.SYNTAX_ERROR, "%s cannot be in %s. Move it to FROM.".formatted(name, clause));
        }
        List<Expr> arguments = expressions.bindAll(call.call().getOperandList());
        if (name.equals(Series.NAME)) {
            return expressions.attachments().rows(Step.Generator.SERIES, Series.typed(arguments));
        }
        Expr array = array(name, arguments);
        return expressions
                .attachments()
                .rows(
                        Step.Generator.UNNEST,
                        List.of(name.equals(EXPAND) ? Expressions.internalCall("numbered_elements", array) : array));
    }

    /** The rows of an item of FROM, whose arguments may read the columns before it. A scalar function has one. */
    static Source source(QueryBinder queries, SqlCall item, Scope before) {
        CallSyntax call = CallSyntax.of(item.operand(0));
        String name = call.name();
        if (call.hasClauses() || call.isDistinct() || call.takesStar()) {
            throw Errors.at(item, ErrorCode.SYNTAX_ERROR, "in FROM, " + name + " takes only its arguments.");
        }
        ExpressionBinder expressions = new ExpressionBinder(queries, before, "the arguments of a function in FROM");
        boolean numbered = item.getOperator().getName().equals(ORDINALITY);
        if (name.equals(Series.NAME)) {
            return Series.source(expressions, item, call.call(), numbered);
        }
        Binder binder = queries.binder();
        String label = Names.fold(call.call().getOperator().getName());
        List<Expr> arguments = returnsRows(name)
                ? expressions.bindAll(call.call().getOperandList())
                : List.of(Expressions.typed(expressions.bind(call.call())));
        boolean single = !returnsRows(name);
        List<Expr> inputs = single ? arguments : Errors.locating(item, () -> arrays(name, arguments));
        Relation base = expressions.attachments().over(Relation.Rows.ONE, inputs);
        List<Column> columns = new ArrayList<>();
        inputs.forEach(input -> columns.add(
                binder.newColumn(single ? input.type() : input.type().elementType())));
        List<Range.Column> named = new ArrayList<>();
        columns.forEach(column -> named.add(new Range.Column(name.equals(EXPAND) ? "x" : label, column)));
        if (single) {
            if (numbered) {
                named.add(new Range.Column(ORDINALITY, Expressions.cast(Expressions.integer(1), DataType.BIGINT)));
            }
            return projected(binder, new Relation.Project(base, inputs, columns), label, named);
        } else if (numbered || name.equals(EXPAND)) {
            Column ordinal = binder.newColumn(DataType.BIGINT);
            columns.add(ordinal);
            if (name.equals(EXPAND)) {
                named.add(new Range.Column("n", Expressions.cast(ordinal, DataType.INTEGER)));
            }
            if (numbered) {
                named.add(new Range.Column(ORDINALITY, ordinal));
            }
        }
        return new Source(
                new Relation.Generate(base, Step.Generator.UNNEST, inputs, columns),
                Scope.of(new Range(null, label, named)));
    }

    /** The columns must be the relation's own, for an outer join to make them NULL. */
    private static Source projected(Binder binder, Relation rows, String label, List<Range.Column> named) {
        Relation result =
                binder.project(rows, named.stream().map(Range.Column::value).toList());
        return new Source(
                result,
                Scope.of(new Range(
                        null,
                        label,
                        Range.zip(named.stream().map(Range.Column::name).toList(), result.columns()))));
    }

    /** Whether the alias of an item of FROM is also the name of its first column. */
    static boolean isNamedByAlias(SqlNode item, List<Range.Column> columns) {
        return item.getKind() == SqlKind.COLLECTION_TABLE
                && columns.size() == (((SqlCall) item).getOperator().getName().equals(ORDINALITY) ? 2 : 1);
    }

    private static List<Expr> arrays(String name, List<Expr> arguments) {
        return name.equals(UNNEST) && arguments.size() > 1
                ? arguments.stream()
                        .map(argument -> array(name, List.of(argument)))
                        .toList()
                : List.of(array(name, arguments));
    }

    /** The array whose elements the call returns. */
    private static Expr array(String name, List<Expr> arguments) {
        if (name.endsWith("_to_table")) {
            return Expressions.call(name.replace("_to_table", "_to_array"), arguments);
        }
        boolean subscripts = name.equals("generate_subscripts");
        List<DataType> types = arguments.stream().map(Expr::type).toList();
        boolean fits = !subscripts
                ? types.size() == 1
                : (types.size() == 2 || types.size() == 3)
                        && (types.get(1).isInteger() || types.get(1).equals(DataType.UNKNOWN));
        if (!fits) {
            throw new QuernException(
                    ErrorCode.UNKNOWN_FUNCTION,
                    subscripts
                            ? "generate_subscripts takes an array, a dimension and perhaps a BOOLEAN."
                            : name + " takes one array" + (name.equals(UNNEST) ? ", or in FROM several." : "."));
        }
        Expr array = ArrayExpressions.require(arguments.get(0), DataType.VARCHAR, name);
        return !subscripts
                ? array
                : Expressions.internalCall(
                        "array_subscripts",
                        array,
                        arguments.get(1),
                        arguments.size() == 3 ? Expressions.condition(arguments.get(2), name) : Expr.Literal.FALSE);
    }
}

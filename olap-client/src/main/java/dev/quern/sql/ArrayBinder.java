package dev.quern.sql;

import static java.util.Objects.requireNonNull;

import dev.quern.expression.ArrayExpressions;
import dev.quern.expression.Expressions;
import dev.quern.plan.Expr;
import dev.quern.type.ArrayReader;
import dev.quern.type.DataType;
import dev.quern.type.Decimals;
import dev.quern.type.ErrorCode;
import dev.quern.type.Names;
import dev.quern.type.QuernException;
import dev.quern.type.Value;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Binds what {@link ArrayParser} parses, casts to arrays, and ANY over an array. */
final class ArrayBinder {
    /** Past this, a constant array is searched rather than compared element by element, unless the test is equality. */
    private static final int MOST_COMPARED = 64;

    private final ExpressionBinder expressions;

    ArrayBinder(ExpressionBinder expressions) {
        this.expressions = expressions;
    }

    Expr bind(SqlCall call) {
        List<SqlNode> operands = call.getOperandList();
        return switch (call.getKind()) {
            case ARRAY_QUERY_CONSTRUCTOR -> expressions.subquery("array", operands.get(0), Subquery::array);
            case ITEM -> subscript(expressions.bindAll(operands));
            case FIELD_ACCESS ->
                field(expressions.bind(operands.get(0)), call.getOperator().getName());
            default -> {
                if (operands.isEmpty()) {
                    throw new QuernException(
                            ErrorCode.TYPE_MISMATCH, "an empty array needs a type, as in ARRAY[]::integer[].");
                }
                yield ArrayExpressions.of(expressions.bindAll(operands));
            }
        };
    }

    private static Expr subscript(List<Expr> operands) {
        List<Expr> arguments =
                new ArrayList<>(List.of(ArrayExpressions.require(operands.get(0), DataType.VARCHAR, "a subscript")));
        for (Expr subscript : operands.subList(1, operands.size())) {
            if (!subscript.type().isNumeric() && !subscript.type().equals(DataType.UNKNOWN)) {
                throw new QuernException(
                        ErrorCode.TYPE_MISMATCH, "a subscript is an integer, not " + subscript.type() + ".");
            }
            arguments.add(Expressions.cast(
                    subscript, subscript.type().equals(DataType.UNKNOWN) ? DataType.INTEGER : DataType.BIGINT));
        }
        return Expressions.internalCall(
                arguments.size() == 2 ? "array_element" : "array_slice", arguments.toArray(Expr[]::new));
    }

    private static Expr field(Expr row, String name) {
        if (row.type().alias() != DataType.Alias.NUMBERED_ELEMENT) {
            throw new QuernException(
                    ErrorCode.TYPE_MISMATCH, "%s has no fields, so none is named \"%s\".".formatted(row.type(), name));
        } else if (Names.same(name, "x")) {
            return Expressions.cast(
                    Expressions.internalCall("numbered_element", row),
                    requireNonNull(row.type().element()));
        } else if (Names.same(name, "n")) {
            Expr last = Expressions.call("split_part", row, Expressions.quoted(","), Expressions.integer(-1));
            return Expressions.cast(Expressions.call("rtrim", last, Expressions.quoted(")")), DataType.INTEGER);
        }
        throw new QuernException(
                ErrorCode.UNKNOWN_COLUMN, "this row has the fields x and n, and no \"%s\".".formatted(name));
    }

    /** The target's size is that of its elements. */
    Expr cast(SqlNode node, TypeName target) {
        TypeName element = new TypeName(target.label(), target.type().elementType(), target.size());
        if (node.getKind() == SqlKind.ARRAY_VALUE_CONSTRUCTOR && !target.type().isVector()) {
            return ofEach(expressions.bindAll(((SqlCall) node).getOperandList()), element);
        }
        Expr operand = expressions.bind(node);
        CatalogBinder catalogs = expressions.binder().catalogs;
        if (CatalogBinder.isName(element.type())
                && !operand.type().elementType().isInteger()) {
            Expr names = Expressions.cast(operand, DataType.arrayOf(DataType.VARCHAR));
            List<Expr> known = constantElements(names);
            if (known != null) {
                return ofEach(known, element);
            }
        }
        operand = catalogs.before(operand, target.type());
        boolean decimal = element.type().kind() == DataType.Kind.DECIMAL;
        if (decimal && element.size() == null) {
            return numeric(operand, target.type());
        }
        Expr cast = Expressions.cast(operand, target.type());
        if (decimal || element.size() == null || cast.equals(new Expr.Literal(Value.NULL, cast.type()))) {
            return cast;
        }
        List<Expr> known = constantElements(cast);
        if (known == null) {
            throw Errors.unsupported("a size in the cast of an array that is not constant");
        }
        return ofEach(known, element);
    }

    private Expr ofEach(List<Expr> values, TypeName element) {
        return values.isEmpty()
                ? ArrayExpressions.empty(element.type())
                : ArrayExpressions.of(values.stream()
                        .map(value ->
                                ScalarCalls.cast(expressions.binder().catalogs.before(value, element.type()), element))
                        .toList());
    }

    /** NUMERIC with no precision keeps every digit, as it does for one value. */
    private static Expr numeric(Expr operand, DataType otherwise) {
        DataType from = operand.type().elementType();
        if (from.equals(DataType.UNKNOWN)) {
            return ArrayExpressions.require(operand, otherwise.elementType(), "a cast");
        } else if (operand.type().isArray() && from.equals(DataType.DOUBLE)) {
            return operand;
        }
        return Expressions.cast(
                operand, Decimals.isExact(from) ? DataType.arrayOf(Decimals.asDecimal(from)) : otherwise);
    }

    /** {@code value operator ANY (array)}. A constant array becomes a list, so that it prunes as one does. */
    Expr any(String operator, SqlNode operand, SqlNode node) {
        Binder binder = expressions.binder();
        long before = binder.terms();
        Expr value = expressions.bind(operand);
        long terms = binder.terms() - before;
        boolean pattern = operator.contains("~");
        List<Expr> elements;
        if (node.getKind() == SqlKind.ARRAY_VALUE_CONSTRUCTOR) {
            List<Expr> written = expressions.bindAll(((SqlCall) node).getOperandList());
            elements = written.stream()
                    .map(element -> written.size() > 1 ? Expressions.listed(value, element) : element)
                    .toList();
        } else {
            Expr given = expressions.bind(node);
            Expr array = Errors.locating(node, () -> ArrayExpressions.require(given, value.type(), "ANY or ALL"));
            // Refuses types that do not go together, however few the elements.
            test(operator, value, new Expr.Literal(Value.NULL, array.type().elementType()));
            elements = constantElements(array);
            if (elements == null || (elements.size() > MOST_COMPARED && !operator.equals("="))) {
                return Expressions.internalCall(
                        pattern ? "any_pattern" : "any_element",
                        value,
                        Expressions.quoted(operator.equals("!=") ? "<>" : operator),
                        array);
            }
        }
        binder.countTerms(terms * elements.size(), operand);
        return Expressions.or(
                elements.stream().map(element -> test(operator, value, element)).toList());
    }

    private static Expr test(String operator, Expr value, Expr element) {
        return operator.contains("~")
                ? ScalarCalls.operator(operator, List.of(value, element))
                : Expressions.compare(operator, value, element);
    }

    /** Null if the array is NULL or is not known yet. One that fails is left for a row to reach. */
    @Nullable
    List<Expr> constantElements(Expr array) {
        if (!array.columns().isEmpty()) {
            return null;
        }
        try {
            Value value = expressions.binder().evaluate(array);
            return value.isNull()
                    ? null
                    : ArrayReader.elements(value).stream()
                            .<Expr>map(element ->
                                    new Expr.Literal(element, array.type().elementType()))
                            .toList();
        } catch (QuernException failure) {
            return null;
        }
    }
}

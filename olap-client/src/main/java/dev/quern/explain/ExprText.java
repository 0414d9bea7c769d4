package dev.quern.explain;

import dev.quern.function.CatalogKernels;
import dev.quern.plan.Expr;
import dev.quern.type.DataType;
import dev.quern.type.TextFormatter;
import dev.quern.type.Value;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Collectors;

/** Writes expressions much as SQL does, for people to read. */
final class ExprText {
    /** The values of a longer IN list are counted instead of shown. */
    private static final int SHOWN_VALUES = 10;

    private final List<String> names;
    private final ZoneId zone;

    /** The names are those of the columns, by position. */
    ExprText(List<String> names, ZoneId zone) {
        this.names = names;
        this.zone = zone;
    }

    String of(Expr expression) {
        List<Expr> children = expression.children();
        if (expression instanceof Expr.Column column) {
            return names.get(column.index());
        } else if (expression instanceof Expr.Literal literal) {
            return value(literal.value(), literal.type());
        } else if (expression instanceof Expr.Scalar scalar) {
            return "(value " + (scalar.column() + 1) + " of stage " + scalar.stage() + ")";
        } else if (expression instanceof Expr.Call call && CatalogKernels.readsDirectory(call)) {
            return call.function() + "(" + of(children.get(0)) + ")";
        } else if (expression instanceof Expr.Call call) {
            return isInfix(call)
                    ? operands(children, " " + call.function() + " ")
                    : function(call.function(), children);
        } else if (expression instanceof Expr.Cast cast) {
            return operand(cast.operand()) + "::" + cast.type();
        } else if (expression instanceof Expr.Case) {
            return caseOf(children);
        } else if (expression instanceof Expr.Coalesce) {
            return "coalesce(" + list(children) + ")";
        } else if (expression instanceof Expr.Compare compare) {
            return compare(compare);
        } else if (expression instanceof Expr.In in) {
            return in(in);
        } else if (expression instanceof Expr.IsNull isNull) {
            return operand(isNull.operand()) + " IS NULL";
        } else if (expression instanceof Expr.TrueOrFails test) {
            return operand(test.operand()) + " IS TRUE OR FAILS";
        } else if (expression instanceof Expr.Not not) {
            return not.operand() instanceof Expr.IsNull isNull
                    ? operand(isNull.operand()) + " IS NOT NULL"
                    : "NOT " + operand(not.operand());
        }
        return children.stream()
                .map(child -> child instanceof Expr.And || child instanceof Expr.Or || child instanceof Expr.TrueOrFails
                        ? operand(child)
                        : of(child))
                .collect(Collectors.joining(expression instanceof Expr.And ? " AND " : " OR "));
    }

    private String function(String name, List<Expr> arguments) {
        return switch (name) {
            case "array" -> "ARRAY[" + list(arguments) + "]";
            case "array_element" -> operand(arguments.get(0)) + "[" + of(arguments.get(1)) + "]";
            case "any_element", "any_pattern" ->
                "(%s %s ANY (%s))"
                        .formatted(
                                operand(arguments.get(0)), of(arguments.get(1)).replace("'", ""), of(arguments.get(2)));
            default -> name + "(" + list(arguments) + ")";
        };
    }

    private String compare(Expr.Compare compare) {
        boolean mirrored = compare.left() instanceof Expr.Literal;
        String symbol = switch (compare.operator()) {
            case EQUAL -> " = ";
            case NOT_EQUAL -> " <> ";
            case LESS -> mirrored ? " > " : " < ";
            case LESS_OR_EQUAL -> mirrored ? " >= " : " <= ";
            case NOT_DISTINCT -> " IS NOT DISTINCT FROM ";
        };
        return operands(mirrored ? List.of(compare.right(), compare.left()) : compare.children(), symbol);
    }

    private String in(Expr.In in) {
        String shown = in.values().stream()
                .limit(SHOWN_VALUES)
                .map(value -> value(value, in.operand().type()))
                .collect(Collectors.joining(", "));
        int more = in.values().size() - SHOWN_VALUES;
        return operand(in.operand()) + " IN (" + shown + (more > 0 ? " and " + more + " more)" : ")");
    }

    private String caseOf(List<Expr> children) {
        StringBuilder text = new StringBuilder("CASE");
        for (int i = 0; i + 1 < children.size(); i += 2) {
            text.append(" WHEN ").append(of(children.get(i))).append(" THEN ").append(of(children.get(i + 1)));
        }
        return text + " ELSE " + of(children.get(children.size() - 1)) + " END";
    }

    private String value(Value value, DataType type) {

        String text = new TextFormatter(type, zone).format(value);
        return value.isNull() || type.isNumeric() || type.equals(DataType.BOOLEAN)
                ? text
                : "'" + text.replace("'", "''") + "'";
    }

    private String list(List<Expr> expressions) {
        return expressions.stream().map(this::of).collect(Collectors.joining(", "));
    }

    private String operands(List<Expr> expressions, String operator) {
        return expressions.stream().map(this::operand).collect(Collectors.joining(operator));
    }

    private String operand(Expr expression) {
        boolean loose = expression instanceof Expr.Condition || (expression instanceof Expr.Call call && isInfix(call));
        return loose ? "(" + of(expression) + ")" : of(expression);
    }

    private static boolean isInfix(Expr.Call call) {
        return call.children().size() == 2
                && !Character.isLetter(call.function().charAt(0));
    }
}

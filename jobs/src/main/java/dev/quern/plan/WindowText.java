package dev.quern.plan;

import dev.quern.type.TextFormatter;
import dev.quern.type.WallClock;
import java.util.List;

/** The parts of a window function as EXPLAIN shows them. */
final class WindowText {
    private WindowText() {}

    static String call(String name, boolean ignoreNulls, String... arguments) {
        return name + "(" + String.join(", ", arguments) + ")" + (ignoreNulls ? " IGNORE NULLS" : "");
    }

    static String operand(Expr operand, List<String> arguments) {
        return operand instanceof Expr.Column column ? arguments.get(column.index()) : constant((Expr.Literal) operand);
    }

    static String constant(Expr.Literal literal) {
        if (literal.value().isNull()) {
            return "NULL";
        }
        String text = new TextFormatter(literal.type(), WallClock.of("UTC")).format(literal.value());
        return literal.type().isNumeric() ? text : "'" + text.replace("'", "''") + "'";
    }

    static String words(Enum<?> constant) {
        return constant.name().replace('_', ' ');
    }
}

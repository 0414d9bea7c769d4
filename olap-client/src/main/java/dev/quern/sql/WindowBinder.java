package dev.quern.sql;

import dev.quern.plan.Expr;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.sql.SqlNode;

/** Binds the window functions of one SELECT. */
final class WindowBinder {
    /** The definitions are those of its WINDOW clause. */
    WindowBinder(List<SqlNode> definitions) {}

    /** Whether the function can only be called with OVER. */
    static boolean needsWindow(String name) {
        return name.equals("row_number");
    }

    /** {@code expressions} allows aggregates, and no windows. {@code define} gives the column that holds a use's values. */
    Expr bind(CallSyntax call, ExpressionBinder expressions, Function<Relation.WindowUse, Expr> define) {
        throw Errors.unsupported("a window function");
    }
}

package dev.quern.sql;

import dev.quern.type.ErrorCode;
import dev.quern.type.Names;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;

/** The WINDOW clause of one SELECT, and the rules by which one window builds on another. */
final class NamedWindows {
    private final Map<String, WindowSyntax> windows = new LinkedHashMap<>();

    NamedWindows(List<SqlNode> definitions) {
        for (SqlNode node : definitions) {
            WindowSyntax.Definition definition = (WindowSyntax.Definition) ((SqlCall) node).getOperator();
            String name = definition.name.getSimple();
            if (windows.put(Names.fold(name), resolve(definition.window)) != null) {
                throw Errors.at(node, ErrorCode.AMBIGUOUS_NAME, "window \"%s\" is already defined.".formatted(name));
            }
        }
    }

    /** The window with all that it takes from its base. */
    WindowSyntax resolve(WindowSyntax window) {
        SqlIdentifier reference = window.base();
        if (reference == null) {
            return window;
        }
        String name = reference.getSimple();
        WindowSyntax base = windows.get(Names.fold(name));
        String fault;
        if (base == null) {
            fault = "window \"%s\" does not exist.".formatted(name) + Names.suggestion(name, windows.keySet());
        } else if (window.bare()) {
            return base;
        } else if (!window.partition().isEmpty()) {
            fault = "cannot override the PARTITION BY of window \"%s\".".formatted(name);
        } else if (!window.order().isEmpty() && !base.order().isEmpty()) {
            fault = "cannot override the ORDER BY of window \"%s\".".formatted(name);
        } else if (base.frame() != null) {
            fault = "cannot copy window \"%s\", because it has a frame. Use its name without parentheses."
                    .formatted(name);
        } else {
            List<SqlNode> order = window.order().isEmpty() ? base.order() : window.order();
            return new WindowSyntax(window.place(), null, false, base.partition(), order, window.frame());
        }
        throw Errors.at(reference, ErrorCode.SYNTAX_ERROR, fault);
    }
}

package dev.quern.sql;

import dev.quern.plan.WindowFrame;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.util.List;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/**
 * A window as it was written, after OVER or in the WINDOW clause.
 *
 * @param base the named window that it starts from
 * @param bare whether it is only that name, without parentheses
 */
record WindowSyntax(
        SqlParserPos place,
        @Nullable SqlIdentifier base,
        boolean bare,
        List<SqlNode> partition,
        List<SqlNode> order,
        @Nullable Frame frame) {
    record Frame(SqlParserPos place, WindowFrame.Unit unit, Bound start, Bound end, WindowFrame.Exclusion exclusion) {}

    record Bound(WindowFrame.Side side, @Nullable SqlNode offset) {}

    /** Carries an item of the WINDOW clause in the syntax tree. */
    static final class Definition extends SqlSpecialOperator {
        final SqlIdentifier name;
        final WindowSyntax window;

        Definition(SqlIdentifier name, WindowSyntax window) {
            super("WINDOW", SqlKind.OTHER);
            this.name = name;
            this.window = window;
        }
    }

    static QuernException error(SqlParserPos place, String message) {
        return new QuernException(ErrorCode.SYNTAX_ERROR, message)
                .at(new QuernException.Position(place.getLineNum(), place.getColumnNum()));
    }
}

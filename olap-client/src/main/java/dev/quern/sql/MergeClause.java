package dev.quern.sql;

import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.jspecify.annotations.Nullable;

/** One WHEN of a MERGE, as it was written. */
record MergeClause(Match match, @Nullable SqlNode condition, Action action) {
    /** Which tables have a row. */
    enum Match {
        BOTH,
        SOURCE_ONLY,
        TARGET_ONLY
    }

    sealed interface Action {}

    record Nothing() implements Action {}

    record Delete() implements Action {}

    record Update(Assignments assignments) implements Action {}

    record Insert(List<SqlNode> columns, List<SqlNode> values) implements Action {}

    /** All that come next, of which there must be one. */
    static List<MergeClause> parseAll(QueryParser parser) throws ParseException {
        List<MergeClause> clauses = new ArrayList<>();
        do {
            parser.cursor.expect("when");
            Lexeme when = parser.cursor.peek(0);
            Match match = match(parser.cursor);
            if (clauses.stream().anyMatch(earlier -> earlier.match == match && earlier.condition == null)) {
                throw new QuernException(
                                ErrorCode.SYNTAX_ERROR,
                                "no row can reach this WHEN, because an earlier one of its kind has no condition.")
                        .at(when.position());
            }
            SqlNode condition = parser.cursor.accept("and") ? parser.Scalar() : null;
            parser.cursor.expect("then");
            clauses.add(new MergeClause(match, condition, action(parser, match)));
        } while (parser.cursor.sees("when"));
        return clauses;
    }

    private static Match match(Cursor cursor) throws ParseException {
        boolean negated = cursor.accept("not");
        cursor.expect("matched");
        if (!negated) {
            return Match.BOTH;
        } else if (cursor.accept("by")) {
            cursor.expectAny("source", "target");
        }
        return cursor.peek(0).keyword.equals("source") ? Match.TARGET_ONLY : Match.SOURCE_ONLY;
    }

    private static Action action(QueryParser parser, Match match) throws ParseException {
        Cursor cursor = parser.cursor;
        if (cursor.accept("do")) {
            cursor.expect("nothing");
            return new Nothing();
        } else if (match == Match.SOURCE_ONLY) {
            cursor.expectAny("insert", "do");
            return insert(parser);
        }
        cursor.expectAny("update", "delete", "do");
        return cursor.peek(0).keyword.equals("delete") ? new Delete() : new Update(Assignments.parse(parser));
    }

    private static Action insert(QueryParser parser) throws ParseException {
        if (parser.cursor.accept("default", "values")) {
            return new Insert(List.of(), List.of());
        }
        List<SqlNode> columns = StatementParser.columnList(parser);
        parser.cursor.refuse("overriding", "OVERRIDING");
        parser.cursor.expect("values");
        return new Insert(columns, (SqlNodeList) parser.RowConstructor());
    }
}

package dev.quern.sql;

import dev.quern.plan.WindowFrame.Exclusion;
import dev.quern.plan.WindowFrame.Side;
import dev.quern.plan.WindowFrame.Unit;
import dev.quern.sql.WindowSyntax.Bound;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Parses windows. */
final class WindowParser {
    private static final Set<String> CLAUSES = Set.of("partition", "rows", "range", "groups");

    private final QueryParser parser;
    private final Cursor cursor;

    WindowParser(QueryParser parser) {
        this.parser = parser;
        cursor = parser.cursor;
    }

    /** What follows OVER: a name, or a window in parentheses. */
    WindowSyntax window() throws ParseException {
        if (cursor.sees("(")) {
            return parenthesized();
        }
        SqlIdentifier name = cursor.label();
        return new WindowSyntax(name.getParserPosition(), name, true, List.of(), List.of(), null);
    }

    /** What follows WINDOW, as nodes for {@link WindowBinder}. */
    SqlNodeList definitions() throws ParseException {
        SqlNodeList definitions = new SqlNodeList(cursor.peek(0).place());
        do {
            if (!cursor.peek(1).isName()) {
                throw new Cursor.Mismatch("a name");
            }
            SqlIdentifier name = cursor.label();
            cursor.expect("as");
            definitions.add(new SqlBasicCall(
                    new WindowSyntax.Definition(name, parenthesized()), List.of(), name.getParserPosition()));
        } while (cursor.accept(","));
        return definitions;
    }

    private WindowSyntax parenthesized() throws ParseException {
        cursor.expect("(");
        SqlParserPos place = cursor.peek(0).place();
        SqlIdentifier base =
                cursor.peek(1).isName() && !CLAUSES.contains(cursor.peek(1).keyword) ? cursor.label() : null;
        List<SqlNode> partition = new ArrayList<>();
        if (cursor.accept("partition")) {
            cursor.expect("by");
            do {
                partition.add(parser.Scalar());
            } while (cursor.accept(","));
        }
        List<SqlNode> order = cursor.sees("order") ? parser.OrderBy(true) : List.of();
        WindowSyntax.Frame frame = cursor.acceptAny("rows", "range", "groups") ? frame() : null;
        cursor.expect(")");
        return new WindowSyntax(place, base, false, partition, order, frame);
    }

    /** The frame whose unit has just been taken. */
    private WindowSyntax.Frame frame() throws ParseException {
        Lexeme unit = cursor.peek(0);
        boolean between = cursor.accept("between");
        Bound start = bound();
        Bound end = new Bound(Side.CURRENT_ROW, null);
        if (between) {
            cursor.expect("and");
            end = bound();
        }
        if (start.side() == Side.UNBOUNDED_FOLLOWING) {
            throw WindowSyntax.error(unit.place(), "a frame cannot start at UNBOUNDED FOLLOWING.");
        } else if (end.side() == Side.UNBOUNDED_PRECEDING) {
            throw WindowSyntax.error(unit.place(), "a frame cannot end at UNBOUNDED PRECEDING.");
        } else if (start.side() == Side.CURRENT_ROW && end.side() == Side.PRECEDING) {
            throw WindowSyntax.error(
                    unit.place(), "a frame that starts at the current row cannot end at a preceding row.");
        } else if (start.side() == Side.FOLLOWING && (end.side() == Side.PRECEDING || end.side() == Side.CURRENT_ROW)) {
            throw WindowSyntax.error(
                    unit.place(), "a frame that starts at a following row cannot end at the current row or before it.");
        }
        return new WindowSyntax.Frame(
                unit.place(), Unit.valueOf(unit.keyword.toUpperCase(Locale.ROOT)), start, end, exclusion());
    }

    private Bound bound() throws ParseException {
        if (cursor.accept("current", "row")) {
            return new Bound(Side.CURRENT_ROW, null);
        }
        SqlNode offset = cursor.accept("unbounded") ? null : parser.Scalar();
        boolean preceding = cursor.sees("preceding");
        cursor.expectAny("preceding", "following");
        if (offset == null) {
            return new Bound(preceding ? Side.UNBOUNDED_PRECEDING : Side.UNBOUNDED_FOLLOWING, null);
        }
        return new Bound(preceding ? Side.PRECEDING : Side.FOLLOWING, offset);
    }

    private Exclusion exclusion() throws ParseException {
        if (!cursor.accept("exclude") || cursor.accept("no", "others")) {
            return Exclusion.NO_OTHERS;
        } else if (cursor.accept("current", "row")) {
            return Exclusion.CURRENT_ROW;
        } else if (cursor.accept("group")) {
            return Exclusion.GROUP;
        } else if (cursor.accept("ties")) {
            return Exclusion.TIES;
        }
        throw new Cursor.Mismatch("CURRENT ROW, GROUP, TIES or NO OTHERS");
    }
}

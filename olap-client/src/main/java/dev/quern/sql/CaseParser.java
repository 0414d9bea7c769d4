package dev.quern.sql;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.fun.SqlCase;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Parses one CASE. Tools nest each further branch in an ELSE, so a searched CASE that is a whole ELSE joins the one around it. */
final class CaseParser {
    private final QueryParser parser;
    private final Cursor cursor;
    private final List<SqlNode> tests = new ArrayList<>();
    private final List<SqlNode> results = new ArrayList<>();

    /** A CASE at the start of an ELSE, whose END is still to come. */
    private record Inner(SqlParserPos place, int firstBranch, boolean parenthesized) {}

    CaseParser(QueryParser parser) {
        this.parser = parser;
        cursor = parser.cursor;
    }

    /** What follows the word CASE. */
    SqlNode rest() throws ParseException {
        SqlParserPos place = cursor.peek(0).place();
        SqlNode subject = cursor.sees("when") ? null : parser.Scalar();
        Deque<Inner> open = new ArrayDeque<>();
        branches();
        SqlNode otherwise = null;
        while (otherwise == null && cursor.accept("else")) {
            if (subject == null && (cursor.sees("case", "when") || cursor.sees("(", "case", "when"))) {
                boolean parenthesized = cursor.accept("(");
                open.push(new Inner(cursor.take().place(), tests.size(), parenthesized));
                branches();
            } else {
                otherwise = parser.Scalar();
            }
        }
        for (Inner inner : open) {
            require("end");
            boolean whole = inner.parenthesized() ? cursor.sees(")", "end") : cursor.sees("end");
            if (!whole) {
                otherwise = continued(inner, take(inner.place(), null, inner.firstBranch(), otherwise));
            } else if (inner.parenthesized()) {
                cursor.take();
            }
        }
        require("end");
        return take(place, subject, 0, otherwise);
    }

    private void branches() throws ParseException {
        do {
            require("when");
            tests.add(listFrom(parser.Scalar()));
            require("then");
            results.add(parser.Scalar());
        } while (cursor.sees("when"));
    }

    /** The ELSE that an inner CASE has turned out only to start. */
    private SqlNode continued(Inner inner, SqlNode choice) throws ParseException {
        OperatorParser operators = new OperatorParser(parser);
        SqlNode value = operators.after(choice);
        if (!inner.parenthesized()) {
            return value;
        }
        SqlNode enclosed = listFrom(value);
        require(")");
        return operators.after(enclosed);
    }

    private SqlNode listFrom(SqlNode first) throws ParseException {
        if (!cursor.sees(",")) {
            return first;
        }
        SqlNodeList values = new SqlNodeList(List.of(first), first.getParserPosition());
        while (cursor.accept(",")) {
            values.add(parser.Scalar());
        }
        return values;
    }

    /** Makes a CASE of the last branches, and removes them. */
    private SqlNode take(SqlParserPos place, @Nullable SqlNode subject, int first, @Nullable SqlNode otherwise) {
        List<SqlNode> ownTests = tests.subList(first, tests.size());
        List<SqlNode> ownResults = results.subList(first, results.size());
        SqlNode choice = new SqlCase(
                place, subject, new SqlNodeList(ownTests, place), new SqlNodeList(ownResults, place), otherwise);
        ownTests.clear();
        ownResults.clear();
        return choice;
    }

    /** Leaves it to {@link SyntaxErrors} to say what is missing, since an operator could have come next too. */
    private void require(String word) throws ParseException {
        if (!cursor.accept(word)) {
            throw new ParseException();
        }
    }
}

package dev.quern.sql;

import dev.quern.table.TableName;
import dev.quern.type.ErrorCode;
import dev.quern.type.Names;
import java.util.List;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.SqlUnknownLiteral;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/**
 * Makes the nodes of the syntax tree. The binder reads only an operator's kind and name, so these bare operators stand
 * in for those of Calcite's table, which is slow to load. A call's position is that of its operator.
 */
final class Calls {
    static final String NUMBER = "number";
    static final String PARAMETER = "parameter";
    static final String STRING = "string";

    static final SqlOperator DEFAULT = operator(SqlKind.DEFAULT);
    static final SqlOperator DESC = operator(SqlKind.DESCENDING);
    static final SqlOperator NULLS_FIRST = operator(SqlKind.NULLS_FIRST);
    static final SqlOperator NULLS_LAST = operator(SqlKind.NULLS_LAST);
    static final SqlOperator ROLLUP = operator(SqlKind.ROLLUP);
    static final SqlOperator CUBE = operator(SqlKind.CUBE);
    static final SqlOperator GROUPING_SETS = operator(SqlKind.GROUPING_SETS);
    static final SqlOperator VALUES = operator(SqlKind.VALUES);

    /** The operator of a cast, which carries its target. */
    static final class Cast extends SqlSpecialOperator {
        final TypeName target;

        private Cast(TypeName target) {
            super("CAST", SqlKind.CAST);
            this.target = target;
        }
    }

    /** The operator around a query in parentheses, which carries its first and last tokens. */
    private static final class Parentheses extends SqlSpecialOperator {
        final Token open;
        final Token close;

        Parentheses(Token open, Token close) {
            super("QUERY", SqlKind.SELECT);
            this.open = open;
            this.close = close;
        }
    }

    private Calls() {}

    static SqlNode parenthesized(SqlNode query, Token open, Token close) {
        return new SqlBasicCall(new Parentheses(open, close), List.of(query), query.getParserPosition());
    }

    /** The query without its parentheses. */
    static SqlNode unwrap(SqlNode query) {
        return query instanceof SqlCall call && call.getOperator() instanceof Parentheses
                ? unwrap(call.operand(0))
                : query;
    }

    /** A text that two subqueries share only if they are written alike. */
    @SuppressWarnings("ReferenceEquality")
    static String spelling(SqlNode query) {
        if (!(query instanceof SqlCall call && call.getOperator() instanceof Parentheses around)) {
            throw Errors.at(query, ErrorCode.SYNTAX_ERROR, "expected a query, such as SELECT.");
        }
        StringBuilder text = new StringBuilder();
        for (Token token = around.open; token != around.close; token = token.next) {
            Lexeme lexeme = (Lexeme) token;
            text.append(lexeme.keyword.isEmpty() ? lexeme.source : lexeme.keyword)
                    .append(' ');
        }
        return text.toString();
    }

    private static SqlOperator operator(SqlKind kind) {
        return new SqlSpecialOperator(kind.name(), kind);
    }

    static SqlNode of(SqlKind kind, SqlParserPos position, SqlNode... operands) {
        return named(kind, kind.name(), position, List.of(operands));
    }

    static SqlNode named(SqlKind kind, String name, SqlParserPos position, List<SqlNode> operands) {
        return new SqlBasicCall(new SqlSpecialOperator(name, kind), operands, position);
    }

    static SqlNode function(String name, SqlParserPos position, List<SqlNode> arguments) {
        return named(SqlKind.OTHER_FUNCTION, name, position, arguments);
    }

    static SqlNode cast(SqlNode operand, TypeName target, SqlParserPos position) {
        return new SqlBasicCall(new Cast(target), List.of(operand), position);
    }

    /** Literals stay text, because Quern gives them their types and ranges. */
    static SqlNode number(String digits, SqlParserPos position) {
        return digits.startsWith("$")
                ? SqlLiteral.createUnknown(PARAMETER, digits.substring(1), position)
                : SqlLiteral.createUnknown(NUMBER, digits, position);
    }

    static SqlNode string(String text, SqlParserPos position) {
        return SqlLiteral.createUnknown(STRING, text, position);
    }

    /** The text of a literal with the given tag, or null for any other node. */
    static @Nullable String literal(SqlNode node, String tag) {
        return node instanceof SqlUnknownLiteral literal && literal.tag.equals(tag) ? literal.getValue() : null;
    }

    /** The parts of a name that may have so many, and before them the name of the database. */
    static List<String> withoutDatabase(SqlIdentifier identifier, int most) {
        List<String> parts = identifier.names;
        return parts.size() == most + 1 && Names.same(parts.get(0), TableName.DATABASE)
                ? parts.subList(1, parts.size())
                : parts;
    }

    static String lastName(SqlIdentifier identifier) {
        return identifier.names.get(identifier.names.size() - 1);
    }
}

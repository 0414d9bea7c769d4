package dev.quern.sql;

import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.util.List;
import java.util.Locale;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;

/** Parses one statement, and leaves the queries in it to the grammar. */
final class StatementParser {
    private final QueryParser parser;
    private final Cursor cursor;

    StatementParser(Tokens tokens) {
        parser = new QueryParser(tokens);
        cursor = parser.cursor;
    }

    Parsed whole() throws ParseException {
        try {
            Parsed statement = statement();
            cursor.accept(";");
            if (cursor.peek(1).kind != QueryParserConstants.EOF) {
                throw new ParseException();
            }
            return statement;
        } catch (CalciteContextException misplaced) {
            // Calcite's productions take an expression for a query, or the reverse, and only then object.
            throw new ParseException();
        }
    }

    private Parsed statement() throws ParseException {
        if (cursor.accept("explain")) {
            return explain();
        } else if (cursor.accept("drop")) {
            return new DefinitionParser(parser).drop();
        } else if (cursor.accept("alter", "table")) {
            return new DefinitionParser(parser).alterTable();
        } else if (cursor.accept("set")) {
            return new SettingParser(cursor).set();
        } else if (cursor.accept("reset")) {
            return new SettingParser(cursor).reset();
        } else if (cursor.accept("show")) {
            return show();
        } else if (cursor.acceptAny("describe", "desc")) {
            cursor.accept("table");
            SqlIdentifier table = parser.CompoundIdentifier();
            return binder -> new Statement.Describe(binder.fields(table));
        }
        return explainable();
    }

    private Parsed explainable() throws ParseException {
        Lexeme first = cursor.peek(1);
        if (cursor.accept("create")) {
            return new DefinitionParser(parser).create();
        } else if (cursor.accept("insert")) {
            return insert();
        } else if (UnsupportedSyntax.STATEMENTS.contains(first.keyword)) {
            throw Errors.unsupported(first.position(), first.keyword.toUpperCase(Locale.ROOT));
        }
        SqlNode query = query(parser);
        return binder -> {
            NamedRelation result = new QueryBinder(binder).bind(query, List.of());
            return new Statement.Query(result.relation(), result.names());
        };
    }

    static SqlNode query(QueryParser parser) throws ParseException {
        return switch (parser.cursor.peek(1).keyword) {
            case "select", "with", "values", "table", "(" -> parser.WholeQuery();
            default -> throw new ParseException();
        };
    }

    /** The column names in parentheses that come next, if any do. */
    static List<SqlNode> columnList(QueryParser parser) throws ParseException {
        return parser.cursor.sees("(") && parser.cursor.peek(2).isName()
                ? parser.ParenthesizedSimpleIdentifierList()
                : List.of();
    }

    private Parsed explain() throws ParseException {
        boolean analyze = cursor.acceptAny("analyze", "analyse") || cursor.accept("(", "analyze", ")");
        if (cursor.sees("verbose") || (cursor.sees("(") && cursor.peek(2).isName())) {
            throw Errors.unsupported(cursor.peek(1).position(), "an option of EXPLAIN other than ANALYZE");
        }
        Lexeme first = cursor.peek(1);
        Parsed explained = explainable();
        return binder -> {
            Statement statement = explained.bind(binder);
            if (statement instanceof Statement.CreateTable
                    || statement instanceof Statement.CreateSchema
                    || statement instanceof Statement.CreateView) {
                throw new QuernException(ErrorCode.SYNTAX_ERROR, "EXPLAIN takes a query, INSERT or CREATE TABLE AS.")
                        .at(first.position());
            }
            return new Statement.Explain(statement, analyze);
        };
    }

    private Parsed insert() throws ParseException {
        cursor.expect("into");
        SqlIdentifier table = parser.CompoundIdentifier();
        if (cursor.accept("as")) {
            parser.SimpleIdentifier();
        }
        if (cursor.accept("default", "values")) {
            return binder -> new InsertBinder(binder, table, List.of()).defaults();
        }
        List<SqlNode> columns = columnList(parser);
        cursor.refuse("overriding", "OVERRIDING");
        SqlNode rows = query(parser);
        return binder -> new InsertBinder(binder, table, columns).bind(rows);
    }

    private Parsed show() throws ParseException {
        if (cursor.accept("schemas")) {
            return binder -> new Statement.ShowSchemas();
        } else if (cursor.accept("create")) {
            cursor.refuse("table", "SHOW CREATE TABLE");
            cursor.expect("view");
            SqlIdentifier view = parser.CompoundIdentifier();
            return binder -> new Statement.ShowCreateView(Views.definition(binder.view(view)));
        } else if (!cursor.acceptAny("tables", "views")) {
            return new SettingParser(cursor).show();
        }
        boolean views = cursor.peek(0).keyword.equals("views");
        SqlIdentifier schema = cursor.acceptAny("from", "in") ? parser.SimpleIdentifier() : null;
        return binder -> {
            String only = schema == null ? null : binder.schema(schema);
            return views ? new Statement.ShowViews(only) : new Statement.ShowTables(only);
        };
    }
}

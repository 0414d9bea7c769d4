package dev.quern.sql;

import dev.quern.expression.Expressions;
import dev.quern.output.ResultFile;
import dev.quern.plan.Expr;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.Names;
import dev.quern.type.QuernException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;

/** Parses what follows COPY, with PostgreSQL's options in parentheses or in their older form. */
final class CopyParser {
    private final QueryParser parser;
    private final Cursor cursor;
    private final List<CopyOptions.Option> options = new ArrayList<>();

    CopyParser(QueryParser parser) {
        this.parser = parser;
        cursor = parser.cursor;
    }

    Parsed copy() throws ParseException {
        Function<Binder, NamedRelation> rows = cursor.accept("(") ? query() : table();
        Lexeme path = path();
        cursor.accept("with");
        if (cursor.accept("(")) {
            do {
                option();
            } while (cursor.accept(","));
            cursor.expect(")");
        } else {
            olderOptions();
        }
        return binder -> {
            NamedRelation result = binder.catalogs.named(rows.apply(binder));
            ResultFile file = new CopyOptions(path, options).file(result.names());
            return new Statement.Copy(
                    new Statement.Query(writable(result.relation(), file, binder), result.names()), file);
        };
    }

    private Function<Binder, NamedRelation> query() throws ParseException {
        SqlNode query = StatementParser.query(parser);
        cursor.expect(")");
        return binder -> new QueryBinder(binder).bind(query, List.of());
    }

    private Function<Binder, NamedRelation> table() throws ParseException {
        SqlIdentifier table = parser.CompoundIdentifier();
        List<SqlNode> names = StatementParser.columnList(parser);
        return binder -> {
            Source source = new FromBinder(new QueryBinder(binder)).item(table, Scope.EMPTY);
            List<Range.Column> columns = names.isEmpty() ? source.scope().columns() : new ArrayList<>();
            for (SqlNode name : names) {
                Range.Column column = source.scope().resolve((SqlIdentifier) name);
                if (columns.contains(column)) {
                    throw Errors.at(
                            name,
                            ErrorCode.DUPLICATE_COLUMN,
                            "column \"%s\" is listed twice.".formatted(column.name()));
                }
                columns.add(column);
            }
            return new NamedRelation(
                    binder.project(
                            source.relation(),
                            columns.stream().map(Range.Column::value).toList()),
                    columns.stream().map(Range.Column::name).toList(),
                    Collections.nCopies(columns.size(), table));
        };
    }

    /** No format has a type that holds every interval, so they are written as text. So are arrays, except in JSON. */
    private static Relation writable(Relation rows, ResultFile file, Binder binder) {
        List<Expr> values = rows.columns().stream()
                .map(column -> column.type().equals(DataType.INTERVAL)
                                || (column.type().isArray() && !file.format().isText())
                        ? Expressions.cast(column, DataType.VARCHAR)
                        : column)
                .toList();
        return values.equals(rows.columns()) ? rows : binder.project(rows, values);
    }

    private Lexeme path() throws ParseException {
        refuse("from", "COPY ... FROM is not supported. Use quern load, or INSERT INTO t SELECT * FROM 'file'.");
        cursor.expect("to");
        refuse("stdout", "COPY ... TO STDOUT is not supported. Run the query with quern sql --format csv.");
        refuse("program", "COPY ... TO PROGRAM is not supported. Pipe the output of quern sql into the program.");
        return string("a path in single quotes");
    }

    private void refuse(String word, String message) {
        if (cursor.sees(word)) {
            throw new QuernException(ErrorCode.NOT_SUPPORTED, message)
                    .at(cursor.peek(1).position());
        }
    }

    private void option() throws ParseException {
        cursor.label();
        Lexeme name = cursor.peek(0);
        List<Lexeme> values = List.of();
        if (cursor.accept("(")) {
            values = names();
            cursor.expect(")");
        } else if (!cursor.sees(",") && !cursor.sees(")")) {
            Lexeme value = cursor.peek(1);
            boolean literal = value.kind == QueryParserConstants.STRING || value.kind == QueryParserConstants.NUMBER;
            if (!literal && !value.isName() && !value.isWord() && !cursor.sees("*")) {
                throw new Cursor.Mismatch("a value, \",\" or \")\"");
            }
            values = List.of(cursor.take());
        }
        add(Names.fold(name.image), name, values);
    }

    /** Such as {@code CSV HEADER DELIMITER AS ';'}. */
    private void olderOptions() throws ParseException {
        while (true) {
            Lexeme word = cursor.peek(1);
            if (cursor.acceptAny("csv", "binary")) {
                add("format", word, List.of(word));
            } else if (cursor.accept("header")) {
                add("header", word, List.of());
            } else if (cursor.acceptAny("delimiter", "null", "quote", "escape", "encoding")) {
                cursor.accept("as");
                add(word.keyword, word, List.of(string("a string")));
            } else if (cursor.accept("force", "quote")) {
                add("force_quote", word, cursor.sees("*") ? List.of(cursor.take()) : names());
            } else {
                return;
            }
        }
    }

    private void add(String name, Lexeme place, List<Lexeme> values) {
        options.add(new CopyOptions.Option(name, place.position(), values));
    }

    private List<Lexeme> names() throws ParseException {
        List<Lexeme> names = new ArrayList<>();
        do {
            cursor.label();
            names.add(cursor.peek(0));
        } while (cursor.accept(","));
        return names;
    }

    private Lexeme string(String expected) throws ParseException {
        if (cursor.peek(1).kind != QueryParserConstants.STRING) {
            throw new Cursor.Mismatch(expected);
        }
        return cursor.take();
    }
}

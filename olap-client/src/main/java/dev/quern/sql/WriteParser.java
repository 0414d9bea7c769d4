package dev.quern.sql;

import dev.quern.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.jspecify.annotations.Nullable;

/** Parses INSERT, UPDATE, DELETE, MERGE and TRUNCATE. */
final class WriteParser {
    /** The first words of those that may follow WITH and EXPLAIN. */
    static final Set<String> STATEMENTS = Set.of("insert", "update", "delete", "merge");

    private final QueryParser parser;
    private final Cursor cursor;

    WriteParser(QueryParser parser) {
        this.parser = parser;
        cursor = parser.cursor;
    }

    /** One of {@link #STATEMENTS}, with any WITH before it. */
    Parsed write() throws ParseException {
        List<SqlNode> with = cursor.sees("with") ? parser.WithList() : List.of();
        Function<QueryBinder, Statement> statement = switch (cursor.take().keyword) {
            case "insert" -> insert();
            case "update" -> update();
            case "delete" -> delete();
            case "merge" -> merge();
            default -> throw new ParseException();
        };
        return binder -> statement.apply(new QueryBinder(binder).with(with));
    }

    private Function<QueryBinder, Statement> insert() throws ParseException {
        cursor.expect("into");
        ChangeTarget.Name name = new ChangeTarget.Name(
                parser.CompoundIdentifier(), cursor.accept("as") ? parser.SimpleIdentifier() : null);
        boolean defaults = cursor.accept("default", "values");
        List<SqlNode> columns = defaults ? List.of() : StatementParser.columnList(parser);
        cursor.refuse("overriding", "OVERRIDING");
        SqlNode source = defaults ? null : StatementParser.query(parser);
        OnConflict onConflict = OnConflict.parse(parser);
        return queries -> {
            Table table = queries.binder().table(name.table());
            Relation rows = new InsertBinder(queries, table, columns).rows(source);
            return onConflict == null
                    ? new Statement.Insert(table, rows)
                    : new UpsertBinder(queries, name, rows).bind(onConflict);
        };
    }

    private Function<QueryBinder, Statement> update() throws ParseException {
        ChangeTarget.Name name = target();
        Assignments assignments = Assignments.parse(parser);
        SqlNode from = cursor.accept("from") ? parser.FromClause() : null;
        SqlNode where = where();
        return queries -> new UpdateBinder(queries, name, from, where).update(assignments);
    }

    private Function<QueryBinder, Statement> delete() throws ParseException {
        cursor.expect("from");
        ChangeTarget.Name name = target();
        SqlNode using = cursor.accept("using") ? parser.FromClause() : null;
        SqlNode where = where();
        return queries -> new UpdateBinder(queries, name, using, where).delete();
    }

    private Function<QueryBinder, Statement> merge() throws ParseException {
        cursor.expect("into");
        ChangeTarget.Name name = target();
        cursor.expect("using");
        SqlNodeList source = new SqlNodeList(cursor.peek(0).place());
        parser.AddFromItem(source);
        cursor.expect("on");
        SqlNode on = parser.Scalar();
        List<MergeClause> clauses = MergeClause.parseAll(parser);
        return queries -> new MergeBinder(queries, name, source.get(0)).bind(on, clauses);
    }

    /** After its first word. No table has an identity column or an enforced reference, so its options change nothing. */
    Parsed truncate() throws ParseException {
        cursor.accept("table");
        List<SqlIdentifier> names = new ArrayList<>();
        do {
            names.add(tableName());
        } while (cursor.accept(","));
        if (cursor.acceptAny("restart", "continue")) {
            cursor.expect("identity");
        }
        cursor.acceptAny("cascade", "restrict");
        return binder -> new Statement.Truncate(
                names.stream().map(binder::table).distinct().toList());
    }

    private SqlIdentifier tableName() throws ParseException {
        cursor.accept("only");
        return parser.CompoundIdentifier();
    }

    private ChangeTarget.Name target() throws ParseException {
        SqlIdentifier table = tableName();
        boolean aliased = cursor.accept("as") || (cursor.peek(1).isName() && !cursor.sees("set"));
        return new ChangeTarget.Name(table, aliased ? parser.SimpleIdentifier() : null);
    }

    private @Nullable SqlNode where() throws ParseException {
        return cursor.accept("where") ? parser.Scalar() : null;
    }
}

package dev.quern.sql;

import dev.quern.access.User;
import dev.quern.catalog.Catalog;
import dev.quern.catalog.NamedSource;
import dev.quern.catalog.SearchPath;
import dev.quern.catalog.SessionView;
import dev.quern.catalog.SystemSchema;
import dev.quern.expression.Evaluator;
import dev.quern.expression.Expressions;
import dev.quern.plan.Expr;
import dev.quern.plan.QueryContext;
import dev.quern.sql.Statement.Located;
import dev.quern.table.Moment;
import dev.quern.table.Table;
import dev.quern.table.TableName;
import dev.quern.table.TableSource;
import dev.quern.table.View;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.QuernException;
import dev.quern.type.Value;
import dev.quern.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;

/** What the binding of one statement shares: its catalog, its column ids, and its counts against each {@link Limit}. */
final class Binder {
    private SqlText text;
    private final boolean describing;
    private final Catalog catalog;
    private final QueryContext context;
    private final Function<String, Prepared> prepared;
    final Quotients quotients = new Quotients();
    final Presence presence = new Presence();
    final Views views = new Views(this);
    final CatalogBinder catalogs;
    boolean hasLateral;
    private int nextColumn;
    private int queryDepth;
    private int expressionDepth;
    private int tables;
    private long terms;

    Binder(SqlText text, Catalog catalog, QueryContext context, Function<String, Prepared> prepared) {
        this.prepared = prepared;
        this.text = text;
        this.describing = text.parameters().arePlaceholders();
        this.catalog = catalog;
        this.context = context;
        this.catalogs = new CatalogBinder(this, catalog);
    }

    SqlText text() {
        return text;
    }

    /** Does some binding with another text in place of the statement's own. */
    <T> T reading(SqlText other, Supplier<T> work) {
        SqlText own = text;
        text = other;
        try {
            return work.get();
        } finally {
            text = own;
        }
    }

    /** For binding the text apart from this one. */
    Binder another(SqlText other) {
        return new Binder(other, catalog, context, prepared);
    }

    Prepared prepared(String name) {
        return prepared.apply(name);
    }

    Catalog catalog() {
        return catalog;
    }

    SessionView session() {
        return catalog.session();
    }

    SearchPath searchPath() {
        return catalog.searchPath();
    }

    /** Whether the query being bound is no part of another, nor a view's. */
    boolean isOutermost() {
        return queryDepth == 1 && !views.isActive();
    }

    /** The value of {@code $number}. */
    Expr parameter(String number) {
        if (views.isActive()) {
            throw new QuernException(ErrorCode.UNKNOWN_PARAMETER, "a view cannot have parameters.");
        } else if (number.length() > 9) {
            throw Parameters.missing(number);
        }
        return text.parameters().value(Integer.parseInt(number));
    }

    User user() {
        return catalog.user();
    }

    /** The name of a table that is to be changed or dropped. */
    Located<TableName> tableName(SqlIdentifier name) {
        return changeable(Errors.locating(name, () -> qualified(name)), name);
    }

    /** The name of a table or view that is to be created. */
    Located<TableName> newName(SqlIdentifier name) {
        return name.isSimple()
                ? changeable(Errors.locating(name, () -> searchPath().forNew(name.getSimple())), name)
                : tableName(name);
    }

    private Located<TableName> changeable(TableName table, SqlIdentifier name) {
        refuseChange(table.schema(), name);
        return new Located<>(table, Errors.position(name));
    }

    /** The name of a schema that is to be created or dropped. */
    Located<String> schemaName(SqlIdentifier name) {
        refuseChange(name.getSimple(), name);
        return new Located<>(name.getSimple(), Errors.position(name));
    }

    private void refuseChange(String schema, SqlNode place) {
        try {
            catalog.refuseChange(schema);
        } catch (QuernException refusal) {
            throw refusal.at(Errors.position(place));
        }
    }

    private TableName qualified(SqlIdentifier name) {
        if (name.isStar()) {
            throw Errors.at(name, ErrorCode.SYNTAX_ERROR, "\"*\" is not the name of a table.");
        }
        List<String> parts = Calls.withoutDatabase(name, 2);
        if (parts.size() > 2) {
            throw Errors.at(
                    name,
                    ErrorCode.INVALID_NAME,
                    "a table's name has at most two parts after that of the one database, quern: schema.table.");
        }
        return parts.size() == 2 ? new TableName(parts.get(0), parts.get(1)) : views.resolve(name);
    }

    NamedSource source(SqlIdentifier name) {
        return Errors.locating(name, () -> {
            TableName table = qualified(name);
            return SystemSchema.isPostgres(table.schema()) && catalog.isSystem(table.schema())
                    ? catalogs.catalogs().source(table)
                    : catalog.source(table);
        });
    }

    /** A failure to find the moment is reported at the {@code point}. */
    NamedSource source(SqlIdentifier name, Moment moment, SqlNode point) {
        source(name);
        return Errors.locating(point, () -> catalog.source(qualified(name), moment));
    }

    /** The rows at a path that stands in for a table. */
    TableSource files(String path, SqlNode place) {
        if (views.isActive()) {
            throw Errors.at(
                    place,
                    ErrorCode.NOT_SUPPORTED,
                    "a view cannot read a file by its path. Load or attach it, and name the table.");
        }
        return Errors.locating(place, () -> catalog.files(path));
    }

    List<? extends Table> attachedTables() {
        return catalog.attachedTables();
    }

    Optional<View> findView(SqlIdentifier name) {
        return Errors.locating(name, () -> catalog.findView(qualified(name)));
    }

    View view(SqlIdentifier name) {
        return Errors.locating(name, () -> catalog.view(qualified(name)));
    }

    /** The columns of a table, or those of a view as its tables are now. */
    List<Field> fields(SqlIdentifier name) {
        Optional<View> view = findView(name);
        return view.isEmpty() ? source(name).source().fields() : fields(view.get(), name);
    }

    List<Field> fields(View view, SqlNode place) {
        List<Field> fields = new ArrayList<>();
        for (Expr.Column column : views.bind(view, place).relation().columns()) {
            fields.add(new Field(fields.size() + 1, view.columns().get(fields.size()), column.type(), true));
        }
        return fields;
    }

    /** None for a view or a system table. */
    Optional<Table> storedTable(SqlIdentifier name) {
        return catalog.isSystem(qualified(name).schema()) || findView(name).isPresent()
                ? Optional.empty()
                : Optional.of(table(name));
    }

    /** A table that is to be changed. */
    Table table(SqlIdentifier name) {
        return Errors.locating(name, () -> catalog.table(tableName(name).name()));
    }

    String schema(SqlIdentifier name) {
        return Errors.locating(name, () -> catalog.schema(name.getSimple()));
    }

    Expr.Column newColumn(DataType type) {
        return new Expr.Column(nextColumn++, type);
    }

    List<Expr.Column> newColumns(List<Expr> values) {
        List<Expr.Column> columns = new ArrayList<>(values.size());
        for (Expr value : values) {
            columns.add(quotients.define(newColumn(value.type()), List.of(value)));
        }
        return columns;
    }

    Expr.Column newColumn(Relation.Measure measure) {
        return quotients.define(newColumn(measure.type()), measure.arguments());
    }

    Relation union(List<Relation> inputs) {
        if (inputs.size() == 1) {
            return inputs.get(0);
        }
        List<List<Expr.Column>> rows = inputs.stream().map(Relation::columns).toList();
        List<Expr.Column> columns = new ArrayList<>();
        for (Expr.Column first : rows.get(0)) {
            int position = columns.size();
            columns.add(quotients.define(
                    newColumn(first.type()),
                    rows.stream().<Expr>map(row -> row.get(position)).toList()));
        }
        return new Relation.Union(List.copyOf(inputs), columns);
    }

    /** The value of an expression that reads no column. */
    Value evaluate(Expr constant) {
        return Evaluator.of(constant, context).evaluate(Batch.of(1)).value(0);
    }

    /** As {@link #evaluate}, where NULL is an error. A parameter that has no value yet counts as zero. */
    Value evaluateNeeded(Expr constant) {
        Value value = evaluate(constant);
        return value.isNull() && isDescribing()
                ? evaluate(Expressions.cast(Expressions.quoted("0"), constant.type()))
                : value;
    }

    /** Whether the statement is bound only to learn its types, so that its parameters are NULL. */
    boolean isDescribing() {
        return describing;
    }

    Relation project(Relation input, List<Expr> values) {
        return new Relation.Project(input, values, newColumns(values));
    }

    /** Gives a type to a NULL or a quoted literal that has found none. */
    static Expr typed(Expr value, DataType wanted, SqlNode place) {
        return value.type().kind() == DataType.Kind.UNKNOWN
                ? Errors.locating(place, () -> Expressions.cast(value, wanted))
                : value;
    }

    void enterQuery(SqlNode query) {
        Limit.NESTING.check(++queryDepth, query);
    }

    void leaveQuery() {
        queryDepth--;
    }

    void enterExpression(SqlNode node) {
        Limit.EXPRESSION_DEPTH.check(++expressionDepth, node);
    }

    void leaveExpression() {
        expressionDepth--;
    }

    void countTable(SqlNode table) {
        Limit.TABLES.check(++tables, table);
    }

    long terms() {
        return terms;
    }

    /** For a caller whose failures are given their place by the expression around it. */
    void countTerms(long count) {
        terms += count;
        Limit.TERMS.check(terms);
    }

    void countTerms(long count, SqlNode place) {
        terms += count;
        Limit.TERMS.check(terms, place);
    }
}

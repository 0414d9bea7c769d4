package dev.quern.sql;

import dev.quern.expression.Expressions;
import dev.quern.plan.Expr;
import dev.quern.plan.SortKey;
import dev.quern.plan.WindowFunction;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.jspecify.annotations.Nullable;

/** Binds the clauses of one SELECT, over its FROM, in the order in which they take effect. */
final class SelectBinder {
    private final QueryBinder queries;
    private final Binder binder;
    private final Scope scope;
    private final Ending ending;
    private final Aggregation aggregation;
    private final SelectList outputs = new SelectList();
    private final Attachments attachments;
    private ExpressionBinder expressions;

    /** The outputs, and after them what only ORDER BY and DISTINCT ON need. */
    private final List<Expr> values = new ArrayList<>();

    private final List<SqlNode> places = new ArrayList<>();
    private final Map<Expr, Integer> positions = new HashMap<>();

    /** Their columns are positions in {@link #values}. */
    private final List<SortKey> order = new ArrayList<>();

    private Relation relation;
    private boolean grouped;

    SelectBinder(QueryBinder queries, Source source, Ending ending) {
        this.queries = queries;
        this.binder = queries.binder();
        this.ending = ending;
        scope = source.scope();
        relation = source.relation();
        aggregation = new Aggregation(binder);
        expressions = new ExpressionBinder(queries, scope, "ORDER BY").beside(outputs);
        attachments = expressions.attachments();
    }

    /** All the columns of the source, as VALUES, TABLE and set operations give them. */
    NamedRelation everything(SqlNode query) {
        addColumns(scope.columns(), query);
        orderBy();
        return finish(query, false, List.of());
    }

    NamedRelation select(SqlSelect select, List<DataType> wanted) {
        expressions = expressions.in(
                new FunctionBinder.Clause("SELECT", aggregation, new WindowBinder(binder, select.getWindowList())));
        for (SqlNode item : select.getSelectList()) {
            addOutput(item, wanted);
        }
        SqlNode where = select.getWhere();
        if (where != null) {
            Expr condition =
                    expressions.in(FunctionBinder.Clause.plain("WHERE")).filter(where);
            relation = Filters.of(
                    binder.hasLateral ? Filters.beforeLaterals(relation, condition) : relation, condition, attachments);
        }
        SqlNodeList groupBy = select.getGroup();
        if (groupBy != null) {
            aggregation.useSets(GroupingSets.of(groupBy, this::addKey));
        }
        SqlNode having = select.getHaving();
        Expr groupCondition = having == null
                ? null
                : expressions
                        .in(new FunctionBinder.Clause("HAVING", aggregation, null))
                        .filter(having);
        SqlNode qualify = select.getQualify();
        Expr rowCondition =
                qualify == null ? null : expressions.readingOutputs().condition(qualify, "QUALIFY");
        orderBy();
        List<Integer> distinctOn = distinctOn(select.getHints());
        if (groupBy != null || having != null || aggregation.hasMeasures()) {
            relation = aggregation.over(attachments.over(relation, aggregation.inputs()));
            attachments.startAgain();
            grouped = true;
        }
        if (having != null && groupCondition != null) {
            relation =
                    Filters.of(relation, grouped(groupCondition, having), attachments, value -> grouped(value, having));
        }
        for (int i = 0; i < values.size(); i++) {
            values.set(i, grouped(values.get(i), places.get(i)));
        }
        if (qualify != null && rowCondition != null) {
            // Every window sees the rows that QUALIFY removes.
            Expr condition = grouped(rowCondition, qualify);
            List<Expr> readers = new ArrayList<>(
                    values.stream().filter(attachments::readsWindow).toList());
            readers.add(condition);
            relation = new Relation.Filter(
                    attachments.over(relation, readers, value -> grouped(value, qualify)), condition);
        }
        return finish(select, select.isDistinct() && distinctOn.isEmpty(), distinctOn);
    }

    private Expr grouped(Expr value, SqlNode place) {
        return grouped ? aggregation.grouped(value, place) : value;
    }

    private void addOutput(SqlNode item, List<DataType> wanted) {
        if (item instanceof SqlIdentifier star && star.isStar()) {
            addColumns(scope.expand(star), star);
            return;
        }
        boolean aliased = item.getKind() == SqlKind.AS;
        SqlNode node = aliased ? ((SqlCall) item).operand(0) : item;
        int index = outputs.values().size();
        outputs.add(
                aliased ? ((SqlCall) item).<SqlIdentifier>operand(1).getSimple() : SelectList.nameOf(node, scope),
                expressions.bind(node),
                index < wanted.size() ? wanted.get(index) : DataType.VARCHAR,
                node);
    }

    private void addColumns(List<Range.Column> columns, SqlNode place) {
        binder.countTerms(columns.size(), place);
        for (Range.Column column : columns) {
            SqlIdentifier name = new SqlIdentifier(column.name(), place.getParserPosition());
            outputs.add(column.name(), aggregation.reference(column.value(), name), DataType.VARCHAR, place);
        }
    }

    /** In GROUP BY a name means a column of the input if it can, and in ORDER BY an output. */
    private int addKey(SqlNode item) {
        boolean inputColumn = item instanceof SqlIdentifier name && scope.knows(name);
        Expr key = inputColumn ? null : outputs.find(item, "GROUP BY");
        if (key == null) {
            key = Binder.typed(
                    expressions.in(FunctionBinder.Clause.plain("GROUP BY")).bind(item), DataType.VARCHAR, item);
        } else if (aggregation.readsMeasure(key) || attachments.reads(key, aggregation::readsMeasure)) {
            throw Errors.at(
                    item, ErrorCode.GROUPING_ERROR, "this output holds an aggregate, so it cannot be in GROUP BY.");
        } else if (attachments.readsWindow(key)) {
            throw Errors.at(
                    item,
                    ErrorCode.GROUPING_ERROR,
                    "this output holds a window function, so it cannot be in GROUP BY.");
        }
        return aggregation.key(key);
    }

    private void orderBy() {
        values.addAll(outputs.values());
        places.addAll(outputs.places());
        for (SqlNode item : ending.order()) {
            Relation.Ordering key = Keys.ordering(item, node -> outputOrValue(node, "ORDER BY"));
            order.add(new SortKey(position(key.value(), item), key.descending(), key.nullsFirst()));
        }
    }

    private Expr outputOrValue(SqlNode node, String clause) {
        Expr output = outputs.find(node, clause);
        return output != null ? output : Binder.typed(expressions.bind(node), DataType.VARCHAR, node);
    }

    private int position(Expr value, SqlNode place) {
        for (int i = positions.isEmpty() ? 0 : values.size(); i < values.size(); i++) {
            positions.putIfAbsent(values.get(i), i);
        }
        return positions.computeIfAbsent(value, unused -> {
            values.add(value);
            places.add(place);
            return values.size() - 1;
        });
    }

    private List<Integer> distinctOn(@Nullable SqlNodeList items) {
        if (items == null) {
            return List.of();
        }
        List<Integer> keys = items.stream()
                .map(item -> position(outputOrValue(item, "DISTINCT ON"), item))
                .distinct()
                .toList();
        if (!order.stream().map(SortKey::column).distinct().limit(keys.size()).allMatch(keys::contains)) {
            throw Errors.at(
                    items.get(0), ErrorCode.GROUPING_ERROR, "ORDER BY must start with the expressions of DISTINCT ON.");
        }
        return keys;
    }

    private NamedRelation finish(SqlNode query, boolean distinct, List<Integer> distinctOn) {
        int width = outputs.values().size();
        if (distinct && values.size() > width) {
            throw Errors.at(
                    places.get(width),
                    ErrorCode.GROUPING_ERROR,
                    "with SELECT DISTINCT, ORDER BY can use only the outputs.");
        }
        relation = attachments.over(relation, values, value -> grouped(value, query));
        Relation result = distinct ? Keys.distinct(binder, relation, values) : binder.project(relation, values);
        List<Expr.Column> columns = result.columns();
        List<Relation.Ordering> keys = order.stream()
                .map(key -> new Relation.Ordering(columns.get(key.column()), key.descending(), key.nullsFirst()))
                .toList();
        if (!distinctOn.isEmpty()) {
            Relation.Window numbered = Keys.numbered(
                    binder,
                    result,
                    WindowFunction.ROW_NUMBER,
                    distinctOn.stream().map(columns::get).toList(),
                    keys);
            result = new Relation.Filter(numbered, Expressions.compare("=", numbered.column(), Expressions.integer(1)));
        }
        result = ending.over(result, keys, queries);
        return outputs.naming(
                result.columns().size() == width
                        ? result
                        : binder.project(result, List.copyOf(columns.subList(0, width))),
                values);
    }
}

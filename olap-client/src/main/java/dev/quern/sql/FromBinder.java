package dev.quern.sql;

import dev.quern.catalog.NamedSource;
import dev.quern.plan.Expr;
import dev.quern.plan.Step;
import dev.quern.table.TableSource;
import dev.quern.table.View;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.Names;
import dev.quern.type.QuernException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.jspecify.annotations.Nullable;

/** Binds FROM: tables, subqueries, aliases and joins. */
final class FromBinder {
    private final Binder binder;
    private final QueryBinder queries;

    FromBinder(QueryBinder queries) {
        this.binder = queries.binder();
        this.queries = queries;
    }

    Source list(@Nullable SqlNode from) {
        if (from == null) {
            return new Source(Relation.Rows.ONE, Scope.EMPTY);
        }
        SqlNodeList items = (SqlNodeList) from;
        Source joined = item(items.get(0), Scope.EMPTY);
        for (SqlNode item : items.subList(1, items.size())) {
            Source next = item(item, joined.scope());
            joined = new Source(
                    Series.join(joined.relation(), next.relation(), Expr.Literal.TRUE),
                    joined.scope().plus(next.scope(), item));
        }
        return joined;
    }

    /** LATERAL may read what comes {@code before}. */
    Source item(SqlNode node, Scope before) {
        if (node instanceof SqlJoin join) {
            return joins(join, before);
        } else if (node.getKind() == SqlKind.AS) {
            return aliased((SqlCall) node, before);
        } else if (node.getKind() == SqlKind.TABLESAMPLE) {
            return TableSample.of(item(((SqlCall) node).operand(0), before), (SqlCall) node, queries);
        }
        binder.countTable(node);
        String path = Calls.literal(node, Calls.STRING);
        if (path != null) {
            return files(path, node);
        } else if (node.getKind() == SqlKind.SNAPSHOT) {
            return scan(TimeTravel.source((SqlCall) node, queries));
        } else if (node.getKind() == SqlKind.COLLECTION_TABLE && CatalogBinder.listsKeywords((SqlCall) node)) {
            return scan(binder.catalogs.catalogs().keywords());
        } else if (node.getKind() == SqlKind.COLLECTION_TABLE) {
            return TableFunctions.source(queries, (SqlCall) node, before);
        } else if (node.getKind() == SqlKind.LATERAL) {
            binder.hasLateral = true;
            Outer left = Outer.lateral(new ExpressionBinder(queries, before, "LATERAL"));
            return Source.of(null, queries.inside(left).bind(((SqlCall) node).operand(0), List.of()));
        }
        return node instanceof SqlIdentifier name ? named(name) : Source.of(null, queries.bind(node, List.of()));
    }

    private Source named(SqlIdentifier name) {
        NamedRelation withQuery = queries.withQuery(name);
        if (withQuery != null) {
            return Source.of(name.getSimple(), withQuery);
        }
        View view = binder.findView(name).orElse(null);
        if (view != null) {
            NamedRelation rows = binder.views.bind(view, name);
            List<Range.Column> columns = Range.zip(rows.names(), rows.relation().columns());
            return new Source(rows.relation(), Scope.of(binder.views.visible(view.name(), columns)));
        }
        return scan(table(name));
    }

    private Source scan(NamedSource table) {
        List<Expr.Column> columns = new ArrayList<>();
        List<String> names = new ArrayList<>();
        for (Field field : table.source().fields()) {
            columns.add(binder.newColumn(field.type()));
            names.add(field.name());
            if (!field.nullable()) {
                binder.presence.notNull(columns.get(columns.size() - 1));
            }
        }
        return new Source(
                new Relation.Scan(table.name().toString(), table.snapshotId(), table.source(), columns),
                Scope.of(binder.views.visible(table.name(), Range.zip(names, columns))));
    }

    /** Unless it has an alias, a file goes by its name up to the first dot. */
    private Source files(String path, SqlNode place) {
        TableSource rows = binder.files(path, place);
        List<Expr.Column> columns = rows.fields().stream()
                .map(field -> binder.newColumn(field.type()))
                .toList();
        List<String> names = rows.fields().stream().map(Field::name).toList();
        String name = path.replaceFirst("/+$", "").replaceFirst("(?s).*/", "").replaceFirst("(?s)(?<=.)\\..*", "");
        return new Source(
                new Relation.Scan("'" + path + "'", 0, rows, columns),
                Scope.of(new Range(null, name, Range.zip(names, columns))));
    }

    private NamedSource table(SqlIdentifier name) {
        try {
            return binder.source(name);
        } catch (QuernException failure) {
            String suggestion = name.isSimple() ? Names.suggestion(name.getSimple(), queries.withNames()) : "";
            if (failure.code() != ErrorCode.UNKNOWN_TABLE || suggestion.isEmpty()) {
                throw failure;
            }
            throw Errors.at(
                    name, failure.code(), "there is no table \"%s\".%s".formatted(name.getSimple(), suggestion));
        }
    }

    private Source aliased(SqlCall call, Scope before) {
        Source source = item(call.operand(0), before);
        List<Range.Column> columns = source.scope().columns();
        if (source.scope().tables().size() > 1) {
            binder.presence.merge(source.relation());
        }
        SqlIdentifier alias = call.operand(1);
        SqlNodeList aliases = call.operand(2);
        if (!aliases.isEmpty()) {
            binder.views.renameColumns();
        } else if (TableFunctions.isNamedByAlias(call.operand(0), columns)) {
            aliases = SqlNodeList.of(alias);
        }
        if (!aliases.isEmpty()) {
            columns = Range.zip(
                    NamedRelation.rename(
                            columns.stream().map(Range.Column::name).toList(), aliases),
                    columns.stream().map(Range.Column::value).toList());
        }
        return new Source(source.relation(), Scope.of(new Range(null, alias.getSimple(), columns)));
    }

    /** A chain of joins leans to the left, and may be far deeper than the stack. */
    private Source joins(SqlJoin last, Scope before) {
        Deque<SqlJoin> chain = new ArrayDeque<>();
        SqlNode first = last;
        while (first instanceof SqlJoin join) {
            chain.push(join);
            first = join.getLeft();
        }
        Source joined = item(first, before);
        for (SqlJoin join : chain) {
            // The right side of these has rows of its own, whatever the left side holds.
            boolean independent = join.getJoinType() == JoinType.RIGHT || join.getJoinType() == JoinType.FULL;
            joined =
                    join(join, joined, item(join.getRight(), independent ? before : before.followedBy(joined.scope())));
        }
        return joined;
    }

    private Source join(SqlJoin join, Source left, Source right) {
        JoinType type = join.getJoinType();
        if (type == JoinType.CROSS && join.isNatural()) {
            throw Errors.at(join, ErrorCode.SYNTAX_ERROR, "a CROSS JOIN cannot be NATURAL.");
        }
        Scope scope = left.scope().plus(right.scope(), join.getRight());
        ExpressionBinder on = new ExpressionBinder(queries, scope, "ON");
        Expr condition = Expr.Literal.TRUE;
        SqlNode written = join.getCondition();
        if (join.isNatural() || join.getConditionType() == JoinConditionType.USING) {
            CommonColumns common = new CommonColumns(left.scope(), right.scope());
            for (SqlNode name : written == null ? common.naturalNames(join) : (SqlNodeList) written) {
                common.add((SqlIdentifier) name, type);
            }
            condition = common.condition();
            scope = new Scope(scope.tables(), List.of(common.columns()));
        } else if (written != null) {
            condition = on.filter(written);
        }
        return new Source(join(type, left.relation(), right.relation(), condition, on.attachments()), scope);
    }

    /** The attachments are those of the condition. */
    Relation join(JoinType type, Relation left, Relation right, Expr condition, Attachments subqueries) {
        Relation first = type == JoinType.RIGHT ? right : left;
        Relation second = type == JoinType.RIGHT ? left : right;
        if (type == JoinType.FULL) {
            binder.presence.optional(first, Expr.Literal.TRUE);
            binder.presence.optional(second, Expr.Literal.TRUE);
        } else if (type == JoinType.LEFT || type == JoinType.RIGHT) {
            binder.presence.optional(second, condition);
        }
        return switch (type) {
            case LEFT, RIGHT -> outerJoin(Step.Join.Kind.LEFT, first, second, condition, subqueries);
            case FULL -> outerJoin(Step.Join.Kind.FULL, first, second, condition, subqueries);
            default ->
                subqueries.isReadBy(condition)
                        ? Filters.of(Series.join(first, second, Expr.Literal.TRUE), condition, subqueries)
                        : Series.join(first, second, condition);
        };
    }

    /** A subquery of ON goes with the left side if it reads nothing else, and otherwise with the right. */
    private static Relation outerJoin(
            Step.Join.Kind kind, Relation left, Relation right, Expr condition, Attachments subqueries) {
        if (!subqueries.isReadBy(condition)) {
            return new Relation.Join(kind, left, right, condition);
        }
        BitSet rightIds = new BitSet();
        right.columns().forEach(column -> rightIds.set(column.index()));
        List<Expr> ofLeft = subqueries.readBy(condition).stream()
                .filter(column ->
                        !subqueries.reads(column, value -> value.columns().intersects(rightIds)))
                .toList();
        Relation first = subqueries.over(left, ofLeft);
        if (kind == Step.Join.Kind.FULL) {
            return new Relation.Join(kind, first, subqueries.over(right, List.of(condition)), condition);
        }
        return new Relation.Join(kind, first, Filters.of(right, condition, subqueries), Expr.Literal.TRUE);
    }
}

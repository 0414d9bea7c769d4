package dev.quern.sql;

import dev.quern.expression.Expressions;
import dev.quern.plan.Expr;
import dev.quern.plan.Step;
import dev.quern.plan.WindowFunction;
import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.jspecify.annotations.Nullable;

/** Binds UPDATE and DELETE, which do one thing to each row that their WHERE finds. */
final class UpdateBinder {
    private final QueryBinder queries;
    private final ChangeTarget target;
    private final ExpressionBinder expressions;
    private final Expr condition;
    private final Relation found;

    /** {@code from} lists the further tables of FROM or USING. */
    UpdateBinder(QueryBinder queries, ChangeTarget.Name name, @Nullable SqlNode from, @Nullable SqlNode where) {
        this.queries = queries;
        target = new ChangeTarget(queries.binder(), name);
        Source source = target.source;
        if (from != null) {
            Source others = new FromBinder(queries).list(from);
            source = new Source(
                    new Relation.Join(Step.Join.Kind.INNER, source.relation(), others.relation(), Expr.Literal.TRUE),
                    source.scope().plus(others.scope(), ((SqlNodeList) from).get(0)));
        }
        expressions = new ExpressionBinder(queries, source.scope(), "WHERE");
        condition = where == null ? Expr.Literal.TRUE : expressions.filter(where);
        found = Filters.of(source.relation(), condition, expressions.attachments());
    }

    Statement update(Assignments assignments) {
        List<Expr> row = assignments.row(queries, target, expressions.in(FunctionBinder.Clause.plain("SET")));
        Relation changes = target.changes(expressions.attachments().over(found, row), row, Expr.Literal.TRUE);
        Relation.Window copies =
                Keys.numbered(queries.binder(), changes, WindowFunction.ROW_NUMBER, changes.columns(), List.of());
        Relation distinct = queries.binder()
                .project(
                        new Relation.Filter(copies, Expressions.compare("=", copies.column(), Expressions.integer(1))),
                        List.copyOf(changes.columns()));
        // Several rows of FROM may agree on a new row. That is rare, so they are looked for only once they have shown.
        return update(changes, row, update(distinct, row, null));
    }

    private Statement.Change update(Relation changes, List<Expr> row, Statement.@Nullable Change withoutCopies) {
        return new Statement.Change(
                Statement.Operation.UPDATE,
                target.table,
                changes,
                target.keysOfUpdate(row),
                target.identifying(condition),
                withoutCopies);
    }

    Statement delete() {
        return new Statement.Change(
                Statement.Operation.DELETE,
                target.table,
                target.changes(found, List.of(), Expr.Literal.FALSE),
                Statement.NewKeys.NONE,
                List.of(),
                null);
    }
}

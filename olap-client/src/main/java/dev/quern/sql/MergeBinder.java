package dev.quern.sql;

import dev.quern.expression.Expressions;
import dev.quern.plan.Expr;
import dev.quern.sql.MergeClause.Match;
import dev.quern.sql.Statement.NewKeys;
import dev.quern.type.DataType;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlNode;

/** Binds MERGE as a join of its source and its target, which keeps only those unmatched rows that a clause acts on. */
final class MergeBinder {
    private final QueryBinder queries;
    private final ChangeTarget target;
    private final Source source;
    private final Scope both;

    /** True in each row of the source, so that an outer join shows where there is none. */
    private final Expr.Column present;

    /** The row that the last clause of each kind writes. */
    private final Map<Match, List<Expr>> written = new EnumMap<>(Match.class);

    MergeBinder(QueryBinder queries, ChangeTarget.Name name, SqlNode from) {
        this.queries = queries;
        target = new ChangeTarget(queries.binder(), name);
        source = new FromBinder(queries).item(from, Scope.EMPTY);
        both = target.source.scope().plus(source.scope(), from);
        present = queries.binder().newColumn(DataType.BOOLEAN);
    }

    Statement bind(SqlNode on, List<MergeClause> clauses) {
        ExpressionBinder expressions = new ExpressionBinder(queries, both, "ON");
        Expr condition = expressions.filter(on);
        boolean inserts = actsOn(Match.SOURCE_ONLY, clauses);
        boolean orphans = actsOn(Match.TARGET_ONLY, clauses);
        JoinType type = inserts ? (orphans ? JoinType.FULL : JoinType.LEFT) : orphans ? JoinType.RIGHT : JoinType.INNER;
        Relation marked = new Relation.Extend(source.relation(), List.of(Expr.Literal.TRUE), List.of(present));
        Branches branches = new Branches(
                queries,
                target,
                new FromBinder(queries)
                        .join(type, marked, target.source.relation(), condition, expressions.attachments()));

        Expr sourceOnly = inserts ? Expressions.isNull(target.position) : Expr.Literal.FALSE;
        Expr targetOnly = orphans ? Expressions.isNull(present) : Expr.Literal.FALSE;
        Expr matched = Expressions.and(List.of(Expressions.not(sourceOnly), Expressions.not(targetOnly)));
        NewKeys newKeys = NewKeys.NONE;
        for (MergeClause clause : clauses) {
            NewKeys ofClause = switch (clause.match()) {
                case BOTH -> add(branches, clause, matched, both, condition);
                case SOURCE_ONLY -> add(branches, clause, sourceOnly, source.scope(), condition);
                case TARGET_ONLY -> add(branches, clause, targetOnly, target.source.scope(), condition);
            };
            newKeys = newKeys.and(ofClause);
        }
        List<Expr> inserted = written.get(Match.SOURCE_ONLY);
        List<Expr> updated = written.get(Match.BOTH);
        if (inserted != null
                && updated != null
                && clauses.size() == 2
                && clauses.stream().allMatch(clause -> clause.condition() == null)
                && source.relation().columns().containsAll(inserted)
                && target.matchesByKey(inserted, condition)
                && target.isProposed(updated, inserted)) {
            // Whole rows replace those with their keys, which takes no join of anything but the keys.
            return new Statement.Upsert(
                    Statement.Operation.MERGE, target.table, queries.binder().project(source.relation(), inserted));
        }
        return new Statement.Change(
                Statement.Operation.MERGE,
                target.table,
                branches.changes(),
                newKeys,
                target.identifying(condition),
                null);
    }

    private static boolean actsOn(Match match, List<MergeClause> clauses) {
        return clauses.stream()
                .anyMatch(clause -> clause.match() == match && !(clause.action() instanceof MergeClause.Nothing));
    }

    private NewKeys add(Branches branches, MergeClause clause, Expr applies, Scope scope, Expr on) {
        ExpressionBinder expressions = new ExpressionBinder(queries, scope, "a WHEN of MERGE");
        Branches.Condition condition = Branches.Condition.of(applies, clause.condition(), "WHEN");
        if (clause.action() instanceof MergeClause.Update update) {
            List<Expr> row = branches.write(
                    expressions, condition, () -> update.assignments().row(queries, target, expressions));
            written.put(clause.match(), row);
            return target.keysOfUpdate(row);
        } else if (clause.action() instanceof MergeClause.Insert insert) {
            ColumnList columns = new ColumnList(queries.binder(), target.table, insert.columns());
            List<Expr> row = branches.write(
                    expressions,
                    condition,
                    () -> columns.newRow(ColumnList.values(insert.values(), expressions::bind), insert.values()));
            written.put(clause.match(), row);
            return target.keysOfInsert(row, on);
        } else if (clause.action() instanceof MergeClause.Delete) {
            branches.delete(expressions, condition);
        } else {
            branches.skip(expressions, condition);
        }
        return NewKeys.NONE;
    }
}

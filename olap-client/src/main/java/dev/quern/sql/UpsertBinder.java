package dev.quern.sql;

import dev.quern.expression.Expressions;
import dev.quern.plan.AggregateFunction;
import dev.quern.plan.Expr;
import dev.quern.plan.Step;
import dev.quern.plan.WindowFrame;
import dev.quern.plan.WindowFunction;
import dev.quern.table.PrimaryKey;
import dev.quern.type.ErrorCode;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;

/** Binds an INSERT that has an ON CONFLICT. The one conflict that a table can have is that of its primary key. */
final class UpsertBinder {
    private final QueryBinder queries;
    private final Binder binder;
    private final ChangeTarget target;
    private final Relation proposed;
    private final List<Expr.Column> newRow;
    private final List<Integer> key;

    /** The proposed rows have exactly the table's columns. */
    UpsertBinder(QueryBinder queries, ChangeTarget.Name name, Relation proposed) {
        this.queries = queries;
        this.binder = queries.binder();
        this.proposed = proposed;
        target = new ChangeTarget(binder, name);
        newRow = proposed.columns();
        key = target.key();
    }

    Statement bind(OnConflict clause) {
        Assignments update = clause.update();
        if (key.isEmpty() && update == null && clause.columns().isEmpty() && clause.constraint() == null) {
            return new Statement.Insert(target.table, proposed);
        }
        checkKey(clause);
        return update == null ? new Statement.Insert(target.table, withNewKeys(), proposed) : upsert(clause, update);
    }

    private void checkKey(OnConflict clause) {
        SqlIdentifier constraint = clause.constraint();
        PrimaryKey primaryKey = PrimaryKey.of(target.table);
        if (constraint != null && !primaryKey.isCalled(constraint.getSimple(), target.table.name())) {
            throw KeyParser.unknownConstraint(constraint, primaryKey, target.table.name());
        } else if (key.isEmpty()) {
            throw Errors.at(
                    clause.place(),
                    ErrorCode.INVALID_DEFINITION,
                    "ON CONFLICT needs a primary key, and table \"%s\" has none. Add one, or use MERGE."
                            .formatted(target.table.name()));
        } else if (!clause.columns().isEmpty()
                && !Set.copyOf(new ColumnList(binder, target.table, clause.columns()).positions())
                        .equals(Set.copyOf(key))) {
            throw Errors.at(
                    clause.columns().get(0),
                    ErrorCode.INVALID_DEFINITION,
                    "ON CONFLICT must list the primary key of table \"%s\", which is %s."
                            .formatted(target.table.name(), primaryKey));
        }
    }

    private List<Expr> newKey() {
        return key.stream().<Expr>map(newRow::get).toList();
    }

    private Relation withOldRows(Relation rows) {
        List<Expr> oldKey = key.stream().<Expr>map(target.oldRow::get).toList();
        return new Relation.Join(
                Step.Join.Kind.LEFT, rows, target.source.relation(), RowComparisons.compare("=", newKey(), oldKey));
    }

    /** The first proposed row of each key that the table lacks, in their order. */
    private Relation withNewKeys() {
        Relation.Window numbered = Keys.numbered(binder, proposed, WindowFunction.ROW_NUMBER, List.of(), List.of());
        List<Relation.Ordering> order = List.of(new Relation.Ordering(numbered.column(), false, false));
        Relation fresh = new Relation.Filter(withOldRows(numbered), Expressions.isNull(target.position));
        Relation.Window copies = Keys.numbered(binder, fresh, WindowFunction.ROW_NUMBER, newKey(), order);
        Relation firsts =
                new Relation.Filter(copies, Expressions.compare("=", copies.column(), Expressions.integer(1)));
        return binder.project(new Relation.Sort(firsts, order), List.copyOf(newRow));
    }

    private Statement upsert(OnConflict clause, Assignments update) {
        Scope old = target.source.scope();
        Scope withExcluded = old.plus(Scope.of(target.range(null, "excluded", newRow)), clause.place());
        ExpressionBinder expressions =
                new ExpressionBinder(queries, new Scope(withExcluded.tables(), old.visible()), "ON CONFLICT");
        Expr absent = Expressions.isNull(target.position);
        Expr conflicts = Expressions.not(absent);
        Relation rows = proposed;
        Branches.Condition condition = Branches.Condition.of(conflicts, null, "WHERE");
        SqlNode where = clause.where();
        if (where != null) {
            // A key that comes twice is an error whatever WHERE says, so both rows go on to meet in the write.
            WindowFunction count = new WindowFunction.Aggregate(AggregateFunction.COUNT, List.of(), WindowFrame.WHOLE);
            Relation.Window counted = Keys.numbered(binder, proposed, count, newKey(), List.of());
            Expr repeated = Expressions.compare(">", counted.column(), Expressions.integer(1));
            rows = counted;
            condition = new Branches.Condition(
                    conflicts, inner -> Expressions.or(List.of(repeated, inner.condition(where, "WHERE"))));
        }
        Branches branches = new Branches(queries, target, withOldRows(rows));
        List<Expr> updated = branches.write(expressions, condition, () -> update.row(queries, target, expressions));
        if (where == null && target.isProposed(updated, newRow)) {
            return new Statement.Upsert(Statement.Operation.UPSERT, target.table, proposed);
        }
        branches.write(
                new ExpressionBinder(queries, Scope.EMPTY, "VALUES"),
                Branches.Condition.of(absent, null, "WHERE"),
                () -> List.copyOf(newRow));
        return new Statement.Change(
                Statement.Operation.UPSERT,
                target.table,
                branches.changes(),
                target.keysOfUpdate(updated).and(Statement.NewKeys.ABSENT),
                target.identifying(Expr.Literal.TRUE),
                null,
                proposed);
    }
}

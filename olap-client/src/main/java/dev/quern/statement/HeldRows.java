package dev.quern.statement;

import dev.quern.expression.Simplifier;
import dev.quern.plan.Expr;
import dev.quern.plan.QueryContext;
import dev.quern.sql.Relation;
import dev.quern.sql.Statement;
import dev.quern.table.PrimaryKey;
import dev.quern.table.TableName;
import dev.quern.type.Field;
import dev.quern.type.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The constant rows of a transaction's latest inserts into one table, which are kept in memory so that they share a
 * chunk. It takes only rows that it knows to be sound. The others go the ordinary way, which words their errors.
 */
final class HeldRows {
    private static final long MAX_BYTES = 4 << 20;

    /** A literal, its value and their place in a list. */
    private static final int CELL_BYTES = 56;

    private final TableName table;
    private final List<Expr.Column> columns;
    private final List<Integer> key;
    private final List<List<Expr>> rows = new ArrayList<>();
    private final Set<List<Value>> keys = new HashSet<>();
    private final StoredKeys stored;
    private long bytes;

    /** For rows like those of this statement, for as long as nothing else changes its table. */
    HeldRows(Statement.Write first) {
        List<Field> fields = first.table().snapshot().fields();
        List<Field> keyFields = PrimaryKey.of(first.table()).fieldsIn(fields);
        this.table = first.table().name();
        this.columns = first.rows().columns();
        this.key = keyFields.stream().map(fields::indexOf).toList();
        this.stored = new StoredKeys(first.table().snapshot(), keyFields);
    }

    /** Whether the statement adds rows of VALUES, and would change no others if their keys are new. */
    static boolean suits(Statement statement) {
        return (statement instanceof Statement.Insert || statement instanceof Statement.Upsert)
                && ((Statement.Write) statement).rows() instanceof Relation.Rows
                && ((Statement.Write) statement).table().isInTransaction();
    }

    TableName table() {
        return table;
    }

    int size() {
        return rows.size();
    }

    /** Takes all the rows of a statement that {@link #suits}, or returns false and takes none. */
    boolean add(Statement.Write statement, Execution execution) {
        if (!statement.table().name().equals(table)) {
            return false;
        }
        List<Field> fields = statement.table().snapshot().fields();
        List<List<Expr>> added = new ArrayList<>();
        Set<List<Value>> addedKeys = new HashSet<>();
        long total = bytes;
        for (List<Expr> written : ((Relation.Rows) statement.rows()).rows()) {
            List<Expr> row = constants(written, fields, execution.options().context());
            if (row == null || (!key.isEmpty() && (keys.contains(keyOf(row)) || !addedKeys.add(keyOf(row))))) {
                return false;
            }
            total += bytes(row);
            if (total > MAX_BYTES) {
                return false;
            }
            added.add(row);
        }
        if (stored.holdsAny(addedKeys, execution)) {
            return false;
        }
        rows.addAll(added);
        keys.addAll(addedKeys);
        bytes = total;
        return true;
    }

    /** Null unless every value is a constant that its column takes. */
    private static @Nullable List<Expr> constants(List<Expr> written, List<Field> fields, QueryContext context) {
        List<Expr> row = new ArrayList<>(written.size());
        for (Expr value : written) {
            if (!(Simplifier.simplify(value, context) instanceof Expr.Literal literal)
                    || (literal.value().isNull() && !fields.get(row.size()).nullable())) {
                return null;
            }
            row.add(literal);
        }
        return row;
    }

    private List<Value> keyOf(List<Expr> row) {
        return key.stream()
                .map(column -> ((Expr.Literal) row.get(column)).value())
                .toList();
    }

    private static long bytes(List<Expr> row) {
        long total = (long) CELL_BYTES * (row.size() + 1);
        for (Expr cell : row) {
            total += ((Expr.Literal) cell).value() instanceof Value.OfBytes text ? text.value().length : 0;
        }
        return total;
    }

    /** Goes back to when it had so many rows. */
    void truncate(int size) {
        while (rows.size() > size) {
            List<Expr> row = rows.remove(rows.size() - 1);
            keys.remove(keyOf(row));
            bytes -= bytes(row);
        }
    }

    Relation relation() {
        return new Relation.Rows(List.copyOf(rows), columns);
    }
}

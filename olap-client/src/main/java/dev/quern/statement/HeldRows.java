package dev.quern.statement;

import static java.util.Objects.requireNonNull;

import dev.quern.expression.Simplifier;
import dev.quern.plan.Expr;
import dev.quern.plan.QueryContext;
import dev.quern.sql.Relation;
import dev.quern.sql.Statement;
import dev.quern.table.PrimaryKey;
import dev.quern.table.StagedWrite;
import dev.quern.table.Table;
import dev.quern.table.TableName;
import dev.quern.table.Warehouse;
import dev.quern.type.Field;
import dev.quern.type.Names;
import dev.quern.type.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The constant rows of a transaction's latest inserts and upserts into one table, which are kept in memory so that they share a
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
    private final String operation;
    private long bytes;

    /** Whether some are to take the place of stored rows. */
    private boolean replaces;

    /** For rows like those of this statement, for as long as nothing else changes its table. */
    HeldRows(Statement.Write first) {
        List<Field> fields = first.table().snapshot().fields();
        List<Field> keyFields = PrimaryKey.of(first.table()).fieldsIn(fields);
        this.table = first.table().name();
        this.operation = Names.fold(first.operation().name());
        this.columns = proposed(first).columns();
        this.key = keyFields.stream().map(fields::indexOf).toList();
        this.stored = new StoredKeys(first.table().snapshot(), keyFields);
    }

    /** Whether the statement adds rows of VALUES, and would change no others if their keys are new. */
    static boolean suits(Statement statement) {
        return statement instanceof Statement.Write write
                && write.proposed() instanceof Relation.Rows
                && write.table().isInTransaction();
    }

    private static Relation.Rows proposed(Statement.Write statement) {
        return (Relation.Rows) requireNonNull(statement.proposed());
    }

    int size() {
        return rows.size();
    }

    /** Takes all the rows of a statement that {@link #suits}, or returns null and takes none. */
    @Nullable
    Outcome add(Statement.Write statement, Execution execution) {
        if (!statement.table().name().equals(table)) {
            return null;
        }
        List<Field> fields = statement.table().snapshot().fields();
        List<List<Expr>> added = new ArrayList<>();
        Set<List<Value>> addedKeys = new HashSet<>();
        long total = bytes;
        for (List<Expr> written : proposed(statement).rows()) {
            List<Expr> row = constants(written, fields, execution.options().context());
            if (row == null || (!key.isEmpty() && (keys.contains(keyOf(row)) || !addedKeys.add(keyOf(row))))) {
                return null;
            }
            total += bytes(row);
            if (total > MAX_BYTES) {
                return null;
            }
            added.add(row);
        }
        long replaced = stored.count(addedKeys, execution);
        if (replaced > 0 && !(statement instanceof Statement.Upsert)) {
            return null;
        }
        rows.addAll(added);
        keys.addAll(addedKeys);
        bytes = total;
        if (replaced > 0) {
            replaces = true;
            execution.dispatcher().compactor().leaveAlone(table);
        }
        return Changes.outcome(statement, added.size() - replaced, replaced, 0, execution.metrics());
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

    /** An empty write makes the table the transaction's own, or is refused. */
    void claim(Table target) {
        try (StagedWrite write = target.append()) {
            write.operation(operation);
            write.commit(List.of());
        }
    }

    void write(Warehouse warehouse, Execution execution) {
        Table target = warehouse.table(table);
        try (StagedWrite write = replaces ? target.change() : target.append()) {
            write.operation(operation);
            OnDuplicate onDuplicate = replaces ? OnDuplicate.REPLACE : OnDuplicate.FAIL;
            execution.write(new Relation.Rows(List.copyOf(rows), columns), write, onDuplicate, unused -> {});
        }
    }
}

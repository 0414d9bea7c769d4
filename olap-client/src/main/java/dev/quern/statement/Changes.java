package dev.quern.statement;

import dev.quern.expression.Expressions;
import dev.quern.operator.JobMetrics;
import dev.quern.plan.Expr;
import dev.quern.plan.Input;
import dev.quern.planner.PlannedJob;
import dev.quern.sql.Relation;
import dev.quern.sql.Statement;
import dev.quern.sql.Statement.Change;
import dev.quern.table.DeletedRows;
import dev.quern.table.StagedWrite;
import dev.quern.table.Table;
import dev.quern.table.TableName;
import dev.quern.table.TableSnapshot;
import dev.quern.table.Warehouse;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.Names;
import dev.quern.type.Plural;
import dev.quern.type.QuernException;
import dev.quern.write.Written;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Runs the statements that add, change and remove a table's rows.  Each makes one commit to its table. */
final class Changes {
    private final Execution execution;
    private final Warehouse warehouse;
    private final Upkeep upkeep;

    /** The plan that ran, and what its commit did. An updated row is not among the others. */
    private record Done(PlannedJob planned, JobMetrics metrics, long inserted, long updated, long deleted) {
        long rows() {
            return inserted + updated + deleted;
        }
    }

    Changes(Warehouse warehouse, Execution execution, ResultSink sink) {
        this.warehouse = warehouse;
        this.execution = execution;
        this.upkeep = new Upkeep(warehouse, execution, sink::notice);
    }

    Outcome run(Statement.Write statement) {
        Done done = carryOut(statement);
        return outcome(statement, done.inserted(), done.updated(), done.deleted(), done.metrics());
    }

    static Outcome outcome(Statement.Write statement, long inserted, long updated, long deleted, JobMetrics metrics) {
        long count = inserted + updated + deleted;
        String rows = Plural.count(count, "row");
        String message = switch (statement.operation()) {
            case INSERT -> rows + " inserted";
            case UPDATE -> rows + " updated";
            case DELETE -> rows + " deleted";
            case UPSERT ->
                String.format(Locale.ROOT, "%s upserted (%,d inserted, %,d updated)", rows, inserted, updated);
            case MERGE ->
                String.format(
                        Locale.ROOT,
                        "%s merged (%,d inserted, %,d updated, %,d deleted)",
                        rows,
                        inserted,
                        updated,
                        deleted);
        };
        return new Outcome(count, message, metrics);
    }

    Explanations.Subject explain(Statement.Write statement, boolean analyze) {
        if (analyze) {
            Done done = carryOut(statement);
            return new Explanations.Subject(done.planned(), done.metrics());
        }
        try (StagedWrite write = stage(statement)) {
            return new Explanations.Subject(plan(statement, write), execution.metrics());
        }
    }

    /** All the writes are staged first, so that a table which cannot be written leaves the others as they are. */
    Outcome truncate(List<Table> tables) {
        List<StagedWrite> writes = new ArrayList<>();
        try {
            tables.forEach(table -> writes.add(table.overwrite()));
            for (int i = 0; i < writes.size(); i++) {
                empty(tables.get(i).name(), writes.get(i), new Reruns());
            }
        } finally {
            writes.forEach(StagedWrite::close);
        }
        tables.forEach(table -> upkeep.after(table.name()));
        String names = tables.stream().map(table -> "\"" + table.name() + "\"").collect(Collectors.joining(", "));
        return new Outcome(0, (tables.size() == 1 ? "table " : "tables ") + names + " truncated", execution.metrics());
    }

    /** Tries again by itself, since to run the whole statement again would empty the tables before this one twice. */
    private void empty(TableName table, StagedWrite write, Reruns reruns) {
        try {
            write.operation("truncate");
            execution.commit(List.of(), write, OnDuplicate.IMPOSSIBLE, unused -> {});
        } catch (QuernException failure) {
            reruns.await(failure);
            try (StagedWrite again = warehouse.table(table).overwrite()) {
                empty(table, again, reruns);
            }
        }
    }

    private Done carryOut(Statement.Write statement) {
        if (statement.table().isInTransaction() && statement.operation() != Statement.Operation.INSERT) {
            execution.dispatcher().compactor().leaveAlone(statement.table().name());
        }
        Done done = commit(statement, execution);
        if (done.rows() > 0) {
            upkeep.after(statement.table().name());
        }
        return done;
    }

    private Done commit(Statement.Write statement, Execution running) {
        Written.Row repeated;
        try (StagedWrite write = stage(statement)) {
            PlannedJob planned = plan(statement, write);
            Written written = running.write(planned);
            repeated = written.repeated();
            if (repeated == null || statement.operation() == Statement.Operation.DELETE) {
                DeletedRows deleted = DeletedRows.of(written.deleted());
                long removed = deleted.count();
                write.delete(deleted);
                long replaced = running.commit(written.chunks(), write, onDuplicate(statement), unused -> {});
                long updated = written.updated() + replaced;
                return new Done(
                        planned, running.metrics(), written.rowCount() - updated, updated, removed - written.updated());
            }
        }
        Change change = (Change) statement;
        Change distinct = change.withoutCopies();
        if (distinct == null) {
            throw changedTwice(change, repeated);
        }
        Execution again = running.aside();
        if (running.metrics().measuresSteps()) {
            again.metrics().measureSteps();
        }
        return commit(distinct, again);
    }

    private static StagedWrite stage(Statement.Write statement) {
        Table table = statement.table();
        StagedWrite write = statement instanceof Statement.Insert ? table.append() : table.change();
        write.operation(Names.fold(statement.operation().name()));
        return write;
    }

    private PlannedJob plan(Statement.Write statement, StagedWrite write) {
        return statement instanceof Change
                ? execution.planChange(
                        statement.rows(), write, statement.table().snapshot())
                : execution.planWrite(statement.rows(), write);
    }

    private static OnDuplicate onDuplicate(Statement.Write statement) {
        if (statement instanceof Statement.Upsert) {
            return OnDuplicate.REPLACE;
        }
        return switch (statement instanceof Change change ? change.newKeys() : Statement.NewKeys.ANY) {
            case NONE -> OnDuplicate.IMPOSSIBLE;
            case ABSENT -> OnDuplicate.ONLY_AMONG_NEW;
            case ANY -> OnDuplicate.FAIL;
        };
    }

    private QuernException changedTwice(Change change, Written.Row row) {
        String message = switch (change.operation()) {
            case UPDATE -> "the rows of FROM give the row %s more than one new value; join each row with only one";
            case UPSERT -> Keys.WRITTEN_TWICE;
            default -> "more than one row of the source would change the row %s; keep one of them";
        };
        String name = new Keys(execution)
                .first(valuesOf(row, change.identifying(), change.table()), change.identifying())
                .orElseThrow();
        return new QuernException(
                change.operation() == Statement.Operation.UPSERT ? ErrorCode.UNIQUE_VIOLATION : ErrorCode.TOO_MANY_ROWS,
                message.formatted(name));
    }

    private static Relation valuesOf(Written.Row row, List<Field> fields, Table table) {
        List<Field> read = new ArrayList<>(fields);
        read.add(Input.Scan.POSITION);
        List<Expr.Column> columns = IntStream.range(0, read.size())
                .mapToObj(i -> new Expr.Column(i, read.get(i).type()))
                .toList();
        TableSnapshot chunk = table.snapshot()
                .only(table.snapshot().splits().stream()
                        .filter(split -> split.location().equals(Optional.of(row.chunk())))
                        .toList());
        return new Relation.Filter(
                new Relation.Scan(table.name().toString(), chunk.snapshotId(), chunk, read, columns),
                Expressions.compare("=", columns.get(fields.size()), Expressions.integer(row.position())));
    }
}

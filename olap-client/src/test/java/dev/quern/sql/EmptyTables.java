package dev.quern.sql;

import dev.quern.access.User;
import dev.quern.account.LogView;
import dev.quern.catalog.Catalog;
import dev.quern.plan.QueryContext;
import dev.quern.table.Attachment;
import dev.quern.table.ChunkSplit;
import dev.quern.table.HeldWarehouse;
import dev.quern.table.Reclaimed;
import dev.quern.table.StagedWrite;
import dev.quern.table.Table;
import dev.quern.table.TableHistory;
import dev.quern.table.TableLayout;
import dev.quern.table.TableModel;
import dev.quern.table.TableName;
import dev.quern.table.TableSnapshot;
import dev.quern.table.View;
import dev.quern.table.Warehouse;
import dev.quern.type.Field;
import dev.quern.type.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A warehouse of fixed tables that have columns and no rows. */
final class EmptyTables implements Warehouse {
    private final List<Table> tables = new ArrayList<>();
    private int lookups;

    private record Snapshot(List<Field> fields, long snapshotId) implements TableSnapshot {
        @Override
        public long storedBytes() {
            return 0;
        }

        @Override
        public long rowCount() {
            return 0;
        }

        @Override
        public List<ChunkSplit> splits() {
            return List.of();
        }
    }

    private record Empty(TableName name, TableSnapshot snapshot) implements Table {
        @Override
        public StagedWrite append() {
            throw new UnsupportedOperationException();
        }

        @Override
        public StagedWrite widen(List<Field> wider) {
            throw new UnsupportedOperationException();
        }

        @Override
        public StagedWrite replacePartitions(List<Field> wider) {
            throw new UnsupportedOperationException();
        }

        @Override
        public StagedWrite alter(List<Field> columns, TableLayout layout) {
            throw new UnsupportedOperationException();
        }

        @Override
        public StagedWrite change() {
            throw new UnsupportedOperationException();
        }

        @Override
        public StagedWrite compaction(List<ChunkSplit> chunks) {
            throw new UnsupportedOperationException();
        }

        @Override
        public StagedWrite overwrite() {
            throw new UnsupportedOperationException();
        }

        @Override
        public boolean replicate(int replicas, Runnable checkpoint) {
            throw new UnsupportedOperationException();
        }
    }

    /** Adds the table of a CREATE TABLE statement. */
    EmptyTables with(String definition) {
        Statement.CreateTable create = (Statement.CreateTable) bind(definition);
        tables.add(new Empty(create.table().name(), new Snapshot(create.fields(), 0)));
        return this;
    }

    Statement bind(String sql) {
        return bind(SqlText.of(sql));
    }

    Statement bind(SqlText text) {
        return Sql.bind(
                text,
                new Catalog(
                        this,
                        FunctionList::all,
                        path -> new Snapshot(List.of(), 0),
                        () -> LogView.EMPTY,
                        User.OWNER,
                        List::of),
                new QueryContext("UTC", 0, 0),
                name -> {
                    throw Errors.unsupported("EXECUTE outside a connection");
                });
    }

    /** How often it has been asked for a table. */
    int lookups() {
        return lookups;
    }

    @Override
    public String location() {
        return "/";
    }

    @Override
    public Map<String, String> settings() {
        return Map.of();
    }

    @Override
    public void storeSetting(String name, @Nullable String value) {
        throw new UnsupportedOperationException();
    }

    @Override
    public HeldWarehouse hold() {
        throw new UnsupportedOperationException();
    }

    @Override
    public TableHistory history(Table table) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Reclaimed reclaimLeftovers(Runnable checkpoint) {
        throw new UnsupportedOperationException();
    }

    @Override
    public List<String> schemas() {
        return tables.stream().map(table -> table.name().schema()).distinct().toList();
    }

    @Override
    public Optional<String> findSchema(String name) {
        return schemas().stream().filter(name::equalsIgnoreCase).findFirst();
    }

    @Override
    public List<TableName> tables(String schema) {
        String spelled = schema(schema);
        return tables.stream()
                .map(Table::name)
                .filter(name -> name.schema().equals(spelled))
                .toList();
    }

    @Override
    public Optional<Table> findTable(TableName name) {
        lookups++;
        return tables.stream()
                .filter(table -> Names.same(table.name().toString(), name.toString()))
                .findFirst();
    }

    @Override
    public void createSchema(String name) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void dropSchema(String name) {
        throw new UnsupportedOperationException();
    }

    @Override
    public StagedWrite create(TableName name, List<Field> fields) {
        throw new UnsupportedOperationException();
    }

    @Override
    public StagedWrite createOrReplace(TableName name, List<Field> fields) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void attach(Attachment attachment) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void remodel(Table table, TableModel model) {
        throw new UnsupportedOperationException();
    }

    @Override
    public boolean isAttached(TableName name) {
        return false;
    }

    @Override
    public void dropTable(TableName name) {
        throw new UnsupportedOperationException();
    }

    @Override
    public List<TableName> views(String schema) {
        return List.of();
    }

    @Override
    public Optional<View> findView(TableName name) {
        return Optional.empty();
    }

    @Override
    public void createView(View view) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void createOrReplaceView(View view) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void dropView(TableName name) {
        throw new UnsupportedOperationException();
    }

    static EmptyTables shop() {
        return new EmptyTables()
                .with("CREATE TABLE t (a INT, b INT, c INT, s TEXT, p BOOL, q BOOL, r BOOL, d DATE)")
                .with("CREATE TABLE u (a INT, x INT)")
                .with("CREATE TABLE v (a BIGINT, y INT)")
                .with("CREATE TABLE sales (Revenue DECIMAL(12,2), region TEXT)")
                .with("CREATE TABLE demo.u (z INT)")
                .with("CREATE TABLE demo.part (k INT)");
    }
}

package dev.quern.catalog;

import dev.quern.attach.AttachedTable;
import dev.quern.file.Replicas;
import dev.quern.table.ChunkSplit;
import dev.quern.table.Table;
import dev.quern.table.TableSnapshot;
import dev.quern.type.DataType;
import dev.quern.type.Value;
import java.util.List;
import java.util.function.Consumer;

/** The system tables that say how tables are stored. */
final class TableStorage {
    static final SystemTable TABLES = new SystemTable(
            "tables",
            List.of(
                    new SystemTable.Column("table_name", DataType.VARCHAR),
                    new SystemTable.Column("live_rows", DataType.BIGINT),
                    new SystemTable.Column("ghost_rows", DataType.BIGINT),
                    new SystemTable.Column("delta_chunks", DataType.BIGINT),
                    new SystemTable.Column("stable_chunks", DataType.BIGINT),
                    new SystemTable.Column("bytes", DataType.BIGINT)),
            TableStorage::tables);

    static final SystemTable CHUNKS = new SystemTable(
            "chunks",
            List.of(
                    new SystemTable.Column("table_name", DataType.VARCHAR),
                    new SystemTable.Column("chunk", DataType.VARCHAR),
                    new SystemTable.Column("rows", DataType.BIGINT),
                    new SystemTable.Column("bytes", DataType.BIGINT),
                    new SystemTable.Column("replicas", DataType.INTEGER),
                    new SystemTable.Column("hosts", DataType.VARCHAR),
                    new SystemTable.Column("layer", DataType.VARCHAR),
                    new SystemTable.Column("ghost_rows", DataType.BIGINT)),
            TableStorage::chunks);

    private TableStorage() {}

    private static void tables(Catalog catalog, Consumer<List<Value>> rows) {
        for (Table table : readable(catalog)) {
            TableSnapshot snapshot = table.snapshot();
            long deltas = snapshot.splits().stream().filter(ChunkSplit::isDelta).count();
            rows.accept(List.of(
                    Value.of(table.name().toString()),
                    Value.of(snapshot.liveRows()),
                    Value.of(snapshot.rowCount() - snapshot.liveRows()),
                    Value.of(deltas),
                    Value.of(snapshot.splits().size() - deltas),
                    Value.of(snapshot.storedBytes())));
        }
    }

    private static void chunks(Catalog catalog, Consumer<List<Value>> rows) {
        for (Table table : readable(catalog)) {
            Value name = Value.of(table.name().toString());
            table.snapshot().locate();
            for (ChunkSplit chunk : table.snapshot().splits()) {
                Replicas replicas = chunk.replicas();
                rows.accept(List.of(
                        name,
                        Value.of(chunk.handle().location()),
                        Value.of(chunk.rowCount()),
                        Value.of(chunk.storedBytes()),
                        Value.of(replicas.count()),
                        replicas.hosts().isEmpty() ? Value.NULL : Value.of(String.join(",", replicas.hosts())),
                        Value.of(chunk.isDelta() ? "delta" : "stable"),
                        Value.of(chunk.ghostRows())));
            }
        }
    }

    private static List<Table> readable(Catalog catalog) {
        return catalog.tables().stream()
                .filter(table -> !(table instanceof AttachedTable attached
                        && attached.problem().isPresent()))
                .toList();
    }
}

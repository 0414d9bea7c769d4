package dev.quern.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.file.Replicas;
import dev.quern.memory.MemoryAccount;
import dev.quern.memory.MemoryBudget;
import dev.quern.type.DataType;
import dev.quern.type.Field;
import dev.quern.type.Value;
import dev.quern.vector.Batch;
import dev.quern.vector.Selection;
import dev.quern.vector.Vector;
import dev.quern.vector.VectorBuilder;
import dev.quern.vector.VectorScratch;
import java.math.BigInteger;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes, reads and queries chunks for tests. Columns are lists of values. */
public final class Chunks {
    private Chunks() {}

    public static ChunkStore store(long budget) {
        return new ChunkStore(new MemoryBudget(budget), () -> {
            throw new AssertionError("local files must not need Hadoop");
        });
    }

    public static List<Value> column(int rows, IntFunction<Value> value) {
        return IntStream.range(0, rows).mapToObj(value).toList();
    }

    public static Batch batch(List<Field> fields, List<List<Value>> columns) {
        List<Vector> vectors = new ArrayList<>();
        for (int i = 0; i < fields.size(); i++) {
            vectors.add(VectorBuilder.vectorOf(fields.get(i).type().physical(), columns.get(i)));
        }
        return new Batch(vectors, columns.get(0).size());
    }

    public static WriteTarget target(Path folder, List<Field> fields, int zoneRows) {
        return target(folder, fields, WriteTarget.MAX_CHUNK_BYTES, zoneRows);
    }

    static WriteTarget target(Path folder, List<Field> fields, long maxChunkBytes, int zoneRows) {
        return new WriteTarget(
                folder.toString(),
                "test",
                fields,
                maxChunkBytes,
                zoneRows,
                Replicas.DEFAULT_COUNT,
                List.of(),
                WriteTarget.MAX_PARTITIONS,
                List.of(),
                "");
    }

    public static List<WrittenChunk> write(WriteTarget target, Batch batch) {
        try (TableWriter writer = new TableWriter(store(0), target, MemoryAccount.UNTRACKED, 2)) {
            writer.append(batch);
            return writer.finish();
        }
    }

    /** Writes one column as one chunk. */
    public static WrittenChunk write(Path folder, Field field, int zoneRows, List<Value> values) {
        return write(target(folder, List.of(field), zoneRows), batch(List.of(field), List.of(values)))
                .get(0);
    }

    public static Split split(ChunkStore store, WrittenChunk chunk) {
        return store.split(new ChunkHandle(chunk.location(), chunk.bytes(), chunk.rowCount(), null, null));
    }

    public static ReadContext context(ChunkStore store, ReadContext.CacheUse use) {
        return new ReadContext(store, MemoryAccount.UNTRACKED, use);
    }

    public static List<Zone> zones(Split split, Field field, ReadContext context) {
        List<Zone> zones = new ArrayList<>();
        try (ZoneStream stream = split.open(List.of(field), context)) {
            for (Zone zone = stream.next(context); zone != null; zone = stream.next(context)) {
                zones.add(zone);
            }
        }
        return zones;
    }

    public static List<Value> read(Zone zone, Field field, Selection rows, ReadContext context) {
        Vector taken = zone.column(field, rows, context).take(rows, new VectorScratch());
        assertThat(taken.physical()).isEqualTo(field.type().physical());
        return column(rows.count(), taken::value);
    }

    public static List<Value> read(List<? extends Split> splits, Field field, ReadContext context) {
        List<Value> values = new ArrayList<>();
        for (Split split : splits) {
            for (Zone zone : zones(split, field, context)) {
                values.addAll(read(zone, field, Selection.all(zone.rowCount()), context));
            }
        }
        return values;
    }

    /** Reads without the cache, and through a new store. */
    public static List<Value> read(List<WrittenChunk> chunks, Field field) {
        ChunkStore store = store(1 << 24);
        try (ReadContext context = context(store, ReadContext.CacheUse.OFF)) {
            return read(chunks.stream().map(chunk -> split(store, chunk)).toList(), field, context);
        }
    }

    public static void duckdb(String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** What DuckDB finds in the columns of a FROM clause, in Quern's physical forms. */
    public static List<List<Value>> duckdb(String from, List<Field> fields) throws SQLException {
        String select = fields.stream().map(Chunks::physicalForm).collect(Collectors.joining(", "));
        List<List<Value>> columns = new ArrayList<>();
        fields.forEach(field -> columns.add(new ArrayList<>()));
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("SELECT " + select + " FROM " + from)) {
            while (rows.next()) {
                for (int i = 0; i < fields.size(); i++) {
                    columns.get(i).add(valueOf(rows, i + 1, fields.get(i).type()));
                }
            }
        }
        return columns;
    }

    private static String physicalForm(Field field) {
        String name = '"' + field.name() + '"';
        return switch (field.type().kind()) {
            case BOOLEAN -> name + "::INTEGER";
            case REAL -> name + "::DOUBLE";
            case DECIMAL -> "replace(" + name + "::VARCHAR, '.', '')";
            case VARCHAR -> name + "::VARCHAR";
            case DATE -> name + " - DATE '1970-01-01'";
            case TIME, TIMESTAMP, TIMESTAMPTZ -> "epoch_us(" + name + ")";
            default -> name;
        };
    }

    private static Value valueOf(ResultSet rows, int column, DataType type) throws SQLException {
        if (rows.getObject(column) == null) {
            return Value.NULL;
        }
        return switch (type.physical()) {
            case LONG -> Value.of(Long.parseLong(rows.getString(column)));
            case DOUBLE -> Value.of(rows.getDouble(column));
            case INT128 -> Value.OfInt128.of(new BigInteger(rows.getString(column)));
            case BYTES ->
                type.equals(DataType.BYTEA)
                        ? new Value.OfBytes(rows.getBytes(column))
                        : Value.of(rows.getString(column));
        };
    }
}

package dev.quern.bench.cluster;

import dev.quern.demo.Scale;
import dev.quern.demo.SsbTable;
import dev.quern.file.Replicas;
import dev.quern.index.ChunkEntry;
import dev.quern.index.ChunkLocations;
import dev.quern.index.MasterIndex;
import dev.quern.index.PackedBounds;
import dev.quern.memory.MemoryBudget;
import dev.quern.table.ChunkSplit;
import dev.quern.table.ChunkStore;
import dev.quern.table.TableSource;
import dev.quern.table.WriteTarget;
import dev.quern.type.ColumnBounds;
import dev.quern.type.DataType;
import dev.quern.type.Field;
import dev.quern.type.Value;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;

/** The master index of a fact table that does not exist: full chunks in date order, each on three of 1,000 hosts. */
final class SimulatedTable implements TableSource {
    static final int FIRST_YEAR = 1992;
    static final int YEARS = 5;

    private static final int HOSTS = 1_000;
    private static final int CHUNKS_PER_MANIFEST = 1_000;
    private static final int CHUNK_ROWS = 3_000_000;
    private static final String FOLDER = "hdfs://namenode.example.com:8020/user/quern/warehouse/public/lineorder/data/";

    private final List<Field> fields =
            SsbTable.LINEORDER.generate(new Scale(0.001)).fields();
    private final SplittableRandom random = new SplittableRandom(1);
    private final int chunks;
    private final MasterIndex index;
    private final List<ChunkSplit> splits;

    /** Each year has the same share of the chunks. */
    SimulatedTable(int chunks) throws IOException {
        this.chunks = chunks;
        List<String> manifests = IntStream.iterate(0, first -> first < chunks, first -> first + CHUNKS_PER_MANIFEST)
                .mapToObj(Integer::toString)
                .toList();
        index = MasterIndex.EMPTY.update(fields, manifests, name -> manifest(Integer.parseInt(name)));
        ChunkStore store = new ChunkStore(new MemoryBudget(1 << 20), Configuration::new);
        ChunkLocations locations = new ChunkLocations(index.chunks(), this::list);
        locations.refresh();
        splits = ChunkSplit.of(index, locations, Map.of(), store);
    }

    @Override
    public List<Field> fields() {
        return fields;
    }

    @Override
    public long rowCount() {
        return index.rowCount();
    }

    @Override
    public List<ChunkSplit> splits() {
        return splits;
    }

    @Override
    public ColumnBounds bounds(Field field) {
        return index.bounds(field);
    }

    /** What the NameNode would say, with new strings for every file. */
    private void list(BiConsumer<String, Replicas> files) {
        for (ChunkEntry chunk : index.chunks()) {
            List<String> hosts = random.ints(0, HOSTS)
                    .distinct()
                    .limit(Replicas.DEFAULT_COUNT)
                    .mapToObj(host -> "blade-" + host + ".example.com")
                    .sorted()
                    .toList();
            files.accept(chunk.location(), new Replicas(hosts.size(), hosts));
        }
    }

    private List<ChunkEntry> manifest(int first) {
        return IntStream.range(first, Math.min(chunks, first + CHUNKS_PER_MANIFEST))
                .mapToObj(this::chunk)
                .toList();
    }

    private ChunkEntry chunk(int number) {
        long year = FIRST_YEAR + (long) number * YEARS / chunks;
        return new ChunkEntry(
                FOLDER + new UUID(random.nextLong(), random.nextLong()) + "-" + number + ".parquet",
                WriteTarget.MAX_CHUNK_BYTES - random.nextInt(1 << 21),
                CHUNK_ROWS,
                (long) number * CHUNK_ROWS,
                new PackedBounds(
                        fields.stream().map(field -> bounds(field, year)).toList()));
    }

    /** Packed numbers take the same room whatever their values, and the text is as long as the table's longest. */
    private static ColumnBounds bounds(Field field, long year) {
        if (field.type().equals(DataType.VARCHAR)) {
            return new ColumnBounds(Value.of("1-URGENT"), Value.of("4-NOT SPECIFIED"), false, true);
        }
        return field.name().endsWith("date")
                ? new ColumnBounds(Value.of(year * 10_000 + 101), Value.of(year * 10_000 + 1231), false, true)
                : new ColumnBounds(Value.of(0), Value.of(10_000_000), false, true);
    }
}

package dev.quern.bench.kernels;

import dev.quern.table.ChunkHandle;
import dev.quern.table.ReadContext;
import dev.quern.table.Split;
import dev.quern.table.WrittenChunk;
import dev.quern.table.Zone;
import dev.quern.table.ZoneStream;
import dev.quern.type.Field;
import dev.quern.vector.Selection;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/** Nanoseconds a row to read one uncached column from the page cache, check its CRCs and decode the needed rows. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(value = 1, jvmArgsAppend = "-Xmx2g")
public class DecodeBenchmark {
    /** Codes of 4 and 12 bits, then deltas into 16 and 32 bits. */
    @Param({"lo_discount", "lo_orderdate", "lo_suppkey", "lo_revenue"})
    public String column = "";

    @Param({"100", "4", "0.1"})
    public double neededPercent;

    private final FactRows facts = new FactRows();
    private final ReadContext context = facts.context();
    private final Path folder;
    private final List<WrittenChunk> chunks;

    /** One for each zone, so that the processor cannot learn the pattern. */
    private final List<Selection> needed = new ArrayList<>();

    public DecodeBenchmark() {
        try {
            folder = Files.createTempDirectory("quern-decode");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        chunks = facts.write(folder);
    }

    @Setup
    public void chooseRows() {
        Random random = new Random(1);
        needed.clear();
        for (int first = 0; first < FactRows.ROWS; first += Zone.DEFAULT_ROWS) {
            int[] rows = IntStream.range(0, Zone.DEFAULT_ROWS)
                    .filter(row -> random.nextDouble(100) < neededPercent)
                    .toArray();
            needed.add(rows.length == Zone.DEFAULT_ROWS ? Selection.all(rows.length) : Selection.of(rows, rows.length));
        }
    }

    @Benchmark
    @OperationsPerInvocation(FactRows.ROWS)
    public void decode(Blackhole sink) {
        Field field = facts.field(column);
        Iterator<Selection> rows = needed.iterator();
        for (WrittenChunk chunk : chunks) {
            Split split =
                    facts.store.split(new ChunkHandle(chunk.location(), chunk.bytes(), chunk.rowCount(), null, null));
            try (ZoneStream zones = split.open(List.of(field), context)) {
                for (Zone zone = zones.next(context); zone != null; zone = zones.next(context)) {
                    sink.consume(zone.column(field, rows.next(), context));
                }
            }
        }
    }

    @TearDown
    public void deleteChunks() throws IOException {
        context.close();
        facts.delete(folder, chunks);
    }
}

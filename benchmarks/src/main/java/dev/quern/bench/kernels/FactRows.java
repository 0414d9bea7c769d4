package dev.quern.bench.kernels;

import dev.quern.demo.Scale;
import dev.quern.demo.SsbTable;
import dev.quern.file.Replicas;
import dev.quern.memory.MemoryAccount;
import dev.quern.memory.MemoryBudget;
import dev.quern.table.ChunkStore;
import dev.quern.table.ReadContext;
import dev.quern.table.Split;
import dev.quern.table.TableSource;
import dev.quern.table.TableWriter;
import dev.quern.table.WriteTarget;
import dev.quern.table.WrittenChunk;
import dev.quern.table.Zone;
import dev.quern.table.ZoneStream;
import dev.quern.type.Field;
import dev.quern.vector.Batch;
import dev.quern.vector.Selection;
import dev.quern.vector.Vector;
import dev.quern.vector.VectorScratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** The first rows of the fact table at scale 10, whose keys are as wide as in the headline figures. */
final class FactRows {
    static final int ROWS = 24 * Zone.DEFAULT_ROWS;

    final ChunkStore store = new ChunkStore(new MemoryBudget(1L << 30), Configuration::new);

    private final TableSource source = SsbTable.LINEORDER.generate(new Scale(10));
    private final List<Batch> batches = new ArrayList<>();

    FactRows() {
        int missing = ROWS;
        try (ReadContext context = context()) {
            for (Iterator<? extends Split> splits = source.splits().iterator(); missing > 0; ) {
                try (ZoneStream zones = splits.next().open(source.fields(), context)) {
                    for (Zone zone = zones.next(context); zone != null && missing > 0; zone = zones.next(context)) {
                        Selection rows = Selection.all(Math.min(missing, zone.rowCount()));
                        List<Vector> columns = new ArrayList<>();
                        for (Field field : source.fields()) {
                            columns.add(zone.column(field, rows, context)
                                    .take(rows, new VectorScratch())
                                    .retain());
                        }
                        batches.add(new Batch(columns, rows.count()));
                        missing -= rows.count();
                    }
                }
            }
        }
    }

    ReadContext context() {
        return new ReadContext(store, MemoryAccount.UNTRACKED, ReadContext.CacheUse.OFF);
    }

    Field field(String name) {
        return source.fields().stream()
                .filter(field -> field.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    List<WrittenChunk> write(Path folder) {
        WriteTarget target = new WriteTarget(
                folder.toString(),
                "facts",
                source.fields(),
                WriteTarget.MAX_CHUNK_BYTES,
                Zone.DEFAULT_ROWS,
                Replicas.DEFAULT_COUNT,
                List.of(),
                WriteTarget.MAX_PARTITIONS,
                List.of(),
                "");
        try (TableWriter writer = new TableWriter(store, target, MemoryAccount.UNTRACKED, 1)) {
            batches.forEach(writer::append);
            return writer.finish();
        }
    }

    void delete(Path folder, List<WrittenChunk> chunks) throws IOException {
        chunks.forEach(chunk -> store.io().deleteFile(chunk.location()));
        Files.delete(folder);
    }
}

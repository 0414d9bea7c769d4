package dev.quern.attach;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.table.Attachment;
import dev.quern.table.ChunkStore;
import dev.quern.table.Chunks;
import dev.quern.table.ReadContext;
import dev.quern.table.TableName;
import dev.quern.table.TableSnapshot;
import dev.quern.type.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WatchTest {
    private static final int FILES = Watch.FEW_FILES + 1;

    @TempDir
    Path lake;

    private final ChunkStore store = Chunks.store(1 << 24);
    private final AtomicLong clock = new AtomicLong();
    private final AttachedTables tables = new AttachedTables(store, clock::get);

    @BeforeEach
    void writeTooManyFilesToListForEachStatement() throws IOException, SQLException {
        Chunks.duckdb("COPY (SELECT 1 AS v) TO '%s' (FORMAT parquet)".formatted(lake.resolve("0")));
        for (int file = 1; file < FILES; file++) {
            add(Integer.toString(file));
        }
    }

    private void add(String name) throws IOException {
        Files.copy(lake.resolve("0"), lake.resolve(name));
    }

    private AttachedTable table() {
        return tables.table(new Attachment(TableName.of("t"), lake.toString(), Attachment.Format.PARQUET));
    }

    @Test
    void aNewFileShowsAfterTheIntervalOrARefresh() throws IOException {
        AttachedTable pinned = table();
        assertThat(pinned.snapshot().rowCount()).isEqualTo(FILES);
        add("a");
        clock.addAndGet(Watch.INTERVAL.toNanos() - 1);
        assertThat(table().snapshot().rowCount()).isEqualTo(FILES);
        clock.incrementAndGet();
        assertThat(table().snapshot().rowCount()).isEqualTo(FILES + 1);

        add("b");
        table().refresh();
        assertThat(table().snapshot().rowCount()).isEqualTo(FILES + 2);
        assertThat(pinned.snapshot().rowCount()).isEqualTo(FILES);
    }

    @Test
    void aFileThatWasReplacedSinceItsListingFailsOnceAndIsNeverMisread() throws SQLException {
        TableSnapshot stale = table().snapshot();
        Chunks.duckdb("COPY (SELECT unnest([7, 8]) AS v) TO '%s' (FORMAT parquet)".formatted(lake.resolve("0")));

        assertThatThrownBy(() -> read(stale)).hasMessageStartingWith(lake.resolve("0") + " was changed or removed");
        assertThat(read(table().snapshot())).hasSize(FILES + 1).startsWith(Value.of(7L), Value.of(8L), Value.of(1L));
    }

    private List<Value> read(TableSnapshot snapshot) {
        try (ReadContext context = Chunks.context(store, ReadContext.CacheUse.FILL)) {
            return Chunks.read(snapshot.splits(), snapshot.fields().get(0), context);
        }
    }
}

package dev.quern.statement;

import dev.quern.attach.AttachedTable;
import dev.quern.sql.Relation;
import dev.quern.table.ChunkSplit;
import dev.quern.table.StagedWrite;
import dev.quern.table.Table;
import dev.quern.table.TableSnapshot;
import dev.quern.type.Plural;
import java.util.List;

/** Stores the live rows of some chunks again, as stable chunks in the table's layout. */
final class Compaction {
    private final Execution execution;
    private long chunksRead;
    private long chunksWritten;
    private long ghostsDropped;

    Compaction(Execution execution) {
        this.execution = execution;
    }

    /** ALTER TABLE ... COMPACT. Returns what was done, in words. */
    String run(Table table) {
        if (table instanceof AttachedTable attached) {
            throw attached.readOnly();
        }
        rewrite(table, new CompactionPolicy(table.snapshot().splits(), execution.chunkBytes()).everything());
        return chunksRead == 0
                ? "table \"%s\" is compact already".formatted(table.name())
                : "table \"%s\" compacted: %s into %d, and %s dropped"
                        .formatted(
                                table.name(),
                                Plural.count(chunksRead, "chunk"),
                                chunksWritten,
                                Plural.count(ghostsDropped, "ghost row"));
    }

    /** Fails with WRITE_CONFLICT if one of the chunks has gained deletes or gone. Earlier rounds then stay. */
    void rewrite(Table table, List<ChunkSplit> chosen) {
        for (List<ChunkSplit> round : CompactionPolicy.rounds(chosen)) {
            TableSnapshot rows = table.snapshot().only(round);
            try (StagedWrite write = table.compaction(round)) {
                Relation live = WrittenRows.scan(table.name().toString(), rows);
                chunksWritten += execution
                        .write(live, write, OnDuplicate.IMPOSSIBLE, unused -> {})
                        .chunks()
                        .size();
            }
            chunksRead += round.size();
            ghostsDropped += rows.rowCount() - rows.liveRows();
        }
    }
}

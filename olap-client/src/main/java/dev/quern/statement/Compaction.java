package dev.quern.statement;

import dev.quern.attach.AttachedTable;
import dev.quern.sql.Relation;
import dev.quern.table.ChunkSplit;
import dev.quern.table.StagedWrite;
import dev.quern.table.Table;
import dev.quern.table.TableSnapshot;
import dev.quern.table.Warehouse;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.Plural;
import dev.quern.type.QuernException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Stores the live rows of some chunks again, as stable chunks in the table's layout. */
final class Compaction {
    private static final int MAX_ATTEMPTS = 3;

    private final Warehouse warehouse;
    private final Execution execution;
    private long chunksRead;
    private long chunksWritten;
    private long ghostsDropped;

    Compaction(Warehouse warehouse, Execution execution) {
        this.warehouse = warehouse;
        this.execution = execution;
    }

    /** ALTER TABLE ... COMPACT. Returns what was done, in words. */
    String run(Table table) {
        if (table instanceof AttachedTable attached) {
            throw attached.readOnly();
        }
        List<Field> bloomFields = table.snapshot().fields().stream()
                .filter(table.layout()::hasBloomFilter)
                .toList();
        List<ChunkSplit> chosen =
                new CompactionPolicy(table.snapshot().splits(), execution.chunkBytes()).everything(bloomFields);
        rewrite(table, chosen);
        if (chunksRead == 0 && !chosen.isEmpty()) {
            throw new QuernException(
                    ErrorCode.WRITE_CONFLICT,
                    "others changed every chunk of table \"%s\" that was to be compacted".formatted(table.name()));
        }
        long left = chosen.size() - chunksRead;
        return chunksRead == 0
                ? "table \"%s\" is compact already".formatted(table.name())
                : "table \"%s\" compacted: %s into %d, and %s dropped%s"
                        .formatted(
                                table.name(),
                                Plural.count(chunksRead, "chunk"),
                                chunksWritten,
                                Plural.count(ghostsDropped, "ghost row"),
                                left == 0
                                        ? ""
                                        : "; left %s that others changed meanwhile"
                                                .formatted(Plural.count(left, "chunk")));
    }

    /** After a conflict it leaves out the chunks that changed, or rows that others keep updating would starve it. */
    void rewrite(Table found, List<ChunkSplit> chosen) {
        Table table = found;
        for (int attempt = 1; ; attempt++) {
            try {
                rewriteAll(table, attempt == 1 ? chosen : unchanged(chosen, table));
                return;
            } catch (QuernException failure) {
                if (failure.code() != ErrorCode.WRITE_CONFLICT || attempt == MAX_ATTEMPTS) {
                    throw failure;
                }
                table = warehouse.findTable(table.name()).orElseThrow(() -> failure);
            }
        }
    }

    private static List<ChunkSplit> unchanged(List<ChunkSplit> before, Table now) {
        Map<Optional<String>, Long> ghosts =
                before.stream().collect(Collectors.toMap(ChunkSplit::location, ChunkSplit::ghostRows));
        return now.snapshot().splits().stream()
                .filter(chunk -> ghosts.getOrDefault(chunk.location(), -1L) == chunk.ghostRows())
                .toList();
    }

    /** Fails with WRITE_CONFLICT if one of the chunks has gained deletes or gone. Earlier rounds then stay. */
    private void rewriteAll(Table table, List<ChunkSplit> chosen) {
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

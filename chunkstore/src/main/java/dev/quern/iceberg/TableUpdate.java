package dev.quern.iceberg;

import dev.quern.file.Folders;
import dev.quern.table.OldRows;
import dev.quern.table.TableLayout;
import dev.quern.table.TableSnapshot;
import dev.quern.table.WrittenChunk;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.QuernException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.iceberg.util.PartitionSet;

/** A write to a table that exists. When another process commits first, it is drafted again on top of that commit. */
final class TableUpdate extends Staging {
    /** What becomes of the rows that the table has. */
    enum Kind {
        APPEND,
        OVERWRITE,
        REPLACE_PARTITIONS
    }

    private final IcebergTable table;
    private final ColumnChange change;
    private final Kind kind;
    private final VersionLog log;

    /** The files that this write has put in the table's folder, which no version names yet. */
    private final List<String> placed = new ArrayList<>();

    /** The copies that its chunks have. */
    private int replicas;

    private boolean rewrites;
    private boolean dependsOnRows;

    /** What the chunks of a rewrite must add up to, once that is known. */
    private long rewrittenRows = -1;

    TableUpdate(IcebergTable table, ColumnChange change, TableLayout layout, Kind kind) {
        super(table.storage(), table.name(), change.fields(), table.version().replicas());
        this.replicas = table.version().replicas();
        this.table = table;
        this.change = change;
        this.layout = layout;
        this.kind = kind;
        this.log = table.log();
        this.rewrites = change.needsRewrite();
        this.dependsOnRows = change.dependsOnRows();
    }

    /** The table's layout is checked only now, since {@link #arrange} may replace a part that no longer fits. */
    @Override
    public TableLayout layout() {
        if (kind == Kind.REPLACE_PARTITIONS && layout.partitionBy().isEmpty()) {
            throw new QuernException(
                    ErrorCode.INVALID_PARAMETER,
                    "table \"%s\" has no partitions to replace. Replace all of it, or first run ALTER TABLE ... SET PARTITION BY."
                            .formatted(name));
        }
        try {
            return layout.fittedTo(fields());
        } catch (QuernException misfit) {
            throw new QuernException(
                    misfit.code(),
                    "the layout of table \"%s\" does not suit the new columns: %s Give another layout, or first run ALTER TABLE ... RESET SORT BY or RESET PARTITION BY."
                            .formatted(name, misfit.getMessage()),
                    misfit);
        }
    }

    @Override
    public void arrange(TableLayout asked) {
        List<TableLayout.PartitionColumn> wanted = asked.fittedTo(fields()).partitionBy();
        if (kind != Kind.OVERWRITE && !wanted.isEmpty() && !wanted.equals(layout.partitionBy())) {
            if (table.snapshot().rowCount() > 0) {
                throw new QuernException(
                        ErrorCode.INVALID_PARAMETER,
                        "table \"%s\" is %s. To partition its rows by %s, first run ALTER TABLE ... SET PARTITION BY (%3$s), or replace them all."
                                .formatted(
                                        name,
                                        layout.partitionBy().isEmpty()
                                                ? "not partitioned"
                                                : "partitioned by " + layout.partitionText(),
                                        asked.partitionText()));
            }
            dependsOnRows = true;
        }
        super.arrange(asked);
    }

    @Override
    public void rewrite() {
        dependsOnRows = true;
        rewrites = kind != Kind.OVERWRITE && table.snapshot().rowCount() > 0;
    }

    @Override
    public boolean needsRewrite() {
        return rewrites;
    }

    @Override
    public Optional<OldRows> oldRows(List<WrittenChunk> added) {
        if (!rewrites) {
            return Optional.empty();
        }
        TableSnapshot kept =
                kind == Kind.REPLACE_PARTITIONS ? table.snapshot().without(partitionsOf(added)) : table.snapshot();
        rewrittenRows = kept.rowCount() + rowCount(added);
        List<Integer> sources = change.origins().stream()
                .map(id -> Schemas.position(id, kept.fields()))
                .map(position -> position < 0 || table.isAllNull(kept.fields().get(position)) ? -1 : position)
                .toList();
        return Optional.of(new OldRows(kept, sources));
    }

    /** A table may have gathered more partitions than one write could add, and must still be able to change. */
    @Override
    int maxPartitions() {
        return super.maxPartitions()
                + (rewrittenRows < 0 ? 0 : table.snapshot().splits().size());
    }

    /** As the old chunks name them. */
    private PartitionSet partitionsOf(List<WrittenChunk> chunks) {
        List<Field> old = table.snapshot().fields();
        for (int i = 0; i < old.size(); i++) {
            if (ColumnChange.isPartitionKey(old.get(i), table)
                    && !old.get(i).type().equals(fields().get(i).type())) {
                throw new QuernException(
                        ErrorCode.TYPE_MISMATCH,
                        "cannot tell which partitions to replace while their column \"%s\" changes from %s to %s. First run ALTER TABLE ... ALTER COLUMN ... TYPE %3$s."
                                .formatted(
                                        old.get(i).name(),
                                        old.get(i).type(),
                                        fields().get(i).type()));
            }
        }
        TableMetadata planned = table.version().metadata();
        PartitionSet partitions = PartitionSet.create(planned.specsById());
        chunks.forEach(chunk -> partitions.add(planned.defaultSpecId(), Layouts.partition(chunk, planned.spec(), old)));
        return partitions;
    }

    private static long rowCount(List<WrittenChunk> chunks) {
        return chunks.stream().mapToLong(WrittenChunk::rowCount).sum();
    }

    @Override
    void publish(List<WrittenChunk> chunks) throws IOException {
        if (rewrites && rowCount(chunks) != rewrittenRows) {
            throw new IllegalStateException(
                    "the rewrite of %s has %d rows, not %d".formatted(name, rowCount(chunks), rewrittenRows));
        }
        layout = layout();
        Version base = refresh(table.version());
        if (!makesSnapshot(chunks)
                && !reshapes(base.metadata())
                && describe(base.metadata()).properties().equals(base.metadata().properties())) {
            return;
        }
        try {
            chunks.forEach(chunk -> placed.add(placeOf(chunk, table.location())));
            moveChunks(chunks, table.location());
            for (int attempt = 1; !tryCommit(base, chunks); attempt++) {
                table.awaitTurn(attempt);
                base = refresh(base);
            }
        } catch (Folders.UnknownOutcome e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            withdraw(0);
            // A file or folder that went missing is best explained by a drop, if there was one.
            refresh(base);
            throw e;
        }
    }

    private boolean makesSnapshot(List<WrittenChunk> chunks) {
        return kind == Kind.OVERWRITE || rewrites || !chunks.isEmpty() || !sources.isEmpty();
    }

    private boolean reshapes(TableMetadata base) {
        return !fields().equals(table.snapshot().fields()) || !layout.equals(Layouts.of(base));
    }

    /** The current version, provided that it is still of the table, columns and layout that the chunks were written for. */
    private Version refresh(Version known) throws IOException {
        Version current = table.latest(known);
        TableMetadata now = current.metadata();
        TableMetadata planned = table.version().metadata();
        if (now.currentSchemaId() != planned.currentSchemaId() || now.lastColumnId() != planned.lastColumnId()) {
            throw table.conflict("was given other columns");
        } else if (!Layouts.of(now).equals(table.layout()) && !Layouts.of(now).equals(layout)) {
            throw table.conflict("was given another layout");
        } else if (dependsOnRows && now.lastSequenceNumber() != planned.lastSequenceNumber()) {
            throw table.conflict("was written to by others");
        }
        return current;
    }

    /** The base, with this write's columns and layout. */
    private TableMetadata describe(TableMetadata base) {
        TableMetadata.Builder next = TableMetadata.buildFrom(base).setLocation(table.location());
        if (reshapes(base)) {
            Schema schema = Schemas.toIceberg(fields());
            next.setCurrentSchema(schema, Math.max(base.lastColumnId(), schema.highestFieldId()))
                    .setDefaultPartitionSpec(Layouts.spec(layout, schema, base))
                    .setDefaultSortOrder(Layouts.sortOrder(layout, schema));
        }
        return InferredColumns.set(
                next.build(),
                inferred(position -> InferredColumns.has(base, change.origins().get(position))));
    }

    private void draftRows(Draft draft, List<DataFile> files) {
        if (kind == Kind.OVERWRITE || rewrites) {
            draft.overwrite(files, label);
        } else if (kind == Kind.APPEND || files.isEmpty()) {
            draft.append(files, label);
        } else {
            try {
                draft.replacePartitions(files, table.version().metadata().currentSnapshot(), label);
            } catch (ValidationException changed) {
                throw table.conflict("had one of these partitions changed by others");
            }
        }
    }

    private boolean tryCommit(Version base, List<WrittenChunk> chunks) throws IOException {
        if (base.replicas() != replicas) {
            // The table was altered during the write, perhaps before these chunks reached its folder.
            replicas = base.replicas();
            for (WrittenChunk chunk : chunks) {
                storage.folders().replicate(placeOf(chunk, table.location()), replicas);
            }
        }
        TableFileIO io = new TableFileIO(storage.chunks().io(), table.location(), scratch);
        Draft draft = new Draft(describe(base.metadata()), io);
        SourceLedger.add(sources, draft, name);
        if (makesSnapshot(chunks)) {
            draftRows(draft, dataFiles(chunks, draft.current()));
        }
        Optional<TableSketches> sketches = kind == Kind.OVERWRITE || rewrites
                ? TableSketches.of(chunks)
                : TableSketches.after(base.metadata(), chunks, fields(), table.location(), storage);
        if (sketches.isPresent()) {
            sketches.get().addTo(draft);
        } else {
            TableSketches.removeFrom(draft);
        }
        int chunkCount = placed.size();
        for (String file : io.drafted()) {
            String place = table.location() + TableFileIO.METADATA + "/" + file;
            placed.add(place);
            storage.folders().move(scratch + "/" + file, place);
        }
        boolean won = log.publish(base, draft.current(), scratch);
        if (won) {
            TableSketches.file(base.metadata(), table.location()).ifPresent(storage::discard);
        } else {
            withdraw(chunkCount);
        }
        return won;
    }

    private void withdraw(int keep) {
        while (placed.size() > keep) {
            storage.discard(placed.remove(placed.size() - 1));
        }
    }
}

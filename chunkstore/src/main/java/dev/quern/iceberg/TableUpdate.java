package dev.quern.iceberg;

import dev.quern.file.Folders;
import dev.quern.table.WrittenChunk;
import dev.quern.type.Field;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.TableMetadata;

/** A write to a table that exists. When another process commits first, it is drafted again on top of that commit. */
final class TableUpdate extends Staging {
    /** What becomes of the rows that the table has. */
    enum Kind {
        APPEND,
        OVERWRITE
    }

    private final IcebergTable table;
    private final Kind kind;
    private final VersionLog log;

    /** The files that this write has put in the table's folder, which no version names yet. */
    private final List<String> placed = new ArrayList<>();

    /** The copies that its chunks have. */
    private int replicas;

    TableUpdate(IcebergTable table, List<Field> fields, Kind kind) {
        super(table.storage(), table.name(), fields, table.version().replicas());
        this.replicas = table.version().replicas();
        this.table = table;
        this.kind = kind;
        this.log = table.log();
    }

    @Override
    void publish(List<WrittenChunk> chunks) throws IOException {
        List<DataFile> files = dataFiles(chunks, table.location());
        Version base = refresh(table.version());
        if (files.isEmpty() && sources.isEmpty() && kind == Kind.APPEND) {
            return;
        }
        Optional<TableSketches> sketches = TableSketches.of(chunks);
        try {
            chunks.forEach(chunk -> placed.add(placeOf(chunk, table.location())));
            moveChunks(chunks, table.location());
            for (int attempt = 1; !tryCommit(base, files, sketches); attempt++) {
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

    /** The current version, provided that it is still of the table and columns that the chunks were written for. */
    private Version refresh(Version known) throws IOException {
        Version current = table.latest(known);
        TableMetadata planned = table.version().metadata();
        if (current.metadata().currentSchemaId() != planned.currentSchemaId()
                || current.metadata().lastColumnId() != planned.lastColumnId()) {
            throw table.conflict("was given other columns");
        }
        return current;
    }

    private boolean tryCommit(Version base, List<DataFile> files, Optional<TableSketches> added) throws IOException {
        if (base.replicas() != replicas) {
            // The table was altered during the write, perhaps before these chunks reached its folder.
            replicas = base.replicas();
            for (DataFile file : files) {
                storage.folders().replicate(file.location(), replicas);
            }
        }
        TableMetadata.Builder start = TableMetadata.buildFrom(base.metadata()).setLocation(table.location());
        if (!fields().equals(table.snapshot().fields())) {
            start.setCurrentSchema(
                    Schemas.toIceberg(fields()),
                    fields().get(fields().size() - 1).id());
        }
        TableFileIO io = new TableFileIO(storage.chunks().io(), table.location(), scratch);
        Draft draft = new Draft(start.build(), io);
        SourceLedger.add(sources, draft, name);
        if (kind == Kind.APPEND) {
            draft.append(files, label);
        } else {
            draft.overwrite(files, label);
        }
        Optional<TableSketches> sketches = kind == Kind.APPEND && added.isPresent()
                ? added.get().plus(base.metadata(), table.location(), storage)
                : added;
        if (sketches.isPresent()) {
            sketches.get().addTo(draft);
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

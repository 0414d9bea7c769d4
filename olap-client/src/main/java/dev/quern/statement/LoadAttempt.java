package dev.quern.statement;

import dev.quern.format.FirstRows;
import dev.quern.format.FoundFile;
import dev.quern.format.InputFiles;
import dev.quern.format.source.InputOptions;
import dev.quern.format.source.Rejects;
import dev.quern.memory.MemoryAccount;
import dev.quern.table.ChunkStore;
import dev.quern.table.PrimaryKey;
import dev.quern.table.ReadContext;
import dev.quern.table.StagedWrite;
import dev.quern.table.Table;
import dev.quern.table.TableName;
import dev.quern.table.TableSource;
import dev.quern.table.Warehouse;
import dev.quern.table.WrittenChunk;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.Plural;
import dev.quern.type.QuernException;
import dev.quern.vector.Batch;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One reading of a load's input, against the table as it was found just before. */
final class LoadAttempt implements AutoCloseable {
    private static final int PREVIEW_ROWS = 10;

    private final LoadRequest request;
    private final LoadNotices notices;
    private final Execution execution;
    private final LoadProgress progress;
    private final MemoryAccount memory;
    private final Rejects rejects;
    private final @Nullable String rejectsPath;
    private final InputFiles input;
    private final List<String> changes = new ArrayList<>();

    LoadAttempt(
            LoadRequest request,
            List<FoundFile> files,
            @Nullable String rejectsPath,
            LoadNotices notices,
            Execution execution,
            LoadProgress progress) {
        this.request = request;
        this.notices = notices;
        this.execution = execution;
        this.progress = progress;
        this.memory = execution.memory().child();
        this.rejects = new Rejects(request.options().maxErrors(), rejectsPath, row -> {});
        this.rejectsPath = rejectsPath;
        InputOptions options = new InputOptions(
                ZoneId.of(execution.options().context().timeZone()),
                memory,
                notices,
                request.options(),
                rejects,
                execution.options().execution().threads());
        if (request.origin() instanceof LoadRequest.Source ready) {
            this.input = InputFiles.of("the input", ready.source(), options);
        } else if (request.origin() instanceof LoadRequest.Jdbc jdbc) {
            this.input = InputFiles.ofQuery(jdbc.url(), jdbc.query(), options);
        } else {
            this.input = InputFiles.open(files, options);
        }
    }

    /** The table is null if there is none of that name. A guess takes the types of big text files from samples. */
    LoadResult run(Warehouse warehouse, ChunkStore store, TableName name, @Nullable Table table, boolean guess) {
        Table kept = request.mode() == LoadRequest.Mode.REPLACE ? null : table;
        checkPartitioned(name, kept);
        boolean givesKey = givesKey(name, table);
        LoadCounter bytes = counter(LoadProgress.Phase.INFERRING);
        bytes.start(input.untypedBytes());
        List<Field> fields = guess ? input.guessFields(kept, bytes) : input.inferFields(kept, bytes);
        try (StagedWrite write = kept == null ? create(warehouse, name, fields) : change(kept, fields)) {
            write.operation(upserts() ? "upsert" : "load");
            if (givesKey) {
                request.key().giveTo(write);
            } else if (table != null) {
                checkKeyFits(table, write.fields());
            }
            write.arrange(request.layout());
            write.markDeclared(request.options().types().keySet());
            if (request.origin() instanceof LoadRequest.Source ready) {
                write.label(ready.label());
            }
            return request.dryRun()
                    ? preview(store, name, table == null, write.fields())
                    : write(name, table == null, write);
        }
    }

    private void checkPartitioned(TableName name, @Nullable Table table) {
        if (request.mode() == LoadRequest.Mode.REPLACE_PARTITIONS
                && request.layout().partitionBy().isEmpty()
                && (table == null || table.layout().partitionBy().isEmpty())) {
            throw new QuernException(
                    ErrorCode.INVALID_PARAMETER,
                    "table \"%s\" has no partitions to replace; give it some with the option partition-by, or replace all of it"
                            .formatted(name));
        }
    }

    /** Whether the request names a key that the table lacks. Fails unless it can have that, or if it needs one. */
    private boolean givesKey(TableName name, @Nullable Table table) {
        PrimaryKey had = table == null ? PrimaryKey.NONE : PrimaryKey.of(table);
        PrimaryKey asked = request.key();
        if (upserts() && had.isEmpty() && asked.isEmpty()) {
            throw new QuernException(
                    ErrorCode.INVALID_PARAMETER,
                    "table \"%s\" has no primary key by which to upsert; name its columns with --key COLUMNS, or key = COLUMNS for ingest"
                            .formatted(name));
        }
        boolean differs = !asked.isEmpty() && !asked.hasSameColumns(had);
        if (differs && !had.isEmpty() && request.mode() != LoadRequest.Mode.REPLACE) {
            throw new QuernException(
                    ErrorCode.INVALID_PARAMETER,
                    "table \"%s\" has the primary key %s, not %s; to change it, first run ALTER TABLE ... DROP PRIMARY KEY"
                            .formatted(name, had, asked));
        }
        return differs;
    }

    private static void checkKeyFits(Table table, List<Field> fields) {
        PrimaryKey key = PrimaryKey.of(table);
        try {
            key.fieldsIn(fields);
        } catch (QuernException misfit) {
            throw new QuernException(
                    misfit.code(),
                    "the input does not suit the primary key %s of table \"%s\": %s To do without the key, first run ALTER TABLE ... DROP PRIMARY KEY."
                            .formatted(key, table.name(), misfit.getMessage()),
                    misfit);
        }
    }

    private boolean upserts() {
        return request.mode() == LoadRequest.Mode.UPSERT;
    }

    private StagedWrite create(Warehouse warehouse, TableName name, List<Field> fields) {
        StagedWrite write = request.mode() == LoadRequest.Mode.REPLACE
                ? warehouse.createOrReplace(name, fields)
                : warehouse.create(name, fields);
        write.markInferred(fields.stream()
                .map(Field::name)
                .filter(column -> request.options().typeOf(column) == null)
                .toList());
        return write;
    }

    private StagedWrite change(Table table, List<Field> fields) {
        List<Field> before = table.snapshot().fields();
        for (int column = 0; column < before.size(); column++) {
            Field old = before.get(column);
            if (!old.equals(fields.get(column))) {
                changes.add((table.isAllNull(old)
                                ? "Column \"%1$s\" had no value so far, and becomes %3$s."
                                : "Column \"%s\" is widened from %s to %s.")
                        .formatted(old.name(), old.type(), fields.get(column).type()));
            }
        }
        if (request.mode() == LoadRequest.Mode.REPLACE_PARTITIONS) {
            return table.replacePartitions(fields);
        }
        return fields.equals(before) ? table.append() : table.widen(fields);
    }

    private LoadResult preview(ChunkStore store, TableName name, boolean created, List<Field> fields) {
        try (ReadContext context = new ReadContext(store, memory, ReadContext.CacheUse.OFF)) {
            Batch rows = FirstRows.of(input.source(fields, count -> {}), PREVIEW_ROWS, context);
            LoadResult.Preview preview = new LoadResult.Preview(input.describe(), rows);
            return new LoadResult(name, fields, created, 0, 0, 0, 0, rejects.count(), report(), preview);
        }
    }

    private LoadResult write(TableName name, boolean created, StagedWrite write) {
        LoadCounter counter = counter(LoadProgress.Phase.WRITING);
        TableSource source = input.source(write.fields(), counter);
        counter.start(source.rowCount());
        OnDuplicate onDuplicate = upserts() ? OnDuplicate.REPLACE : OnDuplicate.FAIL;
        Execution.Committed committed =
                execution.write(WrittenRows.scan("input", source), write, onDuplicate, staged -> {
                    request.beforeCommit().accept(staged);
                    rejects.publish();
                });
        List<WrittenChunk> chunks = committed.chunks();
        long rows = committed.rowCount();
        long bytes = chunks.stream().mapToLong(WrittenChunk::bytes).sum();
        progress.report(LoadProgress.Phase.WRITING, rows, rows);
        return new LoadResult(
                name,
                write.fields(),
                created,
                rows,
                committed.replacedRows(),
                chunks.size(),
                bytes,
                rejects.count(),
                report(),
                null);
    }

    /** What happened to the table and to bad rows is never cut from a long list. */
    private List<String> report() {
        List<String> report = new ArrayList<>(changes);
        report.addAll(notices.list());
        if (rejects.count() > 0) {
            String rows = Plural.count(rejects.count(), "bad row");
            report.add(
                    rejectsPath == null
                            ? "Found %s so far.".formatted(rows)
                            : "Left out %s; see %s.".formatted(rows, rejectsPath));
        }
        return report;
    }

    private LoadCounter counter(LoadProgress.Phase phase) {
        return new LoadCounter(phase, progress, execution.cancellation());
    }

    boolean guessedWrong() {
        return input.isDisproved();
    }

    @Override
    public void close() {
        try (memory;
                rejects) {
            input.close();
        }
    }
}

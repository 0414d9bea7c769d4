package dev.quern.statement;

import dev.quern.catalog.SystemSchema;
import dev.quern.format.InputFiles;
import dev.quern.format.InputOptions;
import dev.quern.plan.Expr;
import dev.quern.sql.Relation;
import dev.quern.table.ChunkStore;
import dev.quern.table.StagedWrite;
import dev.quern.table.Table;
import dev.quern.table.TableName;
import dev.quern.table.TableSource;
import dev.quern.table.Warehouse;
import dev.quern.table.WrittenChunk;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.QuernException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongConsumer;

/** Runs one load: fits the input to its table, or makes the table fit the input, and commits all of the rows or none. */
public final class Loader {
    private static final int MAX_NOTICES = 20;

    private final Warehouse warehouse;
    private final ChunkStore store;
    private final Execution execution;
    private final Set<String> notices = Collections.synchronizedSet(new LinkedHashSet<>());

    public Loader(Warehouse warehouse, ChunkStore store, Execution execution) {
        this.warehouse = warehouse;
        this.store = store;
        this.execution = execution;
    }

    public LoadResult load(LoadRequest request, LoadProgress progress) {
        SystemSchema.refuseChange(request.table().schema());
        String schema = schema(request.table());
        warehouse.refuseView(request.table());
        Optional<Table> existing = warehouse.findTable(request.table());
        try {
            return load(request, schema, existing, progress);
        } catch (QuernException failure) {
            Optional<Table> rival = failure.code() == ErrorCode.DUPLICATE_TABLE
                    ? warehouse.findTable(request.table())
                    : Optional.empty();
            if (rival.isEmpty()) {
                throw failure;
            }
            // Another process created the table first. The input is read again, to fit that table's columns.
            notices.clear();
            return load(request, schema, rival, progress);
        }
    }

    private String schema(TableName table) {
        try {
            return warehouse.schema(table.schema());
        } catch (QuernException failure) {
            if (failure.code() != ErrorCode.UNKNOWN_SCHEMA) {
                throw failure;
            }
            throw new QuernException(
                    failure.code(),
                    failure.getMessage() + " A load makes no schema; run CREATE SCHEMA first.",
                    failure);
        }
    }

    private LoadResult load(LoadRequest request, String schema, Optional<Table> existing, LoadProgress progress) {
        TableName name = existing.map(Table::name)
                .orElse(new TableName(schema, request.table().table()));
        InputFiles input = open(request.origin());
        try (StagedWrite write = stage(request.mode(), name, existing, input, progress)) {
            if (request.origin() instanceof LoadRequest.Source ready) {
                write.label(ready.label());
            }
            Counter counter = new Counter(LoadProgress.Phase.WRITING, progress);
            TableSource source = input.source(write.fields(), counter);
            counter.start(source.rowCount());
            List<WrittenChunk> chunks = execution.write(scan(source), write);
            long rows = chunks.stream().mapToLong(WrittenChunk::rowCount).sum();
            long bytes = chunks.stream().mapToLong(WrittenChunk::bytes).sum();
            progress.report(LoadProgress.Phase.WRITING, rows, rows);
            return new LoadResult(name, write.fields(), existing.isEmpty(), rows, chunks.size(), bytes, firstNotices());
        }
    }

    private InputFiles open(LoadRequest.Origin origin) {
        ZoneId zone = ZoneId.of(execution.options().context().timeZone());
        InputOptions options = new InputOptions(zone, execution.memory(), notices::add);
        return origin instanceof LoadRequest.Source ready
                ? InputFiles.of("the input", ready.source(), options)
                : InputFiles.open(((LoadRequest.Files) origin).paths(), store, options);
    }

    private StagedWrite stage(
            LoadRequest.Mode mode, TableName name, Optional<Table> existing, InputFiles input, LoadProgress progress) {
        if (mode == LoadRequest.Mode.APPEND && existing.isPresent()) {
            return existing.get().append();
        }
        Counter counter = new Counter(LoadProgress.Phase.INFERRING, progress);
        counter.start(input.untypedBytes());
        List<Field> fields = input.inferFields(counter);
        return mode == LoadRequest.Mode.APPEND
                ? warehouse.create(name, fields)
                : warehouse.createOrReplace(name, fields);
    }

    private static Relation scan(TableSource source) {
        List<Expr.Column> columns = new ArrayList<>();
        for (Field field : source.fields()) {
            columns.add(new Expr.Column(columns.size(), field.type()));
        }
        return new Relation.Scan("input", 0, source, columns);
    }

    private List<String> firstNotices() {
        List<String> first = new ArrayList<>(notices.stream().limit(MAX_NOTICES).toList());
        if (notices.size() > MAX_NOTICES) {
            first.add("And %d more notices.".formatted(notices.size() - MAX_NOTICES));
        }
        return first;
    }

    /** Adds up the work of one phase and reports it. Inferring runs outside any job, so this is where it is cancelled. */
    private final class Counter implements LongConsumer {
        private final LoadProgress.Phase phase;
        private final LoadProgress progress;
        private long done;
        private long total;

        Counter(LoadProgress.Phase phase, LoadProgress progress) {
            this.phase = phase;
            this.progress = progress;
        }

        synchronized void start(long expected) {
            total = expected;
            if (expected > 0) {
                accept(0);
            }
        }

        @Override
        public synchronized void accept(long amount) {
            execution.cancellation().check();
            done += amount;
            progress.report(phase, done, Math.max(done, total));
        }
    }
}

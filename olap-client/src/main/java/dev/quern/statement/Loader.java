package dev.quern.statement;

import dev.quern.attach.AttachedTable;
import dev.quern.catalog.SystemSchema;
import dev.quern.format.FoundFile;
import dev.quern.format.InputPaths;
import dev.quern.format.source.TemporaryCopies;
import dev.quern.table.ChunkStore;
import dev.quern.table.Table;
import dev.quern.table.TableName;
import dev.quern.table.Warehouse;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.util.ArrayList;
import java.util.List;

/** Runs one load: fits the input to its table, or makes the table fit the input, and commits all of the rows or none. */
public final class Loader {
    /** Less is loaded here before a job on the cluster has started. */
    private static final long MIN_CLUSTER_BYTES = 1L << 30;

    private final Warehouse warehouse;
    private final ChunkStore store;
    private final Execution execution;

    public Loader(Warehouse warehouse, ChunkStore store, Execution execution) {
        this.warehouse = warehouse;
        this.store = store;
        this.execution = execution;
    }

    public LoadResult load(LoadRequest request, LoadProgress progress) {
        SystemSchema.refuseChange(request.table().schema(), warehouse);
        TableName name = new TableName(schema(request.table()), request.table().table());
        warehouse.refuseView(name);
        if (warehouse.isAttached(name) && warehouse.table(name) instanceof AttachedTable attached) {
            throw attached.readOnly();
        }
        LoadCounter received = new LoadCounter(LoadProgress.Phase.RECEIVING, progress, execution.cancellation());
        try (TemporaryCopies copies =
                new TemporaryCopies(execution.options().execution().spillFolder(), received)) {
            LoadNotices notices = new LoadNotices(List.of());
            List<FoundFile> files = find(request, copies, notices);
            LoadResult result = load(request, name, files, notices.list(), progress);
            return request.dryRun() ? result : withUpkeep(result);
        }
    }

    private LoadResult withUpkeep(LoadResult result) {
        List<String> notices = new ArrayList<>(result.notices());
        new Upkeep(warehouse, execution, notices::add).after(result.table());
        return result.withNotices(notices);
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

    private List<FoundFile> find(LoadRequest request, TemporaryCopies copies, LoadNotices notices) {
        if (!(request.origin() instanceof LoadRequest.Files files)) {
            return List.of();
        }
        InputPaths paths = new InputPaths(store, request.options(), notices, copies);
        return files.root() == null
                ? paths.find(files.paths(), files.standardInput())
                : paths.below(files.root(), files.paths());
    }

    private LoadResult load(
            LoadRequest request, TableName name, List<FoundFile> files, List<String> notices, LoadProgress progress) {
        // Only a scan in this process can check a guess, and one that leaves bad rows out would not notice a wrong one.
        Execution loading = mayPayOnCluster(files) ? execution : execution.preferringLocal();
        boolean guess = !request.dryRun() && request.options().maxErrors() == 0 && loading.isLocal();
        String rejectsPath = RejectsPath.choose(request, files);
        Reruns reruns = new Reruns();
        while (true) {
            Table table = warehouse.findTable(name).orElse(null);
            try (LoadAttempt attempt =
                    new LoadAttempt(request, files, rejectsPath, new LoadNotices(notices), loading, progress)) {
                try {
                    return attempt.run(warehouse, store, table == null ? name : table.name(), table, guess);
                } catch (QuernException failure) {
                    if (guess && attempt.guessedWrong()) {
                        guess = false;
                    } else {
                        awaitRerun(request, failure, table == null, reruns);
                    }
                }
            }
        }
    }

    private static boolean mayPayOnCluster(List<FoundFile> files) {
        return files.stream().noneMatch(FoundFile::isLocal)
                && files.stream().mapToLong(file -> file.bytes().size()).sum() >= MIN_CLUSTER_BYTES;
    }

    /** Returns if another process made or changed the table meanwhile, so that the input must be fitted to it again. */
    private void awaitRerun(LoadRequest request, QuernException failure, boolean creating, Reruns reruns) {
        boolean madeByOther = creating && failure.code() == ErrorCode.DUPLICATE_TABLE;
        boolean conflicts = request.reruns() && failure.code() == ErrorCode.WRITE_CONFLICT;
        // A table that was dropped during the load does not come back.
        if (!(madeByOther || conflicts) || warehouse.findTable(request.table()).isEmpty()) {
            throw failure;
        } else if (conflicts) {
            reruns.await(failure);
        }
    }
}

package dev.quern.statement;

import dev.quern.format.InputFiles;
import dev.quern.format.source.InputOptions;
import dev.quern.table.ChunkStore;
import dev.quern.table.TableSource;
import dev.quern.type.Field;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The files that one statement names in place of tables, read as a load would read them. Not thread-safe. */
final class QueriedFiles {

    private final ChunkStore store;
    private final Execution execution;
    private final Consumer<String> notices;
    private final LoadNotices told = new LoadNotices(List.of());
    private final Map<String, Inferred> byPath = new HashMap<>();

    private record Inferred(InputFiles files, List<Field> fields) {}

    QueriedFiles(ChunkStore store, Execution execution, Consumer<String> notices) {
        this.store = store;
        this.execution = execution;
        this.notices = notices;
    }

    /** The rows of a file, folder or glob. Finding their types takes a pass over text, once for each path. */
    TableSource open(String path) {
        Inferred inferred = byPath.computeIfAbsent(path, this::infer);
        return inferred.files.source(inferred.fields, rows -> {});
    }

    private Inferred infer(String path) {
        ZoneId zone = ZoneId.of(execution.options().context().timeZone());
        InputFiles files =
                InputFiles.open(List.of(path), store, new InputOptions(zone, execution.memory(), this::tell));
        return new Inferred(
                files, files.inferFields(bytes -> execution.cancellation().check()));
    }

    private synchronized void tell(String notice) {
        if (told.keep(notice)) {
            notices.accept(notice);
        }
    }
}

package dev.quern.ingest;

import dev.quern.statement.LoadRequest;
import dev.quern.statement.Reruns;
import dev.quern.table.HeldWarehouse;
import dev.quern.table.SourceRecord;
import dev.quern.table.StagedWrite;
import dev.quern.table.Table;
import dev.quern.table.TableName;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Brings one table up to date with its files. When another process gets in first, it starts again from that commit. */
final class TableIngest {
    /** The coarsest clock of a file system. A write within one tick of the last may leave a file's times as they were. */
    private static final long TICK_NANOS = TimeUnit.SECONDS.toNanos(2);

    /** Failures that no choice of files would avoid. */
    private static final Set<ErrorCode> OF_THE_TABLE = Set.of(
            ErrorCode.WRITE_CONFLICT,
            ErrorCode.COMMIT_UNKNOWN,
            ErrorCode.CANCELLED,
            ErrorCode.UNKNOWN_SCHEMA,
            ErrorCode.WRONG_OBJECT_TYPE,
            ErrorCode.INVALID_NAME,
            ErrorCode.PERMISSION_DENIED,
            ErrorCode.LOGIN_FAILED);

    private final Ingest run;
    private final Feed feed;
    private final TableName table;

    /** So that nothing is said again after a conflict. */
    private final Set<String> said = new HashSet<>();

    TableIngest(Ingest run, Feed feed) {
        this.run = run;
        this.feed = feed;
        this.table = feed.section().table;
    }

    void run() {
        Map<String, SourceRecord> sources = sources();
        Reruns reruns = new Reruns();
        while (true) {
            try {
                attempt(new Recorded(run.folder, sources, feed.files()));
                return;
            } catch (QuernException failure) {
                reruns.await(failure);
            }
            Map<String, SourceRecord> newer = sources();
            // Losing to a run that has loaded files is progress too.
            reruns = newer.equals(sources) ? reruns : new Reruns();
            sources = newer;
        }
    }

    private Map<String, SourceRecord> sources() {
        try (HeldWarehouse warehouse = run.warehouse.hold()) {
            return warehouse.findTable(table).map(Table::sources).orElse(Map.of());
        }
    }

    private void attempt(Recorded recorded) {
        TablePlan plan = new TablePlan(run, feed, recorded);
        plan.notices.forEach(this::notice);
        plan.failures.forEach(this::report);
        if (run.dryRun) {
            plan.commits.stream()
                    .flatMap(commit -> commit.loaded().stream())
                    .forEach(file -> notice("Would load %s into %s.".formatted(file.name(), table)));
            return;
        }
        // A load may overwrite the only record that tells a renamed file from a new one.
        boolean notesFirst = run.warehouse.findTable(table).isPresent();
        note(notesFirst ? plan.noted : List.of(), recorded);
        for (int i = 0; i < plan.commits.size(); i++) {
            if (feed.section().mode == LoadRequest.Mode.APPEND) {
                append(plan.commits.get(i).loaded(), recorded);
            } else if (!replace(plan.commits.get(i), recorded) && i + 1 < plan.commits.size()) {
                notice("Left %s and what follows until the files before are loaded."
                        .formatted(plan.commits.get(i + 1).loaded().get(0).name()));
                break;
            }
        }
        note(notesFirst ? List.of() : plan.noted, recorded);
    }

    /** Halves the files until those at fault stand alone, so that the others load. */
    private void append(List<DropFile> files, Recorded recorded) {
        Commit commit = new Commit(files, List.of());
        QuernException failure = tryLoad(commit, recorded);
        if (failure != null && files.size() == 1) {
            explain(commit, failure);
        } else if (failure != null) {
            append(files.subList(0, files.size() / 2), recorded);
            append(files.subList(files.size() / 2, files.size()), recorded);
        }
    }

    private boolean replace(Commit commit, Recorded recorded) {
        QuernException failure = tryLoad(commit, recorded);
        if (failure != null) {
            explain(commit, failure);
        }
        return failure == null;
    }

    /** Returns a failure that may be the fault of the files, and throws any other. */
    private @Nullable QuernException tryLoad(Commit commit, Recorded recorded) {
        try {
            List<SourceRecord> records =
                    commit.files().parallelStream().map(recorded::next).toList();
            List<String> paths = commit.loaded().stream()
                    .map(file -> run.folder.locationOf(file.name()))
                    .toList();
            LoadRequest request =
                    new LoadRequest(table, new LoadRequest.Files(paths, run.folder.root), feed.section().mode);
            run.host.load(
                    request.withoutReruns().withBeforeCommit(write -> {
                        requireUnchanged(commit);
                        write.record(records);
                    }),
                    feed.section().loadOptions);
            notice("Recorded %s as loaded.".formatted(Commit.describe(commit.loaded())));
            return null;
        } catch (QuernException failure) {
            boolean ofTheWarehouse = failure.code() == ErrorCode.IO_ERROR
                    && !String.valueOf(failure.getMessage()).contains(run.folder.locationOf(""))
                    && firstChanged(commit) == null;
            if (ofTheWarehouse || OF_THE_TABLE.contains(failure.code())) {
                throw failure;
            }
            return failure;
        }
    }

    private void requireUnchanged(Commit commit) {
        DropFile changed = firstChanged(commit);
        if (changed != null) {
            throw new QuernException(
                    ErrorCode.BAD_INPUT_FILE, run.folder.locationOf(changed.name()) + " changed while it was read");
        }
    }

    private @Nullable DropFile firstChanged(Commit commit) {
        for (DropFile file : commit.files()) {
            boolean recent = Math.max(file.modified(), file.statusChanged()) > run.started - TICK_NANOS;
            if (!run.folder.isUnchanged(file)
                    || (recent && !run.folder.digest(file).equals(run.folder.presentDigest(file)))) {
                return file;
            }
        }
        return null;
    }

    /** Whatever is wrong with a file that is still being written may come right. */
    private void explain(Commit commit, QuernException failure) {
        DropFile changed;
        try {
            changed = firstChanged(commit);
        } catch (QuernException unreadable) {
            changed = null;
        }
        String message = String.valueOf(failure.getMessage());
        if (changed != null) {
            notice("Left %s for a later run: it changed while it was read.".formatted(changed.name()));
        } else if (message.contains(run.folder.locationOf(""))) {
            report(failure);
        } else {
            report(new QuernException(
                    failure.code(),
                    "cannot load %s: %s".formatted(Commit.describe(commit.loaded()), message),
                    failure));
        }
    }

    /** Records files in a commit with no rows, so that the next run need not read them. */
    private void note(List<DropFile> files, Recorded recorded) {
        List<SourceRecord> records = files.stream()
                .filter(run.folder::isUnchanged)
                .map(recorded::next)
                .toList();
        if (!records.isEmpty()) {
            try (HeldWarehouse warehouse = run.warehouse.hold();
                    StagedWrite write = warehouse.table(table).append()) {
                write.record(records);
                write.commit(List.of());
            }
        }
    }

    private void notice(String sentence) {
        if (said.add(sentence)) {
            run.host.notice(sentence);
        }
    }

    private void report(QuernException failure) {
        if (said.add(failure.describe())) {
            run.host.failed(table, failure);
        }
    }
}

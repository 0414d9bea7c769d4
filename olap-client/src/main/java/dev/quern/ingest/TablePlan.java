package dev.quern.ingest;

import dev.quern.ingest.Recorded.Standing;
import dev.quern.statement.LoadRequest;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Decides which of a table's files to load, in which commits, and says why the others are not. */
final class TablePlan {
    /** A load holds the header of each of its files. */
    private static final int MAX_APPENDED_FILES = 1000;

    private final Ingest run;
    private final Feed feed;
    private final Recorded recorded;

    /** In order. */
    final List<Commit> commits = new ArrayList<>();

    /** Files to record as they are now. */
    final List<DropFile> noted = new ArrayList<>();

    final List<String> notices = new ArrayList<>();
    final List<QuernException> failures = new ArrayList<>();

    private final List<DropFile> waiting = new ArrayList<>();

    /** What is to become of one file. */
    private enum Need {
        NOTHING,
        LOAD,
        /** It cannot be loaded now, and its turn must not be skipped. */
        WAIT
    }

    /** What it means that a loaded file has changed. */
    private enum Change {
        REPLACES,
        FAILS,
        /** Its delivery has been followed by another, so even a file that joins it would bring old rows back. */
        OF_ANY_FILE_FAILS
    }

    TablePlan(Ingest run, Feed feed, Recorded recorded) {
        this.run = run;
        this.feed = feed;
        this.recorded = recorded;
        if (feed.section().mode == LoadRequest.Mode.APPEND) {
            planAppends();
        } else {
            planReplacements();
        }
        if (!waiting.isEmpty()) {
            notices.add("Left %s for a later run: a file must be closed, and unchanged for the quiet period of %s s."
                    .formatted(
                            Commit.describe(waiting),
                            BigDecimal.valueOf(run.quietPeriod.toMillis(), 3)
                                    .stripTrailingZeros()
                                    .toPlainString()));
        }
    }

    private void planAppends() {
        List<DropFile> ready = feed.files().stream()
                .filter(file -> need(file, Change.FAILS) == Need.LOAD)
                .toList();
        for (int from = 0; from < ready.size(); from += MAX_APPENDED_FILES) {
            commits.add(new Commit(ready.subList(from, Math.min(ready.size(), from + MAX_APPENDED_FILES)), List.of()));
        }
    }

    /** A delivery is loaded whole, and after those before it, so that older rows never take the place of newer ones. */
    private void planReplacements() {
        String newest = feed.lastDelivery(recorded.names()).map(Feed::orderOf).orElse("");
        List<DropFile> behind = new ArrayList<>();
        boolean blocked = false;
        for (Map.Entry<String, List<DropFile>> entry : feed.deliveries().entrySet()) {
            List<DropFile> delivery = entry.getValue();
            Change change = Feed.orderOf(entry.getKey()).compareTo(newest) >= 0
                    ? Change.REPLACES
                    : delivery.stream().anyMatch(file -> recorded.names().contains(file.name()))
                            ? Change.OF_ANY_FILE_FAILS
                            : Change.FAILS;
            List<Need> needs = delivery.stream().map(file -> need(file, change)).toList();
            if (needs.contains(Need.WAIT)) {
                blocked = true;
            } else if (needs.contains(Need.LOAD) && !isQuiet(run.folder.lastWrittenIn(entry.getKey(), run.started))) {
                waiting.addAll(delivery);
                blocked = true;
            } else if (!needs.contains(Need.LOAD)) {
                warnOfLostParts(entry.getKey(), delivery);
            } else if (blocked) {
                behind.addAll(delivery);
            } else {
                if (change == Change.FAILS) {
                    notices.add("%s comes late, so its rows take the place of those of later files."
                            .formatted(entry.getKey()));
                }
                noted.removeAll(new HashSet<>(delivery));
                commits.add(new Commit(
                        delivery.stream().filter(file -> file.bytes() > 0).toList(),
                        delivery.stream().filter(file -> file.bytes() == 0).toList()));
            }
        }
        if (!behind.isEmpty()) {
            notices.add("Left %s until the files before are loaded.".formatted(Commit.describe(behind)));
        }
        if (feed.section().mode == LoadRequest.Mode.REPLACE && commits.size() > 1) {
            Commit last = commits.remove(commits.size() - 1);
            List<DropFile> older =
                    commits.stream().flatMap(commit -> commit.files().stream()).toList();
            notices.add("Passing over %s for %s.".formatted(Commit.describe(older), Commit.describe(last.loaded())));
            commits.clear();
            commits.add(new Commit(
                    last.loaded(),
                    Stream.concat(older.stream(), last.skipped().stream()).toList()));
        }
    }

    /** Files may be cleared away at any time, so only the user knows whether the table should lose their rows. */
    private void warnOfLostParts(String name, List<DropFile> delivery) {
        if (!Collections.disjoint(new HashSet<>(noted), delivery)
                && recorded.names().stream()
                                .filter(source -> source.startsWith(name + "/"))
                                .count()
                        > delivery.size()) {
            notices.add(
                    "%s was written again with fewer files, whose rows the table still has. Run again with --reload %1$s to load it as it is now."
                            .formatted(name));
        }
    }

    private Need need(DropFile file, Change change) {
        try {
            if (file.trouble() != null) {
                throw new IOException(file.trouble());
            }
            return need(file, recorded.standing(file), change);
        } catch (IOException e) {
            fail(file, DropFolder.cannotRead(run.folder.locationOf(file.name()), e));
        } catch (QuernException e) {
            fail(file, e);
        }
        return Need.WAIT;
    }

    private Need need(DropFile file, Standing standing, Change change) throws IOException {
        boolean appends = feed.section().mode == LoadRequest.Mode.APPEND;
        if (standing == Standing.LOADED || standing == Standing.TOUCHED) {
            if (standing == Standing.TOUCHED) {
                noted.add(file);
            }
            if (appends && run.reloaded.contains(file.name())) {
                notices.add("Not loading %s again: it has not changed.".formatted(file.name()));
            }
            return !appends && run.reloaded.contains(file.name()) ? Need.LOAD : Need.NOTHING;
        } else if (standing == Standing.RENAMED || run.accepts(file, standing == Standing.CHANGED)) {
            String why = standing == Standing.RENAMED ? "it was loaded under another name" : "it is accepted as it is";
            notices.add("Not loading %s: %s.".formatted(file.name(), why));
            noted.add(file);
            return Need.NOTHING;
        } else if ((standing == Standing.CHANGED ? change != Change.REPLACES : change == Change.OF_ANY_FILE_FAILS)
                && !run.reloaded.contains(file.name())) {
            fail(file, changed(file, standing));
            return Need.NOTHING;
        } else if (!isQuiet(file.lastWritten(run.started)) || run.folder.isBeingWritten(file)) {
            waiting.add(file);
            return Need.WAIT;
        } else if (file.bytes() == 0) {
            notices.add("Skipped %s, which is empty.".formatted(file.name()));
            return Need.NOTHING;
        }
        return Need.LOAD;
    }

    private boolean isQuiet(long lastWritten) {
        long quiet = run.quietPeriod.toNanos();
        return quiet == 0 || lastWritten <= run.started - quiet;
    }

    /** What has changed again since the listing, perhaps to be loaded by another run, is for the next run to judge. */
    private void fail(DropFile file, QuernException failure) {
        if (file.trouble() != null || run.folder.isUnchanged(file)) {
            failures.add(failure);
        }
    }

    private QuernException changed(DropFile file, Standing standing) {
        String effect = feed.section().mode == LoadRequest.Mode.APPEND
                ? "to append all of its rows to those that it gave before"
                : "to load it over the rows of later files";
        return new QuernException(
                ErrorCode.BAD_INPUT_FILE,
                "%s %s. Restore or remove it, or run again with --accept FILE to leave the table as it is, or with --reload FILE %s"
                        .formatted(
                                run.folder.locationOf(file.name()),
                                standing == Standing.NEW
                                        ? "has joined a delivery that was loaded"
                                        : "has changed since it was loaded",
                                effect));
    }
}

package dev.quern.ingest;

import dev.quern.table.SourceRecord;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a table has recorded of its sources, beside the files that are there now. */
final class Recorded {
    /** What a file is to the table. */
    enum Standing {
        NEW,
        LOADED,
        /** It has the contents that were loaded, but other times. */
        TOUCHED,
        /** It is a file that was loaded under another name. */
        RENAMED,
        CHANGED
    }

    /** What a file keeps when it is renamed. */
    private record Mark(long bytes, long modified) {}

    private final DropFolder folder;
    private final Map<String, SourceRecord> sources;

    /** The sources whose name now stands for no file, or for another. */
    private final Map<Mark, List<SourceRecord>> departed = new HashMap<>();

    Recorded(DropFolder folder, Map<String, SourceRecord> sources, List<DropFile> files) {
        this.folder = folder;
        this.sources = sources;
        Map<String, Mark> present = new HashMap<>();
        files.forEach(file -> present.put(file.name(), new Mark(file.bytes(), file.modified())));
        for (SourceRecord source : sources.values()) {
            Mark mark = new Mark(source.bytes(), source.modified());
            if (!mark.equals(present.get(source.name()))) {
                departed.computeIfAbsent(mark, unused -> new ArrayList<>()).add(source);
            }
        }
    }

    /** Reads the file only if its size and times leave the answer open. */
    Standing standing(DropFile file) {
        SourceRecord source = sources.get(file.name());
        if (source != null && file.looksLike(source)) {
            return Standing.LOADED;
        } else if (source != null && source.bytes() == file.bytes() && holds(file, source)) {
            return Standing.TOUCHED;
        }
        List<SourceRecord> alike = departed.getOrDefault(new Mark(file.bytes(), file.modified()), List.of());
        if (alike.stream().anyMatch(earlier -> holds(file, earlier))) {
            return Standing.RENAMED;
        }
        return source == null ? Standing.NEW : Standing.CHANGED;
    }

    Set<String> names() {
        return sources.keySet();
    }

    private boolean holds(DropFile file, SourceRecord source) {
        return folder.digest(file).equals(source.digest());
    }

    /** What a commit is to record of the file. */
    SourceRecord next(DropFile file) {
        SourceRecord source = sources.get(file.name());
        return new SourceRecord(
                file.name(),
                source == null ? 1 : source.revision() + 1,
                file.bytes(),
                file.modified(),
                file.statusChanged(),
                folder.digest(file));
    }
}

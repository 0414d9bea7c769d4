package dev.quern.statement;

import dev.quern.attach.AttachedTable;
import dev.quern.sql.Statement;
import dev.quern.table.Table;
import dev.quern.type.Plural;
import java.util.ArrayList;
import java.util.List;

/** Runs REFRESH. */
final class Refreshes {
    private Refreshes() {}

    /** Returns what was found, in words. */
    static String run(Statement.Refresh refresh) {
        List<String> found = new ArrayList<>();
        for (Table table : refresh.tables()) {
            if (table instanceof AttachedTable attached) {
                attached.refresh();
                found.add("table \"%s\" has %s in %s"
                        .formatted(
                                table.name(),
                                Plural.count(table.snapshot().liveRows(), "row"),
                                Plural.count(attached.fileCount(), "file")));
            } else {
                found.add("table \"%s\" is not attached, and is always up to date".formatted(table.name()));
            }
        }
        return found.isEmpty() ? "no table is attached" : String.join("; ", found);
    }
}

package dev.quern.cli;

import dev.quern.sql.SqlWording;
import java.time.Instant;
import org.jline.reader.impl.history.DefaultHistory;

/** Leaves out the statements that may set a password. */
final class ShellHistory extends DefaultHistory {
    @Override
    public void add(Instant time, String line) {
        if (!SqlWording.definesUser(line)) {
            super.add(time, line);
        }
    }
}

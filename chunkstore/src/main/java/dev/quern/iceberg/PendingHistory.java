package dev.quern.iceberg;

import dev.quern.table.Moment;
import dev.quern.table.Reclaimed;
import dev.quern.table.TableHistory;
import dev.quern.table.TableName;
import dev.quern.table.TableSnapshot;
import dev.quern.table.Transaction;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The committed history of a table, which a transaction may read but not change. It is null for a new table. */
record PendingHistory(TableName name, @Nullable TableHistory committed) implements TableHistory {
    @Override
    public List<Entry> entries() {
        return committed == null ? List.of() : committed.entries();
    }

    @Override
    public TableSnapshot snapshot(Moment moment) {
        if (committed == null) {
            throw new QuernException(
                    ErrorCode.UNKNOWN_SNAPSHOT,
                    "table \"%s\" has no versions until its transaction commits.".formatted(name));
        }
        return committed.snapshot(moment);
    }

    @Override
    public long rollBack(Moment moment) {
        throw Transaction.irreversible("ALTER TABLE ... ROLLBACK");
    }

    @Override
    public Reclaimed vacuum(Duration retention, Runnable checkpoint) {
        throw Transaction.irreversible("VACUUM");
    }
}

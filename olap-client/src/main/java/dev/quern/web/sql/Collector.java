package dev.quern.web.sql;

import static java.util.Objects.requireNonNull;

import dev.quern.memory.MemoryBudget;
import dev.quern.session.Connection;
import dev.quern.session.ResultHandler;
import dev.quern.type.DataType;
import dev.quern.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes what one statement produces, and ends a query as a LIMIT would once it has more rows than may be kept. */
final class Collector implements ResultHandler, AutoCloseable {
    private static final int MOST_NOTICES = 100;

    private final Connection connection;
    private final MemoryBudget budget;
    private final long mostRows;
    private final long mostBytes;
    private final RunPlan plan = new RunPlan();
    private final List<String> notices = new ArrayList<>();
    private int unlistedNotices;
    private @Nullable Result result;
    private volatile boolean truncated;

    Collector(Connection connection, MemoryBudget budget, long mostRows, long mostBytes) {
        this.connection = connection;
        this.budget = budget;
        this.mostRows = mostRows;
        this.mostBytes = mostBytes;
    }

    @Override
    public void columns(List<String> names, List<DataType> types) {
        result = new Result(
                names, types, connection.timeZone(), connection.outputThreads(), connection.roomFor(types, budget));
    }

    @Override
    public void batch(Batch batch) {
        Result kept = requireNonNull(result);
        int count = kept.bytes() >= mostBytes ? 0 : (int) Math.min(batch.rowCount(), mostRows - kept.rowCount());
        if (count > 0) {
            kept.add(batch, count);
        }
        if (count < batch.rowCount()) {
            truncated = true;
        }
    }

    @Override
    public boolean wantsMore() {
        return !truncated;
    }

    @Override
    public void notice(String message) {
        if (notices.size() < MOST_NOTICES) {
            notices.add(message);
        } else {
            unlistedNotices++;
        }
    }

    @Override
    public RunPlan observer() {
        return plan;
    }

    List<String> notices() {
        List<String> all = new ArrayList<>(notices);
        if (unlistedNotices > 0) {
            all.add("and %d more notices".formatted(unlistedNotices));
        }
        return all;
    }

    /** Null if the statement has no columns. */
    @Nullable
    Result result() {
        return result;
    }

    boolean isTruncated() {
        return truncated;
    }

    @Override
    public void close() {
        if (result != null) {
            result.close();
        }
    }
}

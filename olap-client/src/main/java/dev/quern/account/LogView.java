package dev.quern.account;

import java.util.List;
import java.util.function.Supplier;

/** The log at one moment, as one reader may see it. */
public final class LogView {
    public static final LogView EMPTY = new LogView(List.of(), List::of);

    private final List<QueryRecord> queries;
    private final Supplier<List<StatementTotal>> totals;

    LogView(List<QueryRecord> queries, Supplier<List<StatementTotal>> totals) {
        this.queries = queries;
        this.totals = totals;
    }

    /** Each statement once, by id. */
    public List<QueryRecord> queries() {
        return queries;
    }

    /** By hour. They also cover statements whose own records are gone. */
    public List<StatementTotal> totals() {
        return totals.get();
    }
}

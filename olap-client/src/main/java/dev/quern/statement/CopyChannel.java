package dev.quern.statement;

import dev.quern.sql.CopyFormat;
import dev.quern.type.Field;
import dev.quern.vector.Batch;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** A client that COPY can take rows from, or give rows to. */
public interface CopyChannel {
    /** Asks for rows, and returns after the last. Each batch is borrowed. */
    void receive(CopyFormat format, List<Field> columns, Execution execution, Consumer<Batch> rows);

    /** Sends what the query gives its sink. */
    Outcome send(CopyFormat format, Function<ResultSink, Outcome> query);
}

package dev.quern.statement;

import dev.quern.type.DataType;
import dev.quern.vector.Batch;
import java.util.List;

/** Takes what one statement produces. Calls come from any thread, but from one at a time. */
public interface ResultSink {
    /** Called once, before any rows, by each statement that has a result, even an empty one. */
    void columns(List<String> names, List<DataType> types);

    /** Takes at least one row. The batch is borrowed until the call returns. Throwing fails the statement. */
    void batch(Batch batch);

    /** Once this is false, a query ends early, as it would at a LIMIT. */
    default boolean wantsMore() {
        return true;
    }

    /** Something that the user should know, but that is no failure. */
    default void notice(String message) {}
}

package dev.quern.statement;

import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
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

    /** The other end of COPY's STDIN and STDOUT. */
    default CopyChannel copyChannel() {
        throw new QuernException(
                ErrorCode.NOT_SUPPORTED,
                "COPY with STDIN or STDOUT is for the server's clients. Use quern load, or quern sql --format csv.");
    }

    /** Something that the user should know, but that is no failure. */
    default void notice(String message) {}
}

package dev.quern.format.source;

import dev.quern.type.ErrorCode;
import org.jspecify.annotations.Nullable;

/** What a task has to tell its load besides rows, as plain data. */
public sealed interface InputRemark {
    record Notice(String sentence) implements InputRemark {}

    /** A bad row that was left out. The message is that of the failure that it would have been. */
    record Rejection(
            String place,
            @Nullable String column,
            @Nullable String value,
            ErrorCode code,
            String message,
            String rawRow)
            implements InputRemark {}
}

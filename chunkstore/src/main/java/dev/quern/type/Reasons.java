package dev.quern.type;

import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Objects;

/** Why a library failed, in words that can follow a colon in a message. */
public final class Reasons {
    /** Where the exceptions of Hadoop go on to the server's stack trace, or to a wiki that has closed. */
    private static final List<String> ENDINGS = List.of("\n\tat ", "; For more details see:");

    private Reasons() {}

    public static String of(Throwable failure) {
        String reason = Objects.requireNonNullElse(failure.getMessage(), failure.toString());
        for (String ending : ENDINGS) {
            int at = reason.indexOf(ending);
            reason = at < 0 ? reason : reason.substring(0, at);
        }
        // These exceptions have only the path for a message.
        if (failure instanceof AccessDeniedException) {
            return reason + ": permission denied";
        }
        return failure instanceof NoSuchFileException ? reason + " is missing" : reason;
    }
}

package dev.quern.session;

import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Lengths of time, as settings write them. */
public final class Durations {
    private Durations() {}

    /** A bare number is seconds. Fails with INVALID_PARAMETER, in whose message the value has that name. */
    public static Duration parse(String name, String text) {
        Syntax<Duration> syntax = Syntax.duration(TimeUnit.SECONDS);
        return syntax.parser()
                .apply(text)
                .orElseThrow(() -> new QuernException(
                        ErrorCode.INVALID_PARAMETER, "%s is %s, not '%s'".formatted(name, syntax.expected(), text)));
    }
}

package dev.quern.session;

import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;

/** The definition of one setting. */
record Setting<T>(String name, T defaultValue, Syntax<T> syntax, String description) {
    T parse(String text) {
        return syntax.parser()
                .apply(text.strip())
                .orElseThrow(() -> new QuernException(
                        ErrorCode.INVALID_PARAMETER,
                        "'%s' is not a value of %s, which takes %s".formatted(text, name, syntax.expected())));
    }
}

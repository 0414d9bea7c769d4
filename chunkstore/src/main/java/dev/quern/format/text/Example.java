package dev.quern.format.text;

import org.jspecify.annotations.Nullable;

/**
 * A value of the input, for a message.
 *
 * @param line 0 if the location says all that is known
 */
public record Example(String text, String location, long line) {
    /** The earlier if both are of one file, and otherwise the first that there is. */
    public static @Nullable Example first(@Nullable Example one, @Nullable Example other) {
        return one == null || (other != null && other.location.equals(one.location) && other.line < one.line)
                ? other
                : one;
    }

    @Override
    public String toString() {
        return "%s%s has \"%s\"".formatted(location, line > 0 ? ", line " + line : "", text);
    }
}

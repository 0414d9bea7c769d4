package dev.quern.format;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The texts that stand for NULL: the user's, or else those that programs usually write. */
final class NullWords {
    private static final int LONGEST_USUAL = 4;

    private final byte @Nullable [] chosen;

    NullWords(@Nullable String chosen) {
        this.chosen = chosen == null ? null : chosen.strip().getBytes(StandardCharsets.UTF_8);
    }

    boolean isChosen() {
        return chosen != null;
    }

    /** The text is trimmed, and not empty. */
    boolean matches(byte[] text, int start, int length) {
        if (chosen != null) {
            return Arrays.equals(text, start, start + length, chosen, 0, chosen.length);
        }
        return length <= LONGEST_USUAL
                && ((text[start] | 0x20) == 'n' || text[start] == '\\')
                && ExactParser.meansNull(text, start, length);
    }
}

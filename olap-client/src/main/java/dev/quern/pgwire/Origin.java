package dev.quern.pgwire;

import dev.quern.sql.SqlScript;
import dev.quern.type.QuernException;
import dev.quern.type.QuernException.Position;

/**
 * Where a statement lies in what its client sent, so that an error can point there.
 *
 * @param text in which the failure's line and column are counted
 * @param offset the characters that the client sent before it
 */
record Origin(String text, int offset) {
    static final Origin NONE = new Origin("", 0);

    /** In characters from 1, or 0 if the failure has no place. */
    int positionOf(QuernException failure) {
        Position place = failure.position();
        return place == null || text.isEmpty() ? 0 : offset + SqlScript.charactersBefore(text, place) + 1;
    }
}

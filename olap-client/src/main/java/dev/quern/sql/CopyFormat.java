package dev.quern.sql;

import dev.quern.output.CsvStyle;
import java.util.Set;

/**
 * How rows are spelled while COPY takes them from a client or gives them to one.
 *
 * @param style of which the text format has only the delimiter, the NULL and the encoding
 * @param forceNull the positions of the columns in which NULL may be quoted
 * @param forceNotNull the positions of the columns in which the spelling of NULL is a value
 */
public record CopyFormat(
        Kind kind, Header header, CsvStyle style, char escape, Set<Integer> forceNull, Set<Integer> forceNotNull) {
    /** PostgreSQL's formats. */
    public enum Kind {
        TEXT,
        CSV,
        BINARY
    }

    /** Whether the first line names the columns, and whether those names are checked. */
    public enum Header {
        NONE,
        PRESENT,
        MATCH
    }
}

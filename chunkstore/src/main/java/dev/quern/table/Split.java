package dev.quern.table;

import dev.quern.type.Field;
import java.util.List;
import java.util.Optional;

/** The part of a source that one map task can read on its own: for a table, one chunk. */
public interface Split extends Bounded {
    /** Exact for a chunk, ghost rows included, and an estimate for an input file. */
    long rowCount();

    long storedBytes();

    /** The file, if the split is a chunk. */
    default Optional<String> location() {
        return Optional.empty();
    }

    /** What its partition rules out beyond its bounds, if anything. */
    default Optional<ValueSieve> sieve() {
        return Optional.empty();
    }

    /** Starts reading. The zones will be asked only for the given fields. */
    ZoneStream open(List<Field> fields, ReadContext context);
}

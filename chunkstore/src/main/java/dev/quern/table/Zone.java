package dev.quern.table;

import dev.quern.type.Field;
import dev.quern.vector.Batch;
import dev.quern.vector.Bits;
import dev.quern.vector.Selection;
import dev.quern.vector.StoredColumn;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The unit of pruning, caching and work for one thread: in a chunk, a Parquet row group. */
public interface Zone extends Bounded {
    /** Rows a zone by default. A column of 32-bit values then stays below the garbage collector's humongous size. */
    int DEFAULT_ROWS = 30 * Batch.DEFAULT_ROWS;

    /** Ghost rows included. */
    int rowCount();

    /** The position of the first row in its split. */
    long firstPosition();

    /** The share of its split's stored bytes. */
    long storedBytes();

    /** About what a thread holds while it reads these fields, or 0 if that is not known. */
    default long decodedBytes(List<Field> fields) {
        return 0;
    }

    /** False where the bounds are another program's word, which may skip the zone but never lets a row through. */
    default boolean hasOwnBounds() {
        return true;
    }

    /** A {@link Bits} bitmap of this zone's ghost rows, or null if it has none. It is read when first asked for, and shared. */
    default long @Nullable [] deleted() {
        return null;
    }

    /**
     * Reads a column, which is indexed by row of the zone. Only the {@code needed} rows, which ascend, are sure to be
     * decoded. The column is borrowed until the context reads the same field again.
     */
    StoredColumn column(Field field, Selection needed, ReadContext context);
}

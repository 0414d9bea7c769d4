package dev.quern.table;

import dev.quern.file.ByteRange;
import dev.quern.parquet.PageBounds;
import dev.quern.type.Field;
import dev.quern.type.Value;
import dev.quern.vector.FlatVector;
import dev.quern.vector.Selection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A zone of a Parquet file, which can tell more of a column than its bounds without decoding it. */
public interface IndexedZone extends Zone {
    long storedBytes(Field field);

    /** Null if they are not known. */
    @Nullable
    PageBounds pages(Field field, ReadContext context);

    /** Immutable, and with every value of the column, NULL included; or null if there is no such dictionary. */
    @Nullable
    FlatVector dictionary(Field field, ReadContext context);

    /** False only if a Bloom filter shows that no row has any of the values, of which none is NULL. */
    boolean mayHold(Field field, List<Value> values, ReadContext context);

    /** About which parts of the file {@link #column} would read. None if the column is resident. */
    List<ByteRange> ranges(Field field, Selection needed, ReadContext context);
}

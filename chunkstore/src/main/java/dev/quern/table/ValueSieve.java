package dev.quern.table;

import dev.quern.type.Field;
import dev.quern.type.Value;
import java.util.List;

/** Knows of some values that they are absent from some rows, as a Bloom filter or a hash partition does. */
public interface ValueSieve {
    /** False only if no row has any of the values, none of which is NULL. */
    boolean mayHold(Field field, List<Value> values);
}

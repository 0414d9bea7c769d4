package dev.quern.table;

import dev.quern.type.Field;
import java.util.List;
import java.util.OptionalLong;

/** An unchanging set of rows that a scan can read: a table's snapshot, input files or generated rows. Thread-safe. */
public interface TableSource extends Bounded {
    List<Field> fields();

    /** Exact for a table, and an estimate for input files. */
    long rowCount();

    /** About how many different values a field has, NULL aside, if that is known without reading them. */
    default OptionalLong distinctValues(Field field) {
        return OptionalLong.empty();
    }

    /** In row order. */
    List<? extends Split> splits();
}

package dev.quern.table;

import dev.quern.type.ColumnBounds;
import dev.quern.type.Value;
import java.util.List;

/**
 * Some row groups of a Parquet file that Quern did not write, and how its columns become a table's. Plain data.
 *
 * @param modified the time at which the file was listed as last changed, or {@link #UNLISTED}
 * @param number which of {@code count} runs of row groups it is, from 0
 * @param byId whether columns are found by their field ids, as in Iceberg, and not by name
 * @param aliases where columns are found by id, the names that stand for them in a file without ids
 * @param constants the values of fields that the file has no column for; any others are NULL
 */
public record ForeignPart(
        long fileBytes,
        long modified,
        int number,
        int count,
        boolean byId,
        List<Alias> aliases,
        List<Constant> constants) {
    /** For a file that only a manifest has told of. */
    public static final long UNLISTED = Long.MIN_VALUE;

    public record Alias(int fieldId, String name) {}

    public record Constant(int fieldId, Value value) {
        public ColumnBounds bounds() {
            if (value instanceof Value.OfDouble real && Double.isNaN(real.value())) {
                return ColumnBounds.UNKNOWN;
            }
            return value.isNull() ? ColumnBounds.ALL_NULL : new ColumnBounds(value, value, false, true);
        }
    }

    /** Into how many parts a file is cut, so that each is about as large as a chunk. */
    public static int countFor(long fileBytes, int rowGroups) {
        return (int) Math.max(1, Math.min(rowGroups, (fileBytes - 1) / WriteTarget.MAX_CHUNK_BYTES + 1));
    }

    /** Where one of so many equal shares of a total begins. */
    public static long share(long total, int number, int count) {
        return total / count * number + total % count * number / count;
    }
}

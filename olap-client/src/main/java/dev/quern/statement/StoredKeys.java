package dev.quern.statement;

import dev.quern.table.TableSnapshot;
import dev.quern.type.ColumnBounds;
import dev.quern.type.Field;
import dev.quern.type.Value;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Says, again and again, whether a snapshot has certain primary keys. Bounds answer for keys that ascend, and a query for
 * the rest, until so many queries have run that it pays to read all the keys into a filter.
 */
final class StoredKeys {
    /** A query costs about as much as putting so many keys in the filter. */
    private static final long KEYS_PER_QUERY = 5_000;

    /** One new key in so many still needs a query. */
    private static final long BITS_PER_KEY = 64;

    private static final int MAX_BITS = 1 << 25;

    private final KeyRows rows;
    private long queries;
    private @Nullable BitSet filter;

    StoredKeys(TableSnapshot snapshot, List<Field> key) {
        this.rows = new KeyRows("stored rows", snapshot, key, key);
    }

    /** How many of these distinct keys it has. */
    long count(Collection<List<Value>> keys, Execution execution) {
        List<List<Value>> suspects = keys.stream().filter(this::mayHold).toList();
        if (suspects.isEmpty()) {
            return 0;
        }
        long count = rows.rows().rowCount();
        if (filter == null && ++queries * KEYS_PER_QUERY > count && count < MAX_BITS / 4) {
            filter = read((int) Math.min(MAX_BITS, (count + 1) * BITS_PER_KEY), execution);
        }
        return execution.aside().query(execution.planQuery(rows.keysAmong(suspects)), batch -> {});
    }

    private boolean mayHold(List<Value> key) {
        for (int i = 0; i < key.size(); i++) {
            if (!rows.rows()
                    .bounds(rows.key().get(i))
                    .mayOverlap(new ColumnBounds(key.get(i), key.get(i), false, true))) {
                return false;
            }
        }
        return filter == null || filter.get(bit(key, filter));
    }

    private BitSet read(int bits, Execution execution) {
        BitSet seen = new BitSet(bits);
        Value[] key = new Value[rows.key().size()];
        new Keys(execution).run(rows.keys(), batch -> {
            for (int row = 0; row < batch.rowCount(); row++) {
                for (int i = 0; i < key.length; i++) {
                    key[i] = batch.column(i).value(row);
                }
                seen.set(bit(Arrays.asList(key), seen));
            }
            return true;
        });
        return seen;
    }

    private static int bit(List<Value> key, BitSet filter) {
        long hash = 0;
        for (Value value : key) {
            hash = (hash + value.hashCode()) * 0x9E3779B97F4A7C15L;
        }
        return (int) ((hash >>> Integer.SIZE) % filter.size());
    }
}

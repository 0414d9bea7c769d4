package dev.quern.cache;

import dev.quern.memory.MemoryBudget;
import dev.quern.parquet.Footer;
import dev.quern.parquet.PageIndexes;
import dev.quern.type.DataType;
import dev.quern.vector.StoredColumn;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Decoded columns, footers and page indexes of chunks, which never change and so never go stale. A file that others write has
 * its length and modification time in its name here. They live on whatever statements
 * leave of the budget. Thread-safe.
 */
public final class ColumnCache {
    private final MemoryBudget budget;
    private final LruMap entries;

    /** One column of one zone. A field whose type was widened decodes differently, so the type is part of it. */
    public record Key(String chunk, long zone, int fieldId, DataType type) {}

    private record IndexKey(String file, int column, DataType type) {}

    private record DerivedKey(Key column, Class<?> form) {}

    public ColumnCache(MemoryBudget budget) {
        this.budget = budget;
        this.entries = new LruMap(budget);
        budget.addReclaimer(entries);
    }

    /** Whether columns of this size can stay resident while statements run beside them. */
    public boolean fits(double bytes) {
        return bytes <= budget.limit() * 0.8;
    }

    /** Unlike {@link #find}, this does not count as a use. */
    public boolean holds(Key key) {
        return entries.holds(key);
    }

    public @Nullable StoredColumn find(Key key) {
        return (StoredColumn) entries.find(key);
    }

    /** Returns an immutable copy of a column whose every row is decoded, and keeps that if there is room. */
    public StoredColumn add(Key key, StoredColumn borrowed, int rows) {
        StoredColumn resident = ResidentColumns.copy(borrowed, rows);
        entries.add(key, resident, ResidentColumns.byteSize(resident, rows));
        return resident;
    }

    /** Gives a column another key, and says whether it is resident. */
    public boolean move(Key from, Key to) {
        return entries.move(from, to);
    }

    /** Something that was worked out from a column alone. There is one of each class. */
    public <T> @Nullable T findDerived(Key column, Class<T> form) {
        return form.cast(entries.find(new DerivedKey(column, form)));
    }

    public void addDerived(Key column, Object form, long bytes) {
        entries.add(new DerivedKey(column, form.getClass()), form, bytes);
    }

    public @Nullable Footer findFooter(String chunk) {
        return (Footer) entries.find(chunk);
    }

    public void addFooter(String chunk, Footer footer) {
        entries.add(chunk, footer, footer.byteSize());
    }

    /** Of a column of a file with this footer, by its place there. */
    public PageIndexes pageIndexes(String file, Footer footer, int column, DataType type) {
        IndexKey key = new IndexKey(file, column, type);
        PageIndexes indexes = (PageIndexes) entries.find(key);
        if (indexes == null) {
            indexes = new PageIndexes(footer, column, type);
            entries.add(key, indexes, indexes.byteSize());
        }
        return indexes;
    }

    /** Some form of a deletion vector, under a key of the caller's own type. */
    public <T> @Nullable T findGhosts(Object key, Class<T> form) {
        return form.cast(entries.find(key));
    }

    /** Gives up what it holds of such files, and under such keys of deletion vectors, unless that was used lately. */
    public void evict(Predicate<String> files, Predicate<Object> ghostKeys, Duration unused) {
        entries.evict(
                key -> {
                    String file = fileOf(key);
                    return file == null ? ghostKeys.test(key) : files.test(file);
                },
                unused);
    }

    /** What it holds of each file, without deletion vectors. */
    public Map<String, Long> bytesByFile() {
        Map<String, Long> sums = new HashMap<>();
        entries.forEachSize((key, bytes) -> {
            String file = fileOf(key);
            if (file != null) {
                sums.merge(file, bytes, Long::sum);
            }
        });
        return sums;
    }

    /** Null for the key of a deletion vector. */
    private static @Nullable String fileOf(Object key) {
        if (key instanceof Key column) {
            return column.chunk;
        } else if (key instanceof DerivedKey derived) {
            return derived.column.chunk;
        } else if (key instanceof IndexKey indexes) {
            return indexes.file;
        }
        return key instanceof String footer ? footer : null;
    }

    public void addGhosts(Object key, Object form, long bytes) {
        entries.add(key, form, bytes);
    }
}

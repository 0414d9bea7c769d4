package dev.quern.cache;

import dev.quern.memory.MemoryBudget;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A map that holds its entries' bytes in a budget, and gives up the least recently used first. A lookup takes no lock
 * and writes only to the entry that it finds. Thread-safe.
 */
final class LruMap implements MemoryBudget.Reclaimer {
    private static final int ENTRY_BYTES = 256;

    private final MemoryBudget budget;
    private final ConcurrentHashMap<Object, Entry> entries = new ConcurrentHashMap<>();
    private final AtomicLong heldBytes = new AtomicLong();

    /** The entries as they were once sorted, oldest first, so that one sort serves many evictions. */
    private final Deque<Victim> victims = new ArrayDeque<>();

    private static final class Entry {
        final Object value;
        final long bytes;
        volatile long lastUsed = System.nanoTime();

        Entry(Object value, long bytes) {
            this.value = value;
            this.bytes = bytes;
        }
    }

    private record Victim(Object key, long lastUsed) {}

    LruMap(MemoryBudget budget) {
        this.budget = budget;
    }

    @Nullable
    Object find(Object key) {
        Entry entry = entries.get(key);
        if (entry == null) {
            return null;
        }
        entry.lastUsed = System.nanoTime();
        return entry.value;
    }

    /** Gives each key with the bytes that its entry holds. This does not count as a use. */
    void forEachSize(ObjLongConsumer<Object> taker) {
        entries.forEach((key, entry) -> taker.accept(key, entry.bytes));
    }

    boolean holds(Object key) {
        return entries.containsKey(key);
    }

    /** Does nothing if the key is present, or if evicting every other entry would not make room. */
    void add(Object key, Object value, long valueBytes) {
        long bytes = valueBytes + ENTRY_BYTES;
        while (!budget.tryReserve(bytes)) {
            long missing = bytes - (budget.limit() - budget.reserved());
            if (missing > heldBytes.get() || reclaim(Math.max(1, missing)) == 0) {
                return;
            }
        }
        if (entries.putIfAbsent(key, new Entry(value, bytes)) == null) {
            heldBytes.addAndGet(bytes);
        } else {
            budget.release(bytes);
        }
    }

    /** Puts an entry under another key, and says whether there was one. This counts as a use. */
    synchronized boolean move(Object from, Object to) {
        Entry entry = entries.remove(from);
        if (entry != null) {
            entry.lastUsed = System.nanoTime();
            if (entries.putIfAbsent(to, entry) != null) {
                heldBytes.addAndGet(-entry.bytes);
                budget.release(entry.bytes);
            }
        }
        return entry != null;
    }

    /** Gives up the entries with such keys that have not been used for so long. */
    synchronized void evict(Predicate<Object> keys, Duration unused) {
        long usedSince = System.nanoTime() - unused.toNanos();
        entries.forEach((key, entry) -> {
            if (entry.lastUsed - usedSince <= 0 && keys.test(key) && entries.remove(key, entry)) {
                heldBytes.addAndGet(-entry.bytes);
                budget.release(entry.bytes);
            }
        });
        victims.clear();
    }

    @Override
    public synchronized long reclaim(long bytes) {
        long freed = 0;
        while (freed < bytes && !entries.isEmpty()) {
            if (victims.isEmpty()) {
                List<Victim> all = new ArrayList<>();
                entries.forEach((key, entry) -> all.add(new Victim(key, entry.lastUsed)));
                all.sort(Comparator.comparingLong(Victim::lastUsed));
                victims.addAll(all);
            }
            Victim victim = victims.remove();
            Entry entry = entries.get(victim.key);
            if (entry != null && entry.lastUsed == victim.lastUsed) {
                entries.remove(victim.key);
                freed += entry.bytes;
            }
        }
        heldBytes.addAndGet(-freed);
        budget.release(freed);
        return freed;
    }
}

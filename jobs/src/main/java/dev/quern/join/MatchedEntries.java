package dev.quern.join;

import dev.quern.memory.MemoryAccount;
import java.util.concurrent.atomic.AtomicInteger;

/** The entries of a full join's table that have had a match, which all the operators that probe it share. */
final class MatchedEntries {
    /** Not a bitmap, whose words threads would have to take turns at. */
    private final byte[] matched;

    private final AtomicInteger probing = new AtomicInteger();

    MatchedEntries(int entries, MemoryAccount memory) {
        this.matched = memory.grow(new byte[0], entries);
    }

    /** Every operator enters before any leaves. */
    void enter() {
        probing.incrementAndGet();
    }

    /** Returns true to the last operator, which alone may then ask for the entries that have had no match. */
    boolean leave() {
        return probing.decrementAndGet() == 0;
    }

    void mark(int[] entries, int count) {
        for (int i = 0; i < count; i++) {
            // A needless write would take the cache line from the other threads.
            if (matched[entries[i]] == 0) {
                matched[entries[i]] = 1;
            }
        }
    }

    /** 1 if the entry has had no match, and else 0. */
    int missed(int entry) {
        return 1 - matched[entry];
    }
}

package dev.quern.parquet;

import dev.quern.memory.MemoryAccount;
import dev.quern.vector.DistinctSketch;

/** What the earlier zones of a write have shown about one column. One thread at a time. */
final class ColumnHistory {
    final DistinctSketch sketch = new DistinctSketch();

    /** If the last zone had too many texts for a dictionary, how many different ones its first batch had. Otherwise 0. */
    int hopelessStart;

    /** As a reader would have it, if the column is kept. */
    final Dictionary dictionary;

    ColumnHistory(MemoryAccount memory) {
        dictionary = new Dictionary(memory);
    }
}

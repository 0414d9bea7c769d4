package dev.quern.operator;

import java.util.Collections;
import java.util.Map;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/** The counts of one stage. Thread-safe. */
public final class StageMetrics extends Counts {
    private final SortedMap<Integer, ScanSlice> slices = new ConcurrentSkipListMap<>();
    private final Map<Integer, StepMetrics> steps = new ConcurrentHashMap<>();

    /** The slice of a thread in this process. Slice 0 also has the chunks that the master index ruled out. */
    public ScanSlice slice(int number) {
        return slices.computeIfAbsent(number, unused -> new ScanSlice(this));
    }

    /** The same for a task.  */
    public ScanSlice slice(int number, @Nullable String host) {
        ScanSlice slice = slice(number);
        slice.ranOn(host);
        return slice;
    }

    /** By number. A scan that never started has none. */
    public SortedMap<Integer, ScanSlice> slices() {
        return Collections.unmodifiableSortedMap(slices);
    }

    /** The time of a step leaves out that of the steps after it. */
    public StepMetrics step(int index) {
        return steps.computeIfAbsent(index, unused -> new StepMetrics());
    }
}

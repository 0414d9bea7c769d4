package dev.quern.aggregate;

import static java.util.Objects.requireNonNull;

import dev.quern.memory.MemoryAccount;
import dev.quern.plan.AggregateCall;
import dev.quern.type.Value;
import dev.quern.vector.FlatVector;
import dev.quern.vector.VectorBuilder;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A discrete percentile of text or 128-bit decimals that come and go. It steps from the value that it gave last. */
final class MovingWidePercentile implements MovingAggregate {
    /** What the tree takes for a value, beside any text. */
    private static final long ENTRY_BYTES = 128;

    private final Percentile percentile;
    private final MemoryAccount memory;
    private final NavigableMap<Value, Long> times = new TreeMap<>(Value::compare);
    private long size;

    /** It need not be present any more. */
    private @Nullable Value latest;

    private long belowLatest;

    MovingWidePercentile(AggregateCall call, MemoryAccount memory) {
        this.percentile = Percentile.of(call);
        this.memory = memory.child();
    }

    @Override
    public void add(FlatVector values, int row) {
        if (!values.isNull(row)) {
            count(values.value(row), 1);
        }
    }

    @Override
    public void remove(FlatVector values, int row) {
        if (!values.isNull(row)) {
            count(values.value(row), -1);
        }
    }

    private void count(Value value, long change) {
        Long now = times.merge(value, change, (before, added) -> before + added == 0 ? null : before + added);
        long bytes = ENTRY_BYTES + (value instanceof Value.OfBytes text ? text.value().length : 0);
        if (now == null) {
            memory.release(bytes);
        } else if (now == change) {
            memory.reserve(bytes);
        }
        size += change;
        belowLatest += latest != null && Value.compare(value, latest) < 0 ? change : 0;
    }

    @Override
    public void appendResult(VectorBuilder results) {
        if (size == 0) {
            results.appendNull();
            return;
        }
        long rank = percentile.rank(size);
        Value value = latest == null ? times.firstKey() : latest;
        while (rank < belowLatest) {
            Map.Entry<Value, Long> lower = requireNonNull(times.lowerEntry(value));
            value = lower.getKey();
            belowLatest -= lower.getValue();
        }
        for (long own = times.getOrDefault(value, 0L); rank >= belowLatest + own; ) {
            Map.Entry<Value, Long> higher = requireNonNull(times.higherEntry(value));
            belowLatest += own;
            value = higher.getKey();
            own = higher.getValue();
        }
        latest = value;
        results.appendValue(value);
    }

    @Override
    public void clear() {
        times.clear();
        memory.close();
        size = 0;
        latest = null;
        belowLatest = 0;
    }
}

package dev.quern.vector;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.datasketches.hll.HllSketch;
import org.apache.datasketches.hll.TgtHllType;
import org.apache.datasketches.hll.Union;
import org.jspecify.annotations.Nullable;

/**
 * Estimates how many different values one column has. One thread at a time.
 *
 * <p>Feeding a HyperLogLog sketch costs more than encoding a value does. So a second sketch takes only the values whose
 * hash falls in one sixteenth of its range, and once that is sample enough, the first is given up. Sketches outlive the
 * process, so they hold only for as long as that
 * hash, and the one that {@link KeyHasher} gives text, stay the same.
 */
public final class DistinctSketch {
    private static final int LOG_REGISTERS = 11;
    private static final int SAMPLE_BITS = 4;
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    /** The most that one holds while it is written. */
    public static final int BYTES = 2 << LOG_REGISTERS;

    /** Fewer values are cheap enough to sketch whole. */
    private static final long MIN_VALUES_TO_SAMPLE = 1 << 16;

    /** With fewer distinct values, the sample would be off by more than about 6%. */
    private static final long MIN_DISTINCT_TO_SAMPLE = 1 << 12;

    private @Nullable HllSketch whole;
    private HllSketch sample;
    private long fed;

    public DistinctSketch() {
        this(new HllSketch(LOG_REGISTERS, TgtHllType.HLL_8), new HllSketch(LOG_REGISTERS, TgtHllType.HLL_8));
    }

    private DistinctSketch(@Nullable HllSketch whole, HllSketch sample) {
        this.whole = whole;
        this.sample = sample;
    }

    /** Takes a run of values, or of their hashes. The scratch array needs room for as many, and may be the same array. */
    public void add(long[] words, int from, int count, long[] scratch) {
        if (whole != null) {
            feed(whole, words, from, count);
            fed += count;
            if (fed > MIN_VALUES_TO_SAMPLE && whole.getEstimate() > MIN_DISTINCT_TO_SAMPLE) {
                whole = null;
            }
        }
        int sampled = 0;
        for (int i = from; i < from + count; i++) {
            long word = words[i];
            long mixed = word * MULTIPLIER;
            scratch[sampled] = word;
            sampled += (int) (((((mixed ^ (mixed >>> 32)) * MULTIPLIER) >>> (Long.SIZE - SAMPLE_BITS)) - 1) >>> 63);
        }
        feed(sample, scratch, 0, sampled);
    }

    private static void feed(HllSketch sketch, long[] words, int from, int count) {
        for (int i = from; i < from + count; i++) {
            sketch.update(words[i]);
        }
    }

    /** Takes the values of another too. */
    public void add(DistinctSketch other) {
        whole = whole == null || other.whole == null ? null : union(whole, other.whole);
        sample = union(sample, other.sample);
    }

    private static HllSketch union(HllSketch one, HllSketch other) {
        Union union = new Union(LOG_REGISTERS);
        union.update(one);
        union.update(other);
        return union.getResult(TgtHllType.HLL_8);
    }

    public long estimate() {
        return Math.round(whole != null ? whole.getEstimate() : sample.getEstimate() * (1 << SAMPLE_BITS));
    }

    /** The length of the sample's sketch, that sketch, and the whole one if it is kept. */
    public byte[] toBytes() {
        byte[] first = compact(sample);
        byte[] second = whole == null ? new byte[0] : compact(whole);
        return ByteBuffer.allocate(Integer.BYTES + first.length + second.length)
                .putInt(first.length)
                .put(first)
                .put(second)
                .array();
    }

    private static byte[] compact(HllSketch sketch) {
        return sketch.copyAs(TgtHllType.HLL_4).toCompactByteArray();
    }

    public static DistinctSketch of(byte[] bytes) {
        int second = Integer.BYTES + ByteBuffer.wrap(bytes).getInt();
        return new DistinctSketch(
                second == bytes.length ? null : HllSketch.heapify(Arrays.copyOfRange(bytes, second, bytes.length)),
                HllSketch.heapify(Arrays.copyOfRange(bytes, Integer.BYTES, second)));
    }
}

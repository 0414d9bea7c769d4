package dev.quern.join;

import dev.quern.memory.MemoryAccount;
import dev.quern.plan.PlanCodec;
import dev.quern.type.ColumnBounds;
import dev.quern.type.DataType;
import dev.quern.type.PhysicalType;
import dev.quern.vector.Bits;
import dev.quern.vector.FlatVector;
import dev.quern.vector.KeyHasher;
import dev.quern.vector.LongRange;
import dev.quern.vector.LongVector;
import dev.quern.vector.Vector;
import dev.quern.vector.VectorScratch;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * The keys of a build side that no one process holds, in bounded space. Tasks summarise their parts, and the client
 * merges all of those. Beside the extent and a Bloom filter it has a bit for each long modulo its size, which needs no
 * agreement on a range, and is an exact bitmap if the range turns out to be no wider. One thread only.
 */
public final class KeySummary {
    private static final long MAX_BITS = 1L << 26;
    private static final int ENTRY_BYTES = Integer.BYTES + Long.BYTES;

    private final long[] bloom;
    private final long[] wrapped;
    private final VectorScratch flattened = new VectorScratch();
    private final KeyHasher hasher = new KeyHasher();
    private ColumnBounds extent = ColumnBounds.NO_ROWS;
    private long rows;

    /** Each array holds the index and the value of every word that is not zero. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Part(long rows, ColumnBounds extent, byte[] bloom, byte[] wrapped) {}

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Whole(ColumnBounds extent, boolean exact, byte[] words) {}

    /** Summaries can be merged if they are made for the same limit, of which each takes at most a 64th. */
    public KeySummary(DataType type, long memoryLimit, MemoryAccount memory) {
        int words = Bits.words((int) Math.min(MAX_BITS, Long.highestOneBit(memoryLimit / 16 + 1)));
        this.bloom = memory.grow(new long[0], words);
        this.wrapped = memory.grow(new long[0], type.physical() == PhysicalType.LONG ? words : 0);
    }

    public void add(Vector column) {
        FlatVector keys = flattened.flatten(column);
        rows += keys.size();
        extent = extent.union(KeySet.extentOf(keys));
        Bloom.add(bloom, hasher.hash(new FlatVector[] {keys}, keys.size()), keys.size());
        if (keys instanceof LongVector longs) {
            for (int row = 0; row < keys.size(); row++) {
                if (!longs.isNull(row)) {
                    Bits.set(wrapped, place(longs.values()[row]));
                }
            }
        }
    }

    private int place(long key) {
        return (int) key & (wrapped.length * Long.SIZE - 1);
    }

    /** For another summary to {@link #merge}. */
    public byte[] part() {
        return PlanCodec.encode(new Part(rows, extent, sparse(bloom), sparse(wrapped)));
    }

    public void merge(byte[] encoded) {
        Part part = PlanCodec.decode(encoded, Part.class);
        rows += part.rows();
        extent = extent.union(part.extent());
        addSparse(part.bloom(), bloom);
        addSparse(part.wrapped(), wrapped);
    }

    private static byte[] sparse(long[] words) {
        ByteBuffer entries = ByteBuffer.allocate(ENTRY_BYTES
                * (int) Arrays.stream(words).filter(word -> word != 0).count());
        for (int i = 0; i < words.length; i++) {
            if (words[i] != 0) {
                entries.putInt(i).putLong(words[i]);
            }
        }
        return entries.array();
    }

    private static void addSparse(byte[] sparse, long[] words) {
        for (ByteBuffer entries = ByteBuffer.wrap(sparse); entries.hasRemaining(); ) {
            words[entries.getInt()] |= entries.getLong();
        }
    }

    /** For a join filter to carry, once every row of the build side is in it. */
    public byte[] whole() {
        LongRange range = KeySet.rangeOf(extent);
        boolean exact = wrapped.length > 0 && range.width() <= (long) wrapped.length * Long.SIZE;
        long[] words = exact ? unwrapped(range) : folded();
        ByteBuffer bytes = ByteBuffer.allocate(words.length * Long.BYTES);
        bytes.asLongBuffer().put(words);
        return PlanCodec.encode(new Whole(extent, exact, bytes.array()));
    }

    private long[] unwrapped(LongRange range) {
        long[] words = new long[Bits.words((int) range.width() + 1)];
        for (int i = 0; i < wrapped.length; i++) {
            for (long word = wrapped[i]; word != 0; word &= word - 1) {
                Bits.set(words, place((long) i * Long.SIZE + Long.numberOfTrailingZeros(word) - range.low()));
            }
        }
        return words;
    }

    private long[] folded() {
        long[] words = new long[(int) Math.min(bloom.length, Bloom.bitsFor(rows) / Long.SIZE)];
        for (int i = 0; i < bloom.length; i++) {
            words[i & (words.length - 1)] |= bloom[i];
        }
        return words;
    }

    static KeySet keys(byte[] encoded, MemoryAccount memory) {
        Whole whole = PlanCodec.decode(encoded, Whole.class);
        long[] words = memory.grow(new long[0], whole.words().length / Long.BYTES);
        ByteBuffer.wrap(whole.words()).asLongBuffer().get(words);
        return new KeySet(whole.extent(), whole.exact() ? KeySet.rangeOf(whole.extent()) : null, words, null);
    }
}

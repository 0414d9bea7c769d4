package dev.quern.aggregate;

import dev.quern.memory.MemoryAccount;
import dev.quern.vector.BytesBuilder;
import dev.quern.vector.BytesVector;
import dev.quern.vector.FlatVector;
import dev.quern.vector.KeyHasher;
import dev.quern.vector.LittleEndian;
import dev.quern.vector.LongBuilder;
import dev.quern.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.datasketches.hll.HllSketch;
import org.apache.datasketches.hll.TgtHllType;
import org.apache.datasketches.hll.Union;
import org.jspecify.annotations.Nullable;

/**
 * APPROX_COUNT_DISTINCT. A group keeps its first few hashes in a list, in arrays that all groups share, and only past
 * those gets a HyperLogLog sketch. A state is the hashes or the sketch, with the other column empty.
 */
final class DistinctSketches implements Accumulator {
    /** 4,096 registers, for a standard error of 1.6%. */
    private static final int LOG_REGISTERS = 12;

    private static final int MAX_LISTED = 16;
    private static final int SKETCH_OBJECT_BYTES = 160;

    private final MemoryAccount memory;
    private final KeyHasher hasher = new KeyHasher();
    private final BytesBuilder listOutput = new BytesBuilder(MemoryAccount.UNTRACKED);
    private final BytesBuilder sketchOutput;
    private final LongBuilder results = new LongBuilder(MemoryAccount.UNTRACKED);
    private final byte[] packedList = new byte[MAX_LISTED * Long.BYTES];
    private final List<Sketch> sketches = new ArrayList<>();
    /** Each group's latest link, 0 for none, or the complement of its sketch's position. */
    private int[] heads = {};

    private long[] hashes = {};
    private int[] earlierLinks = {};
    private int links = 1;

    private final class Sketch {
        final Union union = new Union(LOG_REGISTERS);
        int reserved;

        /** A sketch grows by a few kilobytes at most, so it is accounted for afterwards. */
        void account() {
            int bytes = SKETCH_OBJECT_BYTES + union.getUpdatableSerializationBytes();
            if (bytes > reserved) {
                memory.reserve(bytes - reserved);
                reserved = bytes;
            }
        }
    }

    DistinctSketches(MemoryAccount memory) {
        this.memory = memory;
        this.sketchOutput = new BytesBuilder(memory);
    }

    @Override
    public void grow(int capacity) {
        heads = memory.grow(heads, capacity);
    }

    @Override
    public void add(int @Nullable [] groups, FlatVector[] arguments, int count) {
        long[] added = hasher.hash(arguments, count);
        for (int row = 0; row < count; row++) {
            addHash(Accumulator.group(groups, row), added[row]);
        }
    }

    private void addHash(int group, long hash) {
        if (heads[group] < 0 || !list(group, hash)) {
            Sketch sketch = sketch(group);
            sketch.union.update(hash);
            sketch.account();
        }
    }

    /** Whether the group's list has the hash, or had room for it. */
    private boolean list(int group, long hash) {
        int length = 0;
        for (int link = heads[group]; link != 0; link = earlierLinks[link], length++) {
            if (hashes[link] == hash) {
                return true;
            }
        }
        if (length == MAX_LISTED) {
            return false;
        } else if (links >= hashes.length) {
            hashes = memory.grow(hashes, Sizes.array(2L * links));
            earlierLinks = memory.grow(earlierLinks, hashes.length);
        }
        hashes[links] = hash;
        earlierLinks[links] = heads[group];
        heads[group] = links++;
        return true;
    }

    private Sketch sketch(int group) {
        if (heads[group] >= 0) {
            Sketch sketch = new Sketch();
            for (int link = heads[group]; link != 0; link = earlierLinks[link]) {
                sketch.union.update(hashes[link]);
            }
            heads[group] = ~sketches.size();
            sketches.add(sketch);
        }
        return sketches.get(~heads[group]);
    }

    @Override
    public void merge(int @Nullable [] groups, FlatVector[] states, int count) {
        BytesVector lists = (BytesVector) states[0];
        BytesVector partial = (BytesVector) states[1];
        for (int row = 0; row < count; row++) {
            int group = Accumulator.group(groups, row);
            for (int at = lists.starts()[row]; at < lists.end(row); at += Long.BYTES) {
                addHash(group, LittleEndian.longAt(lists.data(), at));
            }
            if (partial.lengths()[row] > 0) {
                Sketch sketch = sketch(group);
                sketch.union.update(
                        HllSketch.heapify(Arrays.copyOfRange(partial.data(), partial.starts()[row], partial.end(row))));
                sketch.account();
            }
        }
    }

    @Override
    public List<Vector> states(int first, int count) {
        listOutput.clear();
        sketchOutput.clear();
        for (int group = first; group < first + count; group++) {
            int length = 0;
            for (int link = heads[group]; link > 0; link = earlierLinks[link], length += Long.BYTES) {
                LittleEndian.putLong(packedList, length, hashes[link]);
            }
            listOutput.appendBytes(packedList, 0, length);
            if (heads[group] < 0) {
                byte[] bytes = sketch(group).union.getResult(TgtHllType.HLL_8).toCompactByteArray();
                sketchOutput.appendBytes(bytes, 0, bytes.length);
            } else {
                sketchOutput.appendBytes(packedList, 0, 0);
            }
        }
        return List.of(listOutput.build(), sketchOutput.build());
    }

    @Override
    public Vector results(int first, int count) {
        results.clear();
        for (int group = first; group < first + count; group++) {
            // Unlike the sketch's default estimate, this one does not depend on the order in which the values came.
            long distinct = heads[group] < 0 ? Math.round(sketch(group).union.getCompositeEstimate()) : 0;
            for (int link = heads[group]; link > 0; link = earlierLinks[link]) {
                distinct++;
            }
            results.appendLong(distinct);
        }
        return results.build();
    }
}

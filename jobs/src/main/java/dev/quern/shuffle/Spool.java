package dev.quern.shuffle;

import static java.util.Objects.requireNonNull;

import dev.quern.memory.MemoryAccount;
import dev.quern.operator.OperatorContext;
import dev.quern.operator.SpillFile;
import dev.quern.type.DataType;
import dev.quern.vector.Batch;
import dev.quern.vector.BytesVector;
import dev.quern.vector.DictionaryVector;
import dev.quern.vector.FlatVector;
import dev.quern.vector.Vector;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.RandomAccess;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Batches that wait to be read: in memory while the statement has room, and otherwise on disk. Any threads may add, and
 * once they have stopped, any may read. A batch that is read stays valid. Closing frees the memory.
 */
public final class Spool extends AbstractList<Batch> implements RandomAccess, AutoCloseable {
    private static final Page TAKEN = new Page(0, 0, 0, null, null);

    private final List<DataType> types;
    private final OperatorContext context;
    private final MemoryAccount memory;

    private final List<Page> pages = new ArrayList<>();
    private final Set<FlatVector> dictionaries = Collections.newSetFromMap(new IdentityHashMap<>());
    private long rows;
    private long bytes;

    private record Page(
            int unit, int rows, long bytes, @Nullable Batch held, SpillFile.@Nullable Extent extent) {}

    public Spool(List<DataType> types, OperatorContext context) {

        this.types = types;
        this.context = context;
        this.memory = context.memory().child();
    }

    /** Takes a borrowed batch. */
    public void append(Batch batch) {
        append(0, batch);
    }

    /** The unit is what {@link #orderByUnit} goes by. */
    public void append(int unit, Batch batch) {
        long size = batch.byteSize();
        Page page;
        if (reserve(batch, size)) {
            page = new Page(unit, batch.rowCount(), size, batch.retain(), null);
        } else {
            SpillFile.Extent extent = context.spill(batch);
            page = new Page(unit, batch.rowCount(), extent.length(), null, extent);
        }
        synchronized (this) {
            pages.add(page);
            rows += batch.rowCount();
            bytes += page.bytes();
        }
    }

    private synchronized boolean reserve(Batch batch, long size) {
        List<FlatVector> added = new ArrayList<>(0);
        long wanted = size;
        for (Vector column : batch.columns()) {
            if (column instanceof DictionaryVector coded && !dictionaries.contains(coded.dictionary())) {
                added.add(coded.dictionary());
                wanted += coded.dictionary() instanceof BytesVector text
                        ? text.data().length + 8L * text.size()
                        : coded.dictionary().byteSize();
            }
        }
        if (memory.held() + wanted > context.options().spillBytes()
                || !context.hasRoomFor(wanted)
                || !memory.tryReserve(wanted)) {
            return false;
        }
        dictionaries.addAll(added);
        return true;
    }

    public synchronized void orderByUnit() {
        pages.sort(Comparator.comparingInt(Page::unit));
    }

    public List<DataType> types() {
        return types;
    }

    public long rows() {
        return rows;
    }

    public int rows(int index) {
        return pages.get(index).rows();
    }

    public long bytes() {
        return bytes;
    }

    public long bytes(int index) {
        return pages.get(index).bytes();
    }

    @Override
    public int size() {
        return pages.size();
    }

    @Override
    public Batch get(int index) {
        context.cancellation().check();
        Page page = pages.get(index);
        return page.held() != null ? page.held() : context.readBack(requireNonNull(page.extent()), types);
    }

    /** Reads a batch for the last time, and frees it. */
    public Batch take(int index) {
        Batch batch = get(index);
        Page page = pages.set(index, TAKEN);
        if (page.held() != null) {
            memory.release(page.bytes());
        }
        return batch;
    }

    /** Takes each batch in turn. */
    public Iterator<Batch> drain() {
        return IntStream.range(0, size()).mapToObj(this::take).iterator();
    }

    @Override
    public void close() {
        pages.clear();
        dictionaries.clear();
        memory.close();
    }
}

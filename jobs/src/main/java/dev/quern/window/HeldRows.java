package dev.quern.window;

import static java.util.Objects.requireNonNull;

import dev.quern.memory.MemoryAccount;
import dev.quern.operator.OperatorContext;
import dev.quern.operator.SpillFile;
import dev.quern.type.DataType;
import dev.quern.vector.Batch;
import dev.quern.vector.BatchCodec;
import dev.quern.vector.BatchScratch;
import dev.quern.vector.FlatVector;
import dev.quern.vector.LongVector;
import dev.quern.vector.Selection;
import dev.quern.vector.VectorBuilder;
import dev.quern.vector.VectorScratch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Rows numbered from 0 in the order of their arrival, kept in pages until they are discarded, on disk if memory is short. One thread only. */
final class HeldRows {
    /** Enough for the few places in a partition that its frames read at once. */
    private static final int FETCHED_PAGES = 8;

    private final OperatorContext context;
    private final List<DataType> types;
    private final MemoryAccount memory;
    private final int pageShift;
    private final List<Page> pages = new ArrayList<>();
    private final VectorBuilder[] lastPage;
    private final BatchScratch parts = new BatchScratch();
    private long firstPage;
    private long size;

    /** The pages that were last read back, by number. */
    private final Map<Long, FlatVector[]> fetched = new LinkedHashMap<>(FETCHED_PAGES, 1, true);

    /** Its columns are absent once it is on disk. */
    private record Page(FlatVector @Nullable [] columns, MemoryAccount memory, SpillFile.@Nullable Extent extent) {}

    HeldRows(List<DataType> types, OperatorContext context) {
        this.types = types;
        this.context = context;
        this.memory = context.memory().child();
        this.pageShift = Integer.numberOfTrailingZeros(pageRows(context));
        this.lastPage = new VectorBuilder[types.size()];
    }

    static int pageRows(OperatorContext context) {
        return Integer.highestOneBit(context.batchRows());
    }

    /** How many rows have been appended, discarded ones included. */
    long size() {
        return size;
    }

    void append(Batch batch) {
        for (int done = 0; done < batch.rowCount(); ) {
            if (offset(size) == 0) {
                spillLastPageIfShort();
                MemoryAccount account = memory.child();
                Arrays.setAll(lastPage, i -> VectorBuilder.of(types.get(i).physical(), account));
                pages.add(new Page(new FlatVector[lastPage.length], account, null));
            }
            Selection part = Selection.all(batch.rowCount()).slice(done, (1 << pageShift) - offset(size));
            Batch rows = part.count() == batch.rowCount() ? batch : parts.take(batch, part);
            FlatVector[] page = page(size);
            for (int i = 0; i < page.length; i++) {
                lastPage[i].append(rows.column(i));
                page[i] = lastPage[i].build();
            }
            size += part.count();
            done += part.count();
        }
    }

    /** The columns of the page that holds a row. */
    FlatVector[] page(long row) {
        Page page = pages.get((int) ((row >>> pageShift) - firstPage));
        return page.columns() != null ? page.columns() : fetch(row >>> pageShift, requireNonNull(page.extent()));
    }

    private FlatVector[] fetch(long number, SpillFile.Extent extent) {
        FlatVector[] columns = fetched.computeIfAbsent(
                number,
                unused -> new BatchScratch()
                        .flatten(BatchCodec.decode(context.spillFile().read(extent), types)));
        if (fetched.size() > FETCHED_PAGES) {
            fetched.remove(fetched.keySet().iterator().next());
        }
        return columns;
    }

    private void spillLastPageIfShort() {
        if (!pages.isEmpty() && memory.held() > context.allowance() / 2) {
            Page full = pages.get(pages.size() - 1);
            pages.set(
                    pages.size() - 1,
                    new Page(
                            null,
                            full.memory(),
                            context.spill(
                                    BatchCodec.encode(Batch.of(1 << pageShift, requireNonNull(full.columns()))))));
            full.memory().close();
        }
    }

    /** Where a row lies in its page. */
    int offset(long row) {
        return (int) row & ((1 << pageShift) - 1);
    }

    /** For a list of numbers: the first column of a row. */
    long number(long row) {
        return ((LongVector) page(row)[0]).values()[offset(row)];
    }

    /** Frees the pages that end before a row. */
    void discardBefore(long row) {
        int count = (int) ((row >>> pageShift) - firstPage);
        if (count > 0) {
            free(pages.subList(0, count));
            firstPage += count;
        }
    }

    /** Frees every row, and numbers from 0 again. */
    void clear() {
        free(pages);
        fetched.clear();
        Arrays.fill(lastPage, null);
        firstPage = 0;
        size = 0;
    }

    private static void free(List<Page> some) {
        some.forEach(page -> page.memory().close());
        some.clear();
    }

    Reader reader(int column) {
        return new Reader(column);
    }

    /** Fetches one column by row number, fastest where neighbours in the request share a page. */
    final class Reader {
        private final int column;
        private final VectorScratch scratch = new VectorScratch();
        private final VectorBuilder joined;

        private Reader(int column) {
            this.column = column;
            this.joined = VectorBuilder.of(types.get(column).physical(), MemoryAccount.UNTRACKED);
        }

        /** At least one row, valid until the next call. */
        FlatVector gather(long[] rows, int count) {
            int[] offsets = scratch.codes(count);
            joined.clear();
            for (int first = 0, end = 0; first < count; first = end) {
                long page = rows[first] >>> pageShift;
                for (; end < count && rows[end] >>> pageShift == page; end++) {
                    offsets[end] = offset(rows[end]);
                }
                FlatVector run =
                        scratch.takeFlat(page(rows[first])[column], new Selection(offsets, first, end - first));
                if (run.size() == count) {
                    return run;
                }
                joined.append(run);
            }
            return joined.build();
        }
    }
}

package dev.quern.join;

import dev.quern.memory.MemoryAccount;
import dev.quern.plan.Step;
import dev.quern.shuffle.GroupNumbers;
import dev.quern.type.DataType;
import dev.quern.type.PhysicalType;
import dev.quern.vector.Batch;
import dev.quern.vector.BatchScratch;
import dev.quern.vector.ConstantVector;
import dev.quern.vector.RowPages;
import dev.quern.vector.Selection;
import dev.quern.vector.Vector;
import dev.quern.vector.VectorScratch;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The build-side columns that a join emits, as numbered entries. Entry 0 stands for no match.
 *
 * <p>Where many rows probe a few distinct payloads, as a fact table does a dimension's attributes, equal payloads share
 * an entry. Its number is then a small group number, and the columns leave the join as codes of short dictionaries.
 *
 * @param entryOfRow the entry of each build row
 */
record Payload(RowPages entries, int[] entryOfRow) {
    private static final int MAX_SHARED_ENTRIES = Character.MAX_VALUE - 1;
    private static final long MAX_LARGE_PAGE_BYTES = 1L << 30;
    private static final int MIN_PROBES_PER_ROW = 4;
    /** Beside so many rows, a failed attempt to share costs little, and one that succeeds saves copying them. */
    private static final int MANY_ROWS = 1 << 18;

    /** If nearly all of so many payloads differ, the entries would be too many, or no fewer than the rows. */
    private static final int TRIAL_ROWS = 1 << 13;

    private static final double USELESS_ENTRIES_PER_ROW = 0.98;

    static Payload of(Step.Join step, List<Batch> build, List<DataType> buildTypes, int rows, MemoryAccount memory) {
        List<DataType> types = step.payload().stream().map(buildTypes::get).toList();
        List<Batch> payloads = Batch.project(build, step.payload());
        int[] entryOfRow = memory.grow(new int[0], rows);
        // Equal doubles may still print differently (0 and -0), so they are never shared. A full join tells rows apart,
        // and so does one that may find a row twice.
        boolean shareable = types.stream().noneMatch(type -> type.physical() == PhysicalType.DOUBLE)
                && step.kind() != Step.Join.Kind.FULL
                && step.alternatives().isEmpty()
                && (types.isEmpty() || step.estimatedProbeRows() / MIN_PROBES_PER_ROW >= rows || rows >= MANY_ROWS);
        try (MemoryAccount workspace = memory.child()) {
            Batch shared = shareable ? share(payloads, types, entryOfRow, workspace) : null;
            if (shared == null) {
                Arrays.setAll(entryOfRow, row -> row + 1);
            }
            List<Batch> distinct = shared == null ? payloads : List.of(shared);
            long[] bytes = flatBytes(distinct, types.size());
            RowPages entries = Arrays.stream(bytes).sum() < MAX_LARGE_PAGE_BYTES
                    ? RowPages.withLargePages(types, 1 + (shared == null ? rows : shared.rowCount()), bytes, memory)
                    : new RowPages(types, memory);
            if ((step.kind() == Step.Join.Kind.INNER || step.kind().marks()) && rows > 0) {
                // Never emitted, and a NULL here would make every column nullable.
                entries.append(payloads.get(0), Selection.all(1));
            } else {
                entries.append(unmatched(step, types));
            }
            distinct.forEach(entries::append);
            return new Payload(entries, entryOfRow);
        }
    }

    /** For each column, with the first batch counted twice, since one of its rows may stand for no match. */
    private static long[] flatBytes(List<Batch> batches, int width) {
        BatchScratch scratch = new BatchScratch();
        long[] bytes = new long[width];
        for (int i = 0; i < batches.size(); i++) {
            Batch batch = batches.get(i);
            for (int column = 0; column < width; column++) {
                Vector values = batch.column(column);
                long size = values.physical() == PhysicalType.BYTES
                        ? scratch.column(column).flatten(values).byteSize()
                        : 2L * Long.BYTES * values.size();
                bytes[column] += i == 0 ? 2 * size : size;
            }
        }
        return bytes;
    }

    private static Batch unmatched(Step.Join step, List<DataType> types) {
        Vector[] columns = new Vector[types.size()];
        Arrays.setAll(
                columns,
                i -> ConstantVector.of(types.get(i).physical(), step.unmatched().get(i), 1));
        return Batch.of(1, columns);
    }

    /** The distinct payloads, or null if they are too many. */
    private static @Nullable Batch share(
            List<Batch> payloads, List<DataType> types, int[] entryOfRow, MemoryAccount memory) {
        if (types.isEmpty()) {
            Arrays.fill(entryOfRow, 1);
            return Batch.of(1);
        }
        GroupNumbers distinct = new GroupNumbers(types, memory);
        VectorScratch scratch = new VectorScratch();
        int first = 0;
        for (Batch batch : payloads) {
            int[] groups = scratch.codes(batch.rowCount());
            distinct.assign(batch, groups);
            int seen = first + batch.rowCount();
            if (distinct.size() > MAX_SHARED_ENTRIES
                    || (seen >= TRIAL_ROWS && distinct.size() > USELESS_ENTRIES_PER_ROW * seen)) {
                return null;
            }
            for (int row = 0; row < batch.rowCount(); row++) {
                entryOfRow[first + row] = groups[row] + 1;
            }
            first = seen;
        }
        return distinct.keys();
    }
}

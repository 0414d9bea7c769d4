package dev.quern.join;

import dev.quern.memory.MemoryAccount;
import dev.quern.plan.Step;
import dev.quern.type.DataType;
import dev.quern.vector.Batch;
import dev.quern.vector.VectorScratch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** The key columns of a build side, and the slot that {@link KeySlots} gives each of its rows. */
final class BuildKeys {
    /** Enough work to be worth handing to another thread. */
    private static final int PIECE_ROWS = 1 << 17;

    final List<Batch> batches;
    final List<DataType> types;
    final int[] slotOfRow;

    private final Crew crew;

    private record Piece(List<Batch> batches, int firstRow) {}

    BuildKeys(
            List<Step.Join.Key> keys,
            List<Batch> build,
            List<DataType> buildTypes,
            int rows,
            MemoryAccount memory,
            Crew crew) {
        List<Integer> columns = keys.stream().map(Step.Join.Key::buildColumn).toList();
        this.batches = Batch.project(build, columns);
        this.types = columns.stream().map(buildTypes::get).toList();
        this.slotOfRow = memory.grow(new int[0], rows);
        this.crew = crew;
    }

    int rows() {
        return slotOfRow.length;
    }

    /** Has a function write the slots of every batch, in order. */
    void place(BiConsumer<Batch, int[]> placer) {
        place(new Piece(batches, 0), placer);
    }

    /** The same on several threads, each with a function of its own. */
    void placeTogether(Supplier<BiConsumer<Batch, int[]>> placers) {
        List<Piece> pieces = rows() <= PIECE_ROWS ? List.of(new Piece(batches, 0)) : pieces();
        crew.forEach(pieces.size(), piece -> place(pieces.get(piece), placers.get()));
    }

    private List<Piece> pieces() {
        List<Piece> pieces = new ArrayList<>();
        for (int end = 0, row = 0; end < batches.size(); ) {
            int start = end;
            int firstRow = row;
            while (end < batches.size() && row - firstRow < PIECE_ROWS) {
                row += batches.get(end++).rowCount();
            }
            pieces.add(new Piece(batches.subList(start, end), firstRow));
        }
        return pieces;
    }

    private void place(Piece piece, BiConsumer<Batch, int[]> placer) {
        VectorScratch scratch = new VectorScratch();
        int first = piece.firstRow();
        for (Batch batch : piece.batches()) {
            int[] slots = scratch.codes(batch.rowCount());
            placer.accept(batch, slots);
            System.arraycopy(slots, 0, slotOfRow, first, batch.rowCount());
            first += batch.rowCount();
        }
    }
}

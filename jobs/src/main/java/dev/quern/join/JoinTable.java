package dev.quern.join;

import dev.quern.memory.MemoryAccount;
import dev.quern.operator.Operator;
import dev.quern.operator.OperatorContext;
import dev.quern.plan.Step;
import dev.quern.type.DataType;
import dev.quern.vector.Batch;
import dev.quern.vector.Bits;
import dev.quern.vector.Codes;
import dev.quern.vector.RowPages;
import dev.quern.vector.VectorScratch;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A join's build side, ready to probe. Immutable, and shared by a task's threads.
 *
 * <p>With unique keys, a key's slot holds its payload entry itself, in the fewest bits, and zero means no match. With duplicates, it has
 * {@link Candidates}.
 */
final class JoinTable implements BuildSide {
    private final Step.Join step;
    final KeySlots slots;
    final Codes heads;
    final RowPages entries;
    /** Absent if the keys are unique. */
    final @Nullable Candidates candidates;

    JoinTable(Step.Join step, List<Batch> build, long rowCount, List<DataType> buildTypes, OperatorContext context) {
        MemoryAccount memory = context.memory();
        this.step = step;
        int rows = Math.toIntExact(rowCount);
        Payload payload = Payload.of(step, build, buildTypes, rows, memory);
        this.entries = payload.entries();
        this.slots = KeySlots.of(step, build, buildTypes, rows, memory);
        int[] slotOfRow = slotOfRow(step, build, memory.grow(new int[0], rows));
        boolean anyMatchWillDo = step.kind().marks() && step.payload().isEmpty();
        if (anyMatchWillDo || unique(slotOfRow, slots.size())) {
            this.heads = entriesBySlot(slotOfRow, payload, slots.size(), memory);
            this.candidates = null;
        } else {
            this.heads = new Codes.Of8(new byte[0]);
            this.candidates =
                    new Candidates(step.band(), build, slotOfRow, payload.entryOfRow(), slots.size(), context);
        }
        memory.release(2L * rows * Integer.BYTES);
    }

    @Override
    public Operator probe(List<DataType> types, OperatorContext context, Operator next) {
        return new JoinOperator(step, types.size(), this, context, next);
    }

    private int[] slotOfRow(Step.Join step, List<Batch> build, int[] slotOfRow) {
        List<Integer> columns =
                step.keys().stream().map(Step.Join.Key::buildColumn).toList();
        BiConsumer<Batch, int[]> finder = slots.finder();
        VectorScratch scratch = new VectorScratch();
        int first = 0;
        for (Batch batch : build) {
            int[] found = scratch.codes(batch.rowCount());
            finder.accept(batch.project(columns), found);
            System.arraycopy(found, 0, slotOfRow, first, batch.rowCount());
            first += batch.rowCount();
        }
        return slotOfRow;
    }

    private static boolean unique(int[] slotOfRow, int noSlot) {
        long[] taken = new long[Bits.words(noSlot + 1)];
        for (int slot : slotOfRow) {
            if (Bits.get(taken, slot) && slot != noSlot) {
                return false;
            }
            Bits.set(taken, slot);
        }
        return true;
    }

    private static Codes entriesBySlot(int[] slotOfRow, Payload payload, int noSlot, MemoryAccount memory) {
        int[] entryOfRow = payload.entryOfRow();
        if (payload.entries().size() <= 1 << Byte.SIZE) {
            byte[] bySlot = memory.grow(new byte[0], noSlot + 1);
            for (int row = 0; row < slotOfRow.length; row++) {
                bySlot[slotOfRow[row]] = (byte) entryOfRow[row];
            }
            bySlot[noSlot] = 0;
            return new Codes.Of8(bySlot);
        } else if (payload.entries().size() <= 1 << Character.SIZE) {
            memory.reserve((noSlot + 1L) * Character.BYTES);
            char[] bySlot = new char[noSlot + 1];
            for (int row = 0; row < slotOfRow.length; row++) {
                bySlot[slotOfRow[row]] = (char) entryOfRow[row];
            }
            bySlot[noSlot] = 0;
            return new Codes.Of16(bySlot);
        }
        int[] bySlot = memory.grow(new int[0], noSlot + 1);
        for (int row = 0; row < slotOfRow.length; row++) {
            bySlot[slotOfRow[row]] = entryOfRow[row];
        }
        bySlot[noSlot] = 0;
        return new Codes.Of32(bySlot);
    }
}

package dev.quern.join;

import dev.quern.memory.MemoryAccount;
import dev.quern.operator.OperatorContext;
import dev.quern.plan.Step;
import dev.quern.vector.Batch;
import dev.quern.vector.Bits;
import dev.quern.vector.Codes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Leads from the keys of one lookup to the entries of a {@link JoinTable}. Immutable.
 *
 * <p>With unique keys, a key's slot holds its payload entry itself, in the fewest bits, and zero means no match. With
 * duplicates, it has {@link Candidates}.
 */
final class KeyIndex {
    final KeySlots slots;
    final Codes heads;
    /** Absent if the keys are unique. */
    final @Nullable Candidates candidates;
    /** Kept only for a join with alternatives. */
    private final int[] slotOfRow;

    KeyIndex(
            Step.Join step,
            List<Batch> build,
            KeySlots slots,
            int[] slotOfRow,
            Payload payload,
            OperatorContext context) {
        this.slots = slots;
        boolean anyMatchWillDo = step.kind().marks() && step.payload().isEmpty();
        if (anyMatchWillDo || unique(slotOfRow, slots.size())) {
            this.heads = entriesBySlot(slotOfRow, payload, slots.size(), context.memory());
            this.candidates = null;
        } else {
            this.heads = new Codes.Of8(new byte[0]);
            this.candidates =
                    new Candidates(step.band(), build, slotOfRow, payload.entryOfRow(), slots.size(), context);
        }
        this.slotOfRow = step.alternatives().isEmpty() ? new int[0] : slotOfRow;
        context.memory().release((long) (slotOfRow.length - this.slotOfRow.length) * Integer.BYTES);
    }

    /** For a join with alternatives, whose rows share no entries: whether a {@link Matcher}'s match leads to the entry. */
    boolean leadsTo(int match, int entry) {
        return candidates == null ? match == entry : match == slotOfRow[entry - 1] && match != slots.size();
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

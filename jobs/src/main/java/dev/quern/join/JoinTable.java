package dev.quern.join;

import static java.util.Objects.requireNonNull;

import dev.quern.memory.MemoryAccount;
import dev.quern.operator.Operator;
import dev.quern.operator.OperatorContext;
import dev.quern.plan.Step;
import dev.quern.type.DataType;
import dev.quern.vector.Batch;
import dev.quern.vector.RowPages;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A join's build side, ready to probe. Shared by a task's threads, and immutable but for a full join's matches. */
final class JoinTable implements BuildSide {
    /** Fewer rows are built before a second thread has woken. */
    private static final int MIN_SHARED_ROWS = 1 << 15;

    private final Step.Join step;
    final RowPages entries;
    /** One for each of the join's {@linkplain Step.Join#lookups lookups}. */
    final List<KeyIndex> indexes;
    /** Absent unless the join is full. */
    final @Nullable MatchedEntries matched;

    JoinTable(
            Step.Join step,
            List<Batch> build,
            long rowCount,
            List<DataType> buildTypes,
            OperatorContext context,
            Crew crew) {
        MemoryAccount memory = context.memory();
        this.step = step;
        int rows = Math.toIntExact(rowCount);
        List<List<Step.Join.Key>> lookups = step.lookups();
        List<BuildKeys> keys = lookups.stream()
                .map(columns -> new BuildKeys(columns, build, buildTypes, rows, memory, crew))
                .toList();
        AtomicReference<Payload> numbered = new AtomicReference<>();
        KeySlots[] slots = new KeySlots[keys.size()];
        Crew builders = rows < MIN_SHARED_ROWS ? Crew.ALONE : crew;
        builders.forEach(1 + slots.length, part -> {
            if (part == 0) {
                numbered.set(Payload.of(step, build, buildTypes, rows, memory));
            } else {
                slots[part - 1] =
                        KeySlots.of(lookups.get(part - 1), keys.get(part - 1), step.estimatedProbeRows(), memory);
            }
        });
        Payload payload = requireNonNull(numbered.get());
        KeyIndex[] built = new KeyIndex[slots.length];
        builders.forEach(
                built.length,
                i -> built[i] = new KeyIndex(step, build, slots[i], keys.get(i).slotOfRow, payload, context));
        this.entries = payload.entries();
        this.indexes = List.of(built);
        this.matched = step.kind() == Step.Join.Kind.FULL ? new MatchedEntries(entries.size(), memory) : null;
        memory.release((long) rows * Integer.BYTES);
    }

    @Override
    public Operator probe(List<DataType> types, OperatorContext context, Operator next) {
        return new JoinOperator(step, types.size(), this, context, next);
    }
}

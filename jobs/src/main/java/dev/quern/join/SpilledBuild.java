package dev.quern.join;

import dev.quern.memory.MemoryAccount;
import dev.quern.operator.Operator;
import dev.quern.operator.OperatorContext;
import dev.quern.plan.Step;
import dev.quern.shuffle.Partitions;
import dev.quern.shuffle.Spool;
import dev.quern.type.DataType;
import dev.quern.vector.Batch;
import dev.quern.vector.BatchScratch;
import dev.quern.vector.Bits;
import dev.quern.vector.Selection;
import dev.quern.vector.VectorScratch;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A build side that does not fit in memory. Both sides are dealt into partitions by key, which are joined when the input
 * has ended. One that is still too large, as that of a frequent key is, takes several passes over its probing rows.
 */
final class SpilledBuild implements BuildSide {
    private static final int MAX_PARTITIONS = 128;

    /** A table takes about this much for a row, beside twice the row itself. */
    private static final int TABLE_BYTES_PER_ROW = 48;

    private final Step.Join step;
    private final List<Spool> partitions;

    /** The rows with a NULL key, which only a full join keeps. In a partition, they would cost passes that match nothing. */
    private final Spool unmatchable;

    SpilledBuild(Step.Join step, Spool rows, OperatorContext context) {
        this.step = step;
        this.unmatchable = new Spool(rows.types(), context);
        long wanted = tableBytes(rows.bytes(), rows.rows()) / context.allowance() + 1;
        int count = step.keys().isEmpty()
                ? 1
                : (int) Math.min(Math.min(MAX_PARTITIONS, rows.size() + 1), wanted + wanted / 4);
        List<Integer> keys =
                step.keys().stream().map(Step.Join.Key::buildColumn).toList();
        Partitions dealt = Partitions.byHash(count, keys, 1, rows.types(), context);
        BatchScratch flattened = new BatchScratch();
        BatchScratch matchable = new BatchScratch();
        VectorScratch scratch = new VectorScratch();
        for (Batch batch : rows) {
            Selection kept = KeySlots.canMatch(
                    step.keys(), Batch.of(batch.rowCount(), flattened.flatten(batch.project(keys))), scratch);
            if (kept.count() > 0) {
                dealt.add(kept.rows() == null ? batch : matchable.take(batch, kept));
            }
            if (kept.count() < batch.rowCount() && step.kind() == Step.Join.Kind.FULL) {
                unmatchable.append(Batch.of(
                        batch.rowCount() - kept.count(),
                        flattened.flatten(matchable.take(batch, others(kept, batch.rowCount())))));
            }
        }
        this.partitions = dealt.seal();
    }

    private static Selection others(Selection some, int count) {
        int[] rows = IntStream.range(0, count)
                .filter(row -> some.between(row, row + 1).count() == 0)
                .toArray();
        return Selection.of(rows, rows.length);
    }

    /** A pass holds what the allowance permits. It may always hold a whole batch, so it does not stop at a sliver of one. */
    private static int endOfPass(Spool build, int start, OperatorContext context) {
        int end = start;
        long bytes = 0;
        long rows = 0;
        while (end < build.size()
                && (bytes < context.allowance()
                        || (rows + build.rows(end) <= context.batchRows() && bytes < context.batchBytes()))) {
            bytes += tableBytes(build.bytes(end), build.rows(end));
            rows += build.rows(end++);
        }
        return end;
    }

    private static long tableBytes(long bytes, long rows) {
        return 2 * bytes + TABLE_BYTES_PER_ROW * rows;
    }

    @Override
    public Operator probe(List<DataType> types, OperatorContext context, Operator next) {
        Partitions probing = Partitions.byHash(
                partitions.size(),
                step.keys().stream().map(Step.Join.Key::probeColumn).toList(),
                1,
                types,
                context);
        return new Operator() {
            @Override
            public boolean push(Batch batch) {
                probing.add(batch);
                return true;
            }

            @Override
            public void finish() {
                try (probing;
                        Spool none = new Spool(types, context)) {
                    List<Spool> rows = probing.seal();
                    boolean wanted = unmatchable.isEmpty() || join(unmatchable, none, context, next);
                    for (int i = 0; wanted && i < rows.size(); i++) {
                        wanted = join(partitions.get(i), rows.get(i), context, next);
                        rows.get(i).close();
                    }
                }
                next.finish();
            }
        };
    }

    private boolean join(Spool build, Spool probe, OperatorContext context, Operator next) {
        if (probe.isEmpty() && step.kind() != Step.Join.Kind.FULL) {
            return true;
        }
        // A table for a part of the keys is no place for an array over all of them.
        Step.Join partial = new Step.Join(
                step.kind(),
                step.buildStage(),
                step.keys(),
                step.alternatives(),
                step.band(),
                step.payload(),
                step.unmatched(),
                step.residual(),
                step.outputs(),
                0,
                step.types());
        long[][] matched = new long[probe.size()][];
        int end = 0;
        do {
            int start = end;
            end = endOfPass(build, start, context);
            try (MemoryAccount memory = context.memory().child()) {
                List<Batch> part = List.copyOf(build.subList(start, end));
                JoinOperator operator = new JoinOperator(
                        partial,
                        probe.types().size(),
                        new JoinTable(
                                partial,
                                part,
                                Batch.totalRows(part),
                                build.types(),
                                context.withMemory(memory),
                                Crew.ALONE),
                        context.withMemory(memory),
                        next);
                boolean last = end == build.size();
                for (int i = 0; i < matched.length; i++) {
                    Batch batch = probe.get(i);
                    if (start == 0 && !last) {
                        matched[i] = new long[Bits.words(batch.rowCount())];
                    }
                    boolean wanted =
                            (start == 0 && last) ? operator.push(batch) : operator.pushAgain(batch, matched[i], last);
                    if (!wanted) {
                        return false;
                    }
                }
                if (!operator.emitUnmatchedEntries()) {
                    return false;
                }
            }
        } while (end < build.size());
        return true;
    }
}

package dev.quern.join;

import dev.quern.expression.Evaluator;
import dev.quern.memory.MemoryAccount;
import dev.quern.operator.Operator;
import dev.quern.operator.OperatorContext;
import dev.quern.plan.Expr;
import dev.quern.plan.Step;
import dev.quern.type.Value;
import dev.quern.vector.Batch;
import dev.quern.vector.BatchScratch;
import dev.quern.vector.Bits;
import dev.quern.vector.ConstantVector;
import dev.quern.vector.LongVector;
import dev.quern.vector.RowPages;
import dev.quern.vector.Selection;
import dev.quern.vector.Vector;
import dev.quern.vector.VectorScratch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Probes a {@link JoinTable} with each batch, and emits what the kind of join asks for. */
final class JoinOperator implements Operator {
    private final Step.Join step;
    private final JoinTable table;
    private final OperatorContext context;
    private final Operator next;
    private final Step.Join.Kind kind;
    private final int[] outputs;
    private final @Nullable Evaluator residual;
    private final int[] residualColumns;
    private final int payloadWidth;
    private final MemoryAccount matcherMemory;
    private final List<Matcher> matchers = new ArrayList<>();
    private final RowPages.Reader payload;
    private final VectorScratch probeScratch = new VectorScratch();
    private final VectorScratch pairScratch = new VectorScratch();
    private final VectorScratch rangeScratch = new VectorScratch();
    private final VectorScratch bandScratch = new VectorScratch();
    private final BatchScratch probeColumns = new BatchScratch();

    private final int probeWidth;

    private boolean wanted = true;

    JoinOperator(Step.Join step, int probeWidth, JoinTable table, OperatorContext context, Operator next) {
        this.step = step;
        this.probeWidth = probeWidth;
        this.table = table;
        this.context = context;
        this.next = next;
        this.kind = step.kind();
        this.outputs = step.outputs().stream().mapToInt(Integer::intValue).toArray();
        this.residual =
                step.residual().equals(Expr.Literal.TRUE) ? null : Evaluator.of(step.residual(), context.query());
        this.residualColumns = step.residual().columns().stream().toArray();
        this.payloadWidth = step.payload().size();
        this.matcherMemory = context.memory().child();
        for (List<Step.Join.Key> keys : step.lookups()) {
            matchers.add(new Matcher(
                    table.indexes.get(matchers.size()),
                    keys,
                    context.allowance() / table.indexes.size(),
                    matcherMemory));
        }
        this.payload = table.entries.reader();
        if (table.matched != null) {
            table.matched.enter();
        }
    }

    @Override
    public boolean push(Batch batch) {
        Matcher first = matchers.get(0);
        if (matchers.size() == 1 && first.index.candidates == null && residual == null) {
            return emitUnique(batch, first.match(batch));
        }
        long[] matched = probeScratch.validity(batch.rowCount());
        Arrays.fill(matched, 0);
        return pushAgain(batch, matched, true);
    }

    /** At most one match a row, whose entry is given, or zero. When all rows stay, as behind a join filter, nothing is copied. */
    private boolean emitUnique(Batch batch, int[] entries) {
        int count = batch.rowCount();
        if (table.matched != null) {
            table.matched.mark(entries, count);
            return emit(batch, null, entries, count);
        }
        int missing = 0;
        for (int row = 0; row < count; row++) {
            missing |= entries[row] - 1;
        }
        int unwanted = kind == Step.Join.Kind.ANTI ? 1 : 0;
        if (kind == Step.Join.Kind.LEFT || kind == Step.Join.Kind.MARK || (missing >= 0 && unwanted == 0)) {
            return emit(batch, null, entries, count);
        }
        int[] rows = pairScratch.starts(count);
        int kept = 0;
        for (int row = 0; row < count; row++) {
            int entry = entries[row];
            rows[kept] = row;
            entries[kept] = entry;
            kept += (-entry >>> 31) ^ unwanted;
        }
        return emit(batch, rows, entries, kept);
    }

    /** A batch may meet one table after another. The bitmap remembers its rows that have matched. */
    boolean pushAgain(Batch batch, long[] matched, boolean last) {
        int count = batch.rowCount();
        int[] rows = pairScratch.starts(Math.max(context.batchRows(), count));
        int[] entries = pairScratch.codes(Math.max(context.batchRows(), count));
        for (int lookup = 0; lookup < matchers.size(); lookup++) {
            if (!emitCandidates(lookup, batch, rows, entries, matched)) {
                return false;
            }
        }
        if (!last || kind == Step.Join.Kind.INNER) {
            return true;
        } else if (!kind.marks()) {
            return emitUnmatched(batch, rows, entries, matched);
        }
        for (int row = 0; row < count; row++) {
            entries[row] = Bits.bit(matched, row);
        }
        return emitUnique(batch, entries);
    }

    /** Pairs each row with what one lookup finds for it. */
    private boolean emitCandidates(int lookup, Batch batch, int[] rows, int[] entries, long[] matched) {
        Matcher matcher = matchers.get(lookup);
        int count = batch.rowCount();
        int[] matches = matcher.match(batch);
        Candidates duplicates = matcher.index.candidates;
        if (duplicates == null) {
            int pairs = 0;
            for (int row = 0; row < count; row++) {
                rows[pairs] = row;
                entries[pairs] = matches[row];
                pairs += Integer.signum(matches[row]) & (kind.marks() ? 1 - Bits.bit(matched, row) : 1);
            }
            return emitMatches(lookup, batch, rows, entries, pairs, matched);
        }
        int[] from = rangeScratch.starts(count);
        int[] to = rangeScratch.lengths(count);
        int[] candidates = duplicates.entries;
        duplicates.find(batch, matches, from, to, bandScratch);
        if (kind.marks()) {
            tryEnd(lookup, batch, candidates, from, to, matched, false);
            tryEnd(lookup, batch, candidates, from, to, matched, true);
        }
        int pairs = 0;
        for (int row = 0; row < count; row++) {
            for (int at = from[row]; at < to[row] && !(kind.marks() && Bits.get(matched, row)); ) {
                int taken = Math.min(to[row] - at, context.batchRows() - pairs);
                for (int end = at + taken; at < end; at++, pairs++) {
                    rows[pairs] = row;
                    entries[pairs] = candidates[at];
                }
                if (pairs == context.batchRows()) {
                    if (!emitMatches(lookup, batch, rows, entries, pairs, matched)) {
                        return false;
                    }
                    pairs = 0;
                }
            }
        }
        return emitMatches(lookup, batch, rows, entries, pairs, matched);
    }

    /** Where one match is enough, the first or the last candidate is the likeliest. */
    private void tryEnd(int lookup, Batch batch, int[] candidates, int[] from, int[] to, long[] matched, boolean last) {
        int[] rows = pairScratch.starts(batch.rowCount());
        int[] entries = pairScratch.codes(batch.rowCount());
        int pairs = 0;
        for (int row = 0; row < batch.rowCount(); row++) {
            if (from[row] < to[row] && !Bits.get(matched, row)) {
                rows[pairs] = row;
                entries[pairs++] = candidates[last ? --to[row] : from[row]++];
            }
        }
        emitMatches(lookup, batch, rows, entries, pairs, matched);
    }

    private boolean emitMatches(int lookup, Batch batch, int[] rows, int[] entries, int pairs, long[] matched) {
        context.cancellation().check();
        int kept = pairs;
        for (int earlier = 0; earlier < lookup; earlier++) {
            kept = matchers.get(earlier).dropFound(rows, entries, kept);
        }
        if (residual != null && kept > 0) {
            Vector[] columns = new Vector[probeWidth + payloadWidth];
            for (int column : residualColumns) {
                columns[column] = column(column, batch, rows, entries, kept);
            }
            int[] passed = pairScratch.lengths(kept);
            kept = residual.select(Batch.of(kept, columns), passed);
            for (int i = 0; i < kept; i++) {
                rows[i] = rows[passed[i]];
                entries[i] = entries[passed[i]];
            }
        }
        for (int i = 0; kind != Step.Join.Kind.INNER && i < kept; i++) {
            Bits.set(matched, rows[i]);
        }
        if (table.matched != null) {
            table.matched.mark(entries, kept);
        }
        return kind.marks() || emit(batch, rows, entries, kept);
    }

    private boolean emitUnmatched(Batch batch, int[] rows, int[] entries, long[] matched) {
        int unmatched = 0;
        for (int row = 0; row < batch.rowCount(); row++) {
            rows[unmatched] = row;
            unmatched += 1 - Bits.bit(matched, row);
        }
        Arrays.fill(entries, 0, unmatched, 0);
        return emit(batch, rows, entries, unmatched);
    }

    @Override
    public void finish() {
        matcherMemory.close();
        emitUnmatchedEntries();
        next.finish();
    }

    /** Ends a full join, unless other operators still probe its table. Returns false if no more rows are wanted. */
    boolean emitUnmatchedEntries() {
        MatchedEntries matched = table.matched;
        // Once rows have been refused the input is cut short, and an entry's match may have been in the rest.
        if (matched == null || !wanted || !matched.leave()) {
            return wanted;
        }
        int[] entries = pairScratch.codes(context.batchRows());
        for (int entry = 1; wanted && entry < table.entries.size(); ) {
            int count = 0;
            for (; count < context.batchRows() && entry < table.entries.size(); entry++) {
                entries[count] = entry;
                count += matched.missed(entry);
            }
            Vector[] nulls = new Vector[probeWidth];
            for (int i = 0; i < outputs.length; i++) {
                if (outputs[i] < probeWidth) {
                    nulls[outputs[i]] = ConstantVector.of(step.types().get(i).physical(), Value.NULL, count);
                }
            }
            emit(Batch.of(count, nulls), null, entries, count);
        }
        return wanted;
    }

    private boolean emit(Batch batch, int @Nullable [] rows, int[] entries, int count) {
        if (count == 0) {
            return true;
        }
        Vector[] columns = new Vector[outputs.length];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = column(outputs[i], batch, rows, entries, count);
        }
        wanted &= next.push(Batch.of(count, columns));
        return wanted;
    }

    /** A probe or payload column of some pairs, or their mark. Without {@code rows}, the pairs are the batch's own rows. */
    private Vector column(int index, Batch batch, int @Nullable [] rows, int[] entries, int count) {
        if (index == probeWidth + payloadWidth) {
            long[] marks = pairScratch.longs(count);
            for (int i = 0; i < count; i++) {
                marks[i] = entries[i] == 0 ? 0 : 1;
            }
            return new LongVector(marks, null, count);
        } else if (index >= probeWidth) {
            return payload.column(index - probeWidth, entries, count);
        }
        Vector column = batch.column(index);
        return rows == null ? column : probeColumns.column(index).take(column, Selection.of(rows, count));
    }
}

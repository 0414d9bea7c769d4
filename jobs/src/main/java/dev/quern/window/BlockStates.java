package dev.quern.window;

import dev.quern.aggregate.Aggregator;
import dev.quern.operator.OperatorContext;
import dev.quern.plan.AggregateCall;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Adds a range of rows to a group in time logarithmic in its length. It keeps the states of aligned blocks of one
 * partition, and of blocks of those blocks, built as far as they are asked for. Short ranges never reach them.
 */
final class BlockStates {
    private static final int MAX_FANOUT = 64;

    private final AggregateCall call;
    private final Aggregator target;
    private final Aggregator blocks;
    private final OperatorContext context;
    private final int fanout;

    /** The first is the rows themselves. */
    private final List<Level> levels = new ArrayList<>();

    private long origin;

    private record Level(HeldRows items, RangeFeeder toTarget, RangeFeeder toBlocks) {}

    BlockStates(AggregateCall call, Aggregator target, CallInput input) {
        this.call = call;
        this.target = target;
        context = input.context();
        blocks = new Aggregator(call, context.memory(), context.cancellation());
        fanout = Math.max(2, Math.min(MAX_FANOUT, context.batchRows()));
        levels.add(new Level(
                input.rows(),
                new RangeFeeder(input.rows(), input.arguments(), target::add, context),
                new RangeFeeder(input.rows(), input.arguments(), blocks::add, context)));
    }

    /** Rows of the partition that starts at {@code partition}, in no particular order. They may wait for {@link #flush}. */
    void add(long partition, long from, long to, int group) {
        if (to - from <= context.batchRows()) {
            levels.get(0).toTarget().add(from, to, group);
            return;
        }
        if (partition != origin) {
            clear();
            origin = partition;
        }
        addItems(0, from - origin, to - origin, group);
    }

    void flush() {
        levels.get(0).toTarget().flush();
    }

    private void addItems(int depth, long from, long to, int group) {
        RangeFeeder feeder = levels.get(depth).toTarget();
        long base = depth == 0 ? origin : 0;
        long firstBlock = (from + fanout - 1) / fanout;
        long endBlock = to / fanout;
        if (endBlock - firstBlock < 2) {
            feeder.add(base + from, base + to, group);
        } else {
            feeder.add(base + from, base + firstBlock * fanout, group);
            feeder.add(base + endBlock * fanout, base + to, group);
            build(depth, base, endBlock);
            addItems(depth + 1, firstBlock, endBlock, group);
        }
        feeder.flush();
    }

    /** Sums up the items of a level in the next one, until that has this many. */
    private void build(int depth, long base, long size) {
        if (levels.size() == depth + 1) {
            HeldRows states = new HeldRows(call.stateTypes(), context);
            List<Integer> columns =
                    IntStream.range(0, call.stateTypes().size()).boxed().toList();
            levels.add(new Level(
                    states,
                    new RangeFeeder(states, columns, target::merge, context),
                    new RangeFeeder(states, columns, blocks::merge, context)));
        }
        RangeFeeder feeder = levels.get(depth).toBlocks();
        HeldRows above = levels.get(depth + 1).items();
        while (above.size() < size) {
            int count = (int) Math.min(size - above.size(), context.batchRows());
            blocks.ensureGroups(count);
            for (int block = 0; block < count; block++) {
                long first = base + (above.size() + block) * fanout;
                feeder.add(first, first + fanout, block);
            }
            feeder.flush();
            above.append(blocks.states(0, count));
            blocks.reset();
        }
    }

    void discardBefore(long row) {
        if (origin < row) {
            clear();
        }
    }

    void clear() {
        levels.subList(1, levels.size()).forEach(level -> level.items().clear());
    }
}

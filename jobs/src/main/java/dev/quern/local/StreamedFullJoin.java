package dev.quern.local;

import dev.quern.join.BuildSide;
import dev.quern.operator.Operator;
import dev.quern.plan.Stage;
import dev.quern.task.Sink;
import dev.quern.task.StageFunction;
import dev.quern.task.Workers;
import dev.quern.vector.Batch;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;

/**
 * Runs a stage that starts with a full join without shuffling either side. The plan partitions them, since tasks cannot
 * tell each other which built rows have had a match. Threads can, and the further steps rely on no partitioning.
 *
 * <p>It is the sink of each stage that streams into the join in turn. Their units become the stage's own.
 */
final class StreamedFullJoin implements Sink {
    private final StageFunction function;
    private final BuildSide build;
    private final Sink sink;

    /** Those that no thread is using. */
    private final Deque<Chain> idle = new ConcurrentLinkedDeque<>();

    private final AtomicInteger endedUnits = new AtomicInteger();
    private int firstUnit;
    private volatile boolean wanted = true;

    /** The stage's operators, for one thread at a time. */
    private final class Chain implements Sink {
        final Operator operators = function.open(build, 0, this);
        int ownUnit;

        @Override
        public boolean accept(int unit, Batch batch) {
            return sink.accept(ownUnit, batch);
        }
    }

    StreamedFullJoin(StageFunction function, BuildSide build, Sink sink) {
        this.function = function;
        this.build = build;
        this.sink = sink;
        idle.add(new Chain());
    }

    void run(List<Stage> producers, BiConsumer<Stage, Sink> runner, int threads) {
        for (int i = 0; wanted && i < producers.size(); i++) {
            runner.accept(producers.get(i), this);
            firstUnit = endedUnits.get();
        }
        List<Chain> chains = List.copyOf(idle);
        new Workers(sink::abort).forEach(chains.size(), threads, i -> {
            chains.get(i).ownUnit = firstUnit + i;
            chains.get(i).operators.finish();
            sink.endUnit(firstUnit + i);
            return true;
        });
    }

    @Override
    public boolean accept(int unit, Batch batch) {
        if (wanted) {
            Chain chain = Objects.requireNonNullElseGet(idle.pollFirst(), Chain::new);
            chain.ownUnit = firstUnit + unit;
            if (!chain.operators.push(batch)) {
                wanted = false;
            }
            idle.addFirst(chain);
        }
        return wanted;
    }

    @Override
    public boolean endUnit(int unit) {
        endedUnits.incrementAndGet();
        if (!sink.endUnit(firstUnit + unit)) {
            wanted = false;
        }
        return wanted;
    }

    @Override
    public void abort() {
        sink.abort();
    }
}

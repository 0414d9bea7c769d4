package dev.quern.local;

import dev.quern.memory.MemoryAccount;
import dev.quern.plan.Output;
import dev.quern.plan.Stage;
import dev.quern.shuffle.Dealer;
import dev.quern.shuffle.HashPartitioner;
import dev.quern.shuffle.Partitioner;
import dev.quern.shuffle.RangePartitioner;
import dev.quern.shuffle.RowOrder;
import dev.quern.task.CollectingSink;
import dev.quern.task.Sink;
import dev.quern.task.TaskContext;
import dev.quern.task.Workers;
import dev.quern.type.DataType;
import dev.quern.vector.Batch;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * A stage's hash or range output, in partitions small enough that each one's hash table or sort stays in the processor's
 * cache. A few rows stay as one partition. Many are dealt by hash as they arrive, or by range once they can be sampled.
 */
final class MemoryShuffle implements Sink, AutoCloseable {
    private static final int BATCHES_PER_PARTITION = 8;
    private static final int HASH_PARTITIONS = 64;
    private static final int MAX_RANGE_PARTITIONS = 256;

    private final Output output;
    private final List<DataType> types;
    private final TaskContext task;
    private final MemoryAccount memory;
    private final long partitionRows;
    private final AtomicLong rows = new AtomicLong();
    private final MemoryAccount undealtMemory;
    private final CollectingSink undealt;
    /** Those that no thread is using. */
    private final Deque<Dealer> dealers = new ConcurrentLinkedDeque<>();

    private final List<List<Batch>> partitions = new ArrayList<>();

    private boolean dealt;

    MemoryShuffle(Stage producer, TaskContext task) {
        this.output = producer.output();
        this.types = producer.outputTypes();
        this.task = task;
        this.memory = task.memory().child();
        this.partitionRows =
                (long) BATCHES_PER_PARTITION * task.plan().options().batchRows();
        this.undealtMemory = memory.child();
        this.undealt = new CollectingSink(undealtMemory);
    }

    @Override
    public boolean accept(int unit, Batch batch) {
        if (isMany(rows.addAndGet(batch.rowCount())) && output instanceof Output.Hash hash) {
            deal(batch, () -> new HashPartitioner(hash.keys(), HASH_PARTITIONS));
            return true;
        }
        return undealt.accept(unit, batch);
    }

    private boolean isMany(long count) {
        return count >= 2 * partitionRows;
    }

    boolean isLarge() {
        return isMany(rows.get());
    }

    /** Ends the input, and returns the number of partitions: one, unless the rows are to be dealt, as large outputs must be. */
    int seal(boolean deal) {
        dealt = deal;
        List<Batch> batches = undealt.drain();
        if (!dealt) {
            partitions.add(batches);
            return 1;
        }
        Supplier<Partitioner> partitioners = partitioners(batches);
        new Workers(() -> {}).forEach(batches.size(), task.plan().options().threads(), index -> {
            task.cancellation().check();
            Batch batch = batches.set(index, Batch.of(0));
            deal(batch, partitioners);
            undealtMemory.release(batch.byteSize());
            return true;
        });
        undealtMemory.close();
        dealers.forEach(Dealer::flush);
        return output instanceof Output.Hash ? HASH_PARTITIONS : partitions.size();
    }

    private Supplier<Partitioner> partitioners(List<Batch> batches) {
        if (output instanceof Output.Hash hash) {
            return () -> new HashPartitioner(hash.keys(), HASH_PARTITIONS);
        }
        RowOrder order = new RowOrder(((Output.Range) output).keys());
        int count = (int) Math.min(MAX_RANGE_PARTITIONS, rows.get() / partitionRows);
        Batch splitters = RangePartitioner.sampleSplitters(order, batches, types, count);
        return () -> new RangePartitioner(order, splitters);
    }

    private void deal(Batch batch, Supplier<Partitioner> partitioners) {
        Dealer idle = dealers.pollFirst();
        Dealer dealer = idle != null
                ? idle
                : new Dealer(partitioners.get(), types, task.plan().options().batchRows() / 4, memory, this::keep);
        dealer.deal(batch);
        dealers.addFirst(dealer);
    }

    private void keep(int partition, Batch batch) {
        memory.reserve(batch.byteSize());
        Batch copy = batch.retain();
        synchronized (partitions) {
            while (partitions.size() <= partition) {
                partitions.add(new ArrayList<>());
            }
            partitions.get(partition).add(copy);
        }
    }

    /** The batches of a partition, each of which is freed once it has been passed. */
    Iterator<Batch> take(int partition) {
        List<Batch> batches = partition < partitions.size() ? partitions.get(partition) : List.of();
        MemoryAccount holder = dealt ? memory : undealtMemory;
        return IntStream.range(0, batches.size())
                .mapToObj(index -> {
                    Batch batch = batches.set(index, Batch.of(0));
                    holder.release(batch.byteSize());
                    return batch;
                })
                .iterator();
    }

    @Override
    public void close() {
        memory.close();
    }
}

package dev.quern.shuffle;

import dev.quern.memory.MemoryAccount;
import dev.quern.operator.OperatorContext;
import dev.quern.type.DataType;
import dev.quern.vector.Batch;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Supplier;

/** Rows dealt into a spool for each partition. Any threads may add, until it is sealed. */
public final class Partitions implements AutoCloseable {
    private final List<DataType> types;
    private final OperatorContext context;
    private final Supplier<Partitioner> partitioners;
    private final MemoryAccount buffers;
    private final List<Spool> spools = new ArrayList<>();

    /** Those that no thread is using. */
    private final Deque<Dealer> dealers = new ConcurrentLinkedDeque<>();

    public Partitions(int count, Supplier<Partitioner> partitioners, List<DataType> types, OperatorContext context) {
        this.types = types;
        this.context = context;
        this.partitioners = partitioners;
        this.buffers = context.memory().child();
        for (int i = 0; i < count; i++) {
            spools.add(new Spool(types, context));
        }
    }

    /** Rows that have been partitioned by these keys before need a level that they have not had. */
    public static Partitions byHash(
            int count, List<Integer> keys, int level, List<DataType> types, OperatorContext context) {
        return new Partitions(count, () -> new HashPartitioner(keys, count, level), types, context);
    }

    public void add(Batch batch) {
        Dealer idle = dealers.pollFirst();
        Dealer dealer = idle != null
                ? idle
                : new Dealer(
                        partitioners.get(),
                        types,
                        context.batchRows() / 2,
                        context.allowance(),
                        buffers,
                        (partition, rows) -> spools.get(partition).appendEncoded(0, rows));
        dealer.deal(batch);
        dealers.addFirst(dealer);
    }

    public List<Spool> seal() {
        dealers.forEach(Dealer::flush);
        dealers.clear();
        buffers.close();
        return spools;
    }

    @Override
    public void close() {
        buffers.close();
        spools.forEach(Spool::close);
    }
}

package dev.quern.hadoop;

import dev.quern.memory.MemoryAccount;
import dev.quern.memory.MemoryBudget;
import dev.quern.operator.Cancellation;
import dev.quern.table.ChunkStore;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;

/** What the tasks of one job share within a process: a mapper with its combiner, or all of them on LocalJobRunner.
 *
 * @param reports by task, of those on LocalJobRunner
 */
record TaskHost(ChunkStore store, MemoryAccount memory, Cancellation cancellation, Map<String, TaskReport> reports) {
    /**
     * By the location of the job's folder. On LocalJobRunner, which neither limits a task's memory nor stops it when it
     * kills the job, the client puts its statement's own here.
     */
    static final Map<String, TaskHost> BY_JOB = new ConcurrentHashMap<>();

    /** The rest of the heap is for Hadoop's sort and shuffle buffers. */
    private static final double HEAP_SHARE = 0.6;

    static TaskHost of(String job, long memoryLimit, Configuration configuration) {
        return BY_JOB.computeIfAbsent(job, unused -> {
            long limit = Math.min(memoryLimit, (long) (Runtime.getRuntime().maxMemory() * HEAP_SHARE));
            MemoryBudget budget = new MemoryBudget(limit);
            return new TaskHost(
                    new ChunkStore(budget, () -> configuration),
                    budget.openAccount(limit),
                    new Cancellation(Duration.ZERO),
                    new ConcurrentHashMap<>());
        });
    }
}

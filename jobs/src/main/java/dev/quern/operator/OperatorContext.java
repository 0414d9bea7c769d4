package dev.quern.operator;

import dev.quern.memory.MemoryAccount;
import dev.quern.plan.ExecutionOptions;
import dev.quern.plan.QueryContext;

/** What every operator of a stage is given. It also says how the statement's memory is shared out. */
public record OperatorContext(
        QueryContext query,
        ExecutionOptions options,
        MemoryAccount memory,
        Cancellation cancellation,
        SpillFile spillFile,
        StageMetrics metrics) {
    public int batchRows() {
        return options.batchRows();
    }

    /** What one operator on one thread may hold before it spills. It leaves room to double, and for the operators beside it. */
    public long allowance() {
        return Math.min(options.spillBytes(), memory.fairShare() / 10 / options.threads());
    }

    /** The text that one batch should hold at most. */
    public long batchBytes() {
        return Math.max(1 << 16, Math.min(1 << 21, allowance() / 8));
    }

    /** What the join tables of a stage, which its threads share, may take now. */
    public long lookupAllowance() {
        return Math.min(options.spillBytes(), Math.min(memory.fairShare() / 5 * 2, room(2.0 / 3)));
    }

    /** Whether rows that only wait for a later stage may stay in memory. */
    public boolean hasRoomFor(long bytes) {
        return bytes <= room(1.0 / 3);
    }

    /** A small statement never spills on account of the large ones beside it. */
    private long room(double part) {
        return Math.max(memory.roomWithin(part), memory.fairShare() / 50 - memory.statementHeld());
    }

    public OperatorContext withMemory(MemoryAccount other) {
        return new OperatorContext(query, options, other, cancellation, spillFile, metrics);
    }

    public SpillFile.Extent spill(byte[] bytes) {
        metrics.add(Metric.BYTES_SPILLED, bytes.length);
        return spillFile.write(bytes);
    }
}

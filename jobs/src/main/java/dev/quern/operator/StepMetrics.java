package dev.quern.operator;

import java.util.concurrent.atomic.LongAdder;

/** The counts of one step of a stage, summed over its threads and tasks. */
public record StepMetrics(LongAdder rowsOut, LongAdder nanos) {
    StepMetrics() {
        this(new LongAdder(), new LongAdder());
    }
}

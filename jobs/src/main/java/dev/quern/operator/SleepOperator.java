package dev.quern.operator;

import dev.quern.type.PhysicalType;
import dev.quern.type.Value;
import dev.quern.vector.Batch;
import dev.quern.vector.Vector;
import dev.quern.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Waits for each row as many seconds as one of its columns says, and adds a column of empty text. */
public final class SleepOperator extends StreamingOperator {
    private static final long CHECK_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    private final int seconds;
    private final Cancellation cancellation;

    public SleepOperator(int seconds, Cancellation cancellation, Operator next) {
        super(next);
        this.seconds = seconds;
        this.cancellation = cancellation;
    }

    @Override
    public boolean push(Batch batch) {
        List<Value> results = new ArrayList<>();
        for (int row = 0; row < batch.rowCount(); row++) {
            Value time = batch.column(seconds).value(row);
            if (time instanceof Value.OfDouble wanted) {
                sleep((long) Math.max(0, wanted.value() * 1e9));
            }
            results.add(time.isNull() ? time : Value.of(""));
        }
        List<Vector> columns = new ArrayList<>(batch.columns());
        columns.add(VectorBuilder.vectorOf(PhysicalType.BYTES, results));
        return next.push(new Batch(columns, batch.rowCount()));
    }

    private void sleep(long nanos) {
        long start = System.nanoTime();
        for (long left = nanos; left > 0; left = nanos - (System.nanoTime() - start)) {
            cancellation.check();
            LockSupport.parkNanos(Math.min(left, CHECK_NANOS));
        }
    }
}

package dev.quern.operator;

import dev.quern.vector.Batch;
import dev.quern.vector.DoubleVector;
import dev.quern.vector.Vector;
import dev.quern.vector.VectorScratch;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** Adds a column of random numbers from 0 up to 1. */
public final class RandomOperator extends StreamingOperator {
    private final VectorScratch scratch = new VectorScratch();

    public RandomOperator(Operator next) {
        super(next);
    }

    @Override
    public boolean push(Batch batch) {
        int count = batch.rowCount();
        double[] values = scratch.doubles(count);
        ThreadLocalRandom random = ThreadLocalRandom.current();
        for (int row = 0; row < count; row++) {
            values[row] = random.nextDouble();
        }
        List<Vector> columns = new ArrayList<>(batch.columns());
        columns.add(new DoubleVector(values, null, count));
        return next.push(new Batch(columns, count));
    }
}

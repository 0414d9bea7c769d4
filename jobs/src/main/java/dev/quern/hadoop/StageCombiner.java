package dev.quern.hadoop;

import static java.util.Objects.requireNonNull;

import dev.quern.aggregate.AggregateOperator;
import dev.quern.operator.Operator;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.mapreduce.Reducer;

/** Merges the partial aggregates of a map task's threads, so that each group leaves the task about once. */
public final class StageCombiner extends Reducer<IntWritable, BytesWritable, IntWritable, BytesWritable> {
    @Override
    protected void reduce(IntWritable partition, Iterable<BytesWritable> encoded, Context hadoop) throws IOException {
        TaskSetup task = new TaskSetup(hadoop);
        Operator merge = AggregateOperator.of(
                requireNonNull(task.plan.combiner()),
                new AtomicInteger(),
                task.context.forOperators(task.plan.output()),
                new TaskOutput.Rows(partition.get(), task));
        task.reportingFailure(() -> {
            TaskSetup.decode(encoded, task.plan.output().input().types()).forEachRemaining(merge::push);
            merge.finish();
        });
    }
}

package dev.quern.hadoop;

import dev.quern.plan.Stage;
import dev.quern.vector.Batch;
import java.io.IOException;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.mapreduce.Reducer;

/** Runs a stage's reduce function over the batches of one partition, of which a join's build side comes first. */
public final class StageReducer extends Reducer<IntWritable, BytesWritable, IntWritable, BytesWritable> {
    @Override
    protected void reduce(IntWritable key, Iterable<BytesWritable> encoded, Context hadoop) throws IOException {
        TaskSetup task = new TaskSetup(hadoop);
        HadoopCall<Boolean> heartbeat = () -> {
            hadoop.progress();
            return true;
        };
        Stage stage = task.plan.output();
        boolean builds = StagePartitioner.builds(key.get());
        task.run(stage, StagePartitioner.partition(key.get()), heartbeat, (function, sink) -> {
            Iterator<Batch> build = builds
                    ? TaskSetup.decode(
                            encoded,
                            task.plan
                                    .plan()
                                    .partitionedBuild(stage)
                                    .orElseThrow()
                                    .outputTypes())
                    : Collections.emptyIterator();
            function.reduce(
                    build,
                    () -> TaskSetup.decode(
                            builds ? HadoopCall.run(() -> hadoop.nextKey() ? hadoop.getValues() : List.of()) : encoded,
                            stage.input().types()),
                    0,
                    sink);
        });
    }
}

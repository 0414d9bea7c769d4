package dev.quern.hadoop;

import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.mapreduce.Partitioner;

/** A shuffle key is its partition, or for a join's build side the complement, which sorts before the rows that probe it. */
public final class StagePartitioner extends Partitioner<IntWritable, BytesWritable> {
    static int key(int partition, boolean builds) {
        return builds ? ~partition : partition;
    }

    static boolean builds(int key) {
        return key < 0;
    }

    static int partition(int key) {
        return key(key, builds(key));
    }

    @Override
    public int getPartition(IntWritable key, BytesWritable rows, int reducers) {
        return partition(key.get());
    }
}

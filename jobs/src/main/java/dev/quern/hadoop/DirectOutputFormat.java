package dev.quern.hadoop;

import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;

/** Writes a task's files straight into their place. LocalJobRunner tries a task only once, so there is nothing to commit. */
final class DirectOutputFormat extends SequenceFileOutputFormat<IntWritable, BytesWritable> {
    @Override
    public synchronized OutputCommitter getOutputCommitter(TaskAttemptContext task) throws IOException {
        Path output = getOutputPath(task);
        return new PathOutputCommitter(output, task) {
            @Override
            public Path getOutputPath() {
                return output;
            }

            @Override
            public Path getWorkPath() {
                return output;
            }

            @Override
            public boolean needsTaskCommit(TaskAttemptContext unused) {
                return false;
            }

            @Override
            public void setupJob(JobContext unused) {}

            @Override
            public void setupTask(TaskAttemptContext unused) {}

            @Override
            public void commitTask(TaskAttemptContext unused) {}

            @Override
            public void abortTask(TaskAttemptContext unused) {}
        };
    }
}

package dev.quern.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class InProcessJobTest {
    private static final String A_DEFAULT = "fs.trash.interval";
    private static final CompletableFuture<Seen> SEEN = new CompletableFuture<>();

    private record Seen(Configuration job, Configuration fresh) {}

    static final class Witness extends Mapper<Object, Object, Object, Object> {
        @Override
        public void run(Context task) {
            InProcessJob.enterTask();
            SEEN.complete(new Seen(task.getConfiguration(), new Configuration()));
        }
    }

    @Test
    @Timeout(120)
    void aTaskGetsWhatWasChosenAndItsThreadStillFindsHadoopsFiles(@TempDir Path folder) throws Exception {
        Configuration whole = new JobConf();
        whole.set("hadoop.tmp.dir", folder.toString());
        whole.set("mapreduce.jobtracker.staging.root.dir", "${hadoop.tmp.dir}/staging");
        whole.set("mapreduce.cluster.local.dir", "${hadoop.tmp.dir}/local");
        whole.set("chosen", "${" + A_DEFAULT + "} minutes");

        try (Job job = witnessJob(InProcessJob.configuration(whole), folder)) {
            InProcessJob.submit(job);
            while (!job.isComplete()) {
                Thread.sleep(5);
            }
            assertThat(job.isSuccessful()).isTrue();
        }

        assertThat(SEEN.get().job().get("chosen")).isEqualTo("0 minutes");
        assertThat(SEEN.get().job().get(A_DEFAULT)).isNull();
        assertThat(SEEN.get().fresh().get(A_DEFAULT)).isEqualTo("0");
    }

    private static Job witnessJob(Configuration configuration, Path folder) throws IOException {
        Job job = Job.getInstance(configuration);
        FileInputFormat.addInputPaths(
                job, Files.writeString(folder.resolve("input"), "a\n").toString());
        job.setMapperClass(Witness.class);
        job.setNumReduceTasks(0);
        job.setOutputFormatClass(NullOutputFormat.class);
        return job;
    }
}

package dev.quern.bench.cluster;

import dev.quern.bench.race.Machine;
import dev.quern.hadoop.JobSettings;
import dev.quern.hadoop.TaskLibraries;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.apache.parquet.avro.AvroParquetInputFormat;
import org.apache.parquet.variant.Variant;

/** Starts the definition of a job as Quern starts its own: the same settings, and jars that the blades keep. */
final class PeerJobs {
    private PeerJobs() {}

    /** With only the jar of the benchmarks, so that Quern's libraries count as Quern's overhead. */
    static Job bare(String name) throws IOException {
        // The launcher puts the site files on the class path.
        Job job = Job.getInstance(JobSettings.withDefaults(new Configuration(), Map.of(), Machine.threads()), name);
        // A spare attempt would count as map time, and take a core from the others where blades share a machine.
        job.setSpeculativeExecution(false);
        TaskLibraries.addTo(job, List.of(TaskLibraries.locationOf(PeerJobs.class)));
        return job;
    }

    static Job withParquet(String name) throws IOException {
        Job job = bare(name);
        // Reading record by record takes long enough to need the optimising compiler.
        JobSettings.chooseTaskJvm(job.getConfiguration(), Long.MAX_VALUE);
        TaskLibraries.addTo(job);
        TaskLibraries.addTo(
                job,
                Stream.of(AvroParquetInputFormat.class, Variant.class)
                        .map(TaskLibraries::locationOf)
                        .toList());
        return job;
    }
}

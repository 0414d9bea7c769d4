package dev.quern.bench.cluster;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import dev.quern.bench.race.Machine;
import dev.quern.hadoop.JobSettings;
import dev.quern.hadoop.TaskLibraries;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.apache.parquet.avro.AvroParquetInputFormat;

/** Starts the definition of a job as Quern starts its own: the same settings, and jars that the blades keep. */
final class PeerJobs {
    /** The parts of parquet-java that Quern's tasks do without. */
    private static final String RECORD_READERS =
            "{parquet-avro,parquet-hadoop,parquet-jackson,parquet-variant,commons-pool}-*.jar";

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
        Path libraries = requireNonNull(
                TaskLibraries.locationOf(AvroParquetInputFormat.class).getParent());
        try (DirectoryStream<Path> jars = Files.newDirectoryStream(libraries, RECORD_READERS)) {
            TaskLibraries.addTo(job, ImmutableList.copyOf(jars));
        }
        return job;
    }
}

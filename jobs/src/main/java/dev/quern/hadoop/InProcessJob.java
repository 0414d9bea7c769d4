package dev.quern.hadoop;

import java.io.IOException;
import java.net.URL;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a job on LocalJobRunner light. That runner writes and parses a job's configuration twice, each time on
 * top of Hadoop's files of defaults: over a thousand properties, nearly all for daemons or repeated in the code.
 */
final class InProcessJob {
    private static final long MIN_SORT_MEGABYTES = 2;
    private static final long VALUES_PER_SORT_MEGABYTE = 10_000;

    /** A configuration looks for its files through the loader of the thread that makes it, and passes over missing ones. */
    private static final ClassLoader WITHOUT_HADOOP_FILES = new ClassLoader(InProcessJob.class.getClassLoader()) {
        @Override
        public @Nullable URL getResource(String name) {
            if (name.equals("core-default.xml")) {
                return InProcessJob.class.getResource("in-process-defaults.xml");
            }
            return name.endsWith("-default.xml") || name.endsWith("-site.xml") ? null : super.getResource(name);
        }
    };

    private InProcessJob() {}

    /** What the site files and the user have chosen, set up for this process and its disk. */
    static Configuration configuration(Configuration whole) {
        Configuration own = new Configuration(false);
        for (Map.Entry<String, String> property : whole) {
            String name = property.getKey();
            if (JobSettings.isChosen(whole, name)) {
                own.set(name, whole.get(name));
            }
        }
        own.set("mapreduce.framework.name", "local");
        own.set("fs.defaultFS", "file:///");
        own.setIfUnset("fs.file.impl", LocalJobFiles.class.getName());
        // The cache would give the process's usual one, whatever the class.
        own.setIfUnset("fs.file.impl.disable.cache", "true");
        return own;
    }

    /** For a job whose files go into the scratch folder, and whose largest map reads so many values. */
    static void prepare(Job job, Path scratch, long values, JobSettings settings) {
        Configuration configuration = job.getConfiguration();
        configuration.set("mapreduce.cluster.local.dir", scratch.toUri().getPath());
        configuration.set(
                "mapreduce.jobtracker.staging.root.dir", scratch.toUri().getPath());
        // Each map allocates the whole buffer, however little it has to sort.
        long megabytes = MIN_SORT_MEGABYTES + values / VALUES_PER_SORT_MEGABYTE;
        configuration.setLong(MRJobConfig.IO_SORT_MB, Math.min(megabytes, settings.count(MRJobConfig.IO_SORT_MB, 1)));
        job.setOutputFormatClass(DirectOutputFormat.class);
    }

    static void submit(Job job) throws IOException, InterruptedException, ClassNotFoundException {
        Thread thread = Thread.currentThread();
        ClassLoader usual = thread.getContextClassLoader();
        thread.setContextClassLoader(WITHOUT_HADOOP_FILES);
        try {
            job.submit();
        } finally {
            thread.setContextClassLoader(usual);
        }
    }

    /** A task's thread inherits the loader, and must not pass it on to threads that outlive the job. */
    static void enterTask() {
        Thread thread = Thread.currentThread();
        if (WITHOUT_HADOOP_FILES.equals(thread.getContextClassLoader())) {
            thread.setContextClassLoader(WITHOUT_HADOOP_FILES.getParent());
        }
    }
}

package dev.quern.hadoop;

import dev.quern.file.Locations;
import dev.quern.plan.Output;
import dev.quern.table.ChunkSplit;
import dev.quern.table.ChunkStore;
import dev.quern.task.Job;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;

/** The Hadoop configuration of one statement's jobs: Quern's defaults, under the site files and the user's properties. */
public final class JobSettings {
    /** The default of {@code quern.task.max.bytes}. */
    public static final long MAX_TASK_BYTES = 2L << 30;

    /** The default of {@code quern.client.max.bytes}. */
    public static final long CLIENT_BYTES = 64L << 20;

    /** The old generation must hold all that the operators may reserve. */
    private static final String TASK_JVM = "-XX:+UseParallelGC -XX:NewRatio=5";
    /** A task that scans for a few seconds ends before the optimising compiler has paid for itself. */
    private static final String SHORT_TASK_JVM = "-XX:+UseSerialGC -XX:NewRatio=5 -XX:TieredStopAtLevel=1";

    private static final long MAX_SHORT_TASK_VALUES = 250_000_000;

    private static final int MAX_DEFAULT_CORES = 4;
    private static final int MAX_REDUCERS = 1000;
    private static final long BYTES_PER_REDUCER = 1L << 30;
    private static final Map<String, String> DEFAULTS = Map.ofEntries(
            // Tasks see the cluster's older Avro and Jackson first otherwise.
            Map.entry("mapreduce.job.classloader", "true"),
            Map.entry("mapreduce.map.memory.mb", "2048"),
            Map.entry("mapreduce.reduce.memory.mb", "2048"),

            // Maps emit aggregated batches, and operators need the heap more than Hadoop's buffers do.
            Map.entry("mapreduce.task.io.sort.mb", "32"),
            Map.entry("mapreduce.reduce.shuffle.input.buffer.percent", "0.2"),
            Map.entry("mapreduce.client.genericoptionsparser.used", "true"),
            Map.entry("yarn.client.application-client-protocol.poll-interval-ms", "20"),
            Map.entry("yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms", "50"),
            // Tasks show no progress while they start, and a spare attempt needs as long to start itself.
            Map.entry("mapreduce.job.speculative.retry-after-no-speculate", "10000"),
            // With no history server named, a job whose master has gone is asked after at the ResourceManager.
            Map.entry("mapreduce.jobhistory.address", ""),
            // After Ctrl-C the client has only seconds in which to have YARN kill a master that does not answer.
            Map.entry("yarn.app.mapreduce.am.hard-kill-timeout-ms", "2000"),
            // Hadoop would wait a quarter of an hour for a ResourceManager that is down.
            Map.entry("yarn.resourcemanager.connect.max-wait.ms", "30000"),
            Map.entry("yarn.resourcemanager.connect.retry-interval.ms", "5000"));

    /** Whatever the site files or the user say. */
    private static final Map<String, String> NO_PARTIAL_ANSWERS = Map.of(
            "mapreduce.map.failures.maxpercent",
            "0",
            "mapreduce.reduce.failures.maxpercent",
            "0",
            "io.skip.checksum.errors",
            "false");

    final ChunkStore store;
    final Configuration configuration;
    final boolean onYarn;
    private final JobSize size;

    JobSettings(ChunkStore store, Map<String, String> properties, JobSize size, Job job) {
        this.store = store;
        this.size = size;
        Configuration whole = withDefaults(
                store.hadoopConfiguration(), properties, job.plan().options().threads());
        NO_PARTIAL_ANSWERS.forEach(whole::set);
        this.onYarn = isYarn(whole) && !usesLocalDisk(job);
        this.configuration = onYarn ? whole : InProcessJob.configuration(whole);
    }

    /** What a job on YARN starts from, for a statement with so many threads. */
    public static Configuration withDefaults(Configuration site, Map<String, String> properties, int threads) {
        Configuration configuration = new JobConf(site);
        properties.forEach(configuration::set);
        DEFAULTS.forEach((name, value) -> setUnlessChosen(configuration, name, value));
        setUnlessChosen(
                configuration, "mapreduce.map.cpu.vcores", Integer.toString(Math.min(threads, MAX_DEFAULT_CORES)));
        return configuration;
    }

    /** Chooses the JVM options of a job whose largest task reads so many values: its rows times its columns. */
    public static void chooseTaskJvm(Configuration job, long values) {
        String options = values <= MAX_SHORT_TASK_VALUES ? SHORT_TASK_JVM : TASK_JVM;
        setUnlessChosen(job, "mapreduce.map.java.opts", options);
        setUnlessChosen(job, "mapreduce.reduce.java.opts", options);
    }

    private static boolean usesLocalDisk(Job job) {
        if (job.plan().last().output() instanceof Output.Write write
                && Locations.isLocal(write.target().folder())) {
            return true;
        }
        return job.sources().stream()
                .flatMap(source -> source.splits().stream().limit(1))
                .anyMatch(split -> split instanceof ChunkSplit chunk
                        && Locations.isLocal(chunk.handle().location()));
    }

    static boolean isYarn(Configuration configuration) {
        return configuration.get("mapreduce.framework.name", "").equals("yarn");
    }

    boolean isChosen(String name) {
        return isChosen(configuration, name);
    }

    /** Whether a site file or the user has set the property. */
    public static boolean isChosen(Configuration configuration, String name) {
        String[] sources = configuration.getPropertySources(name);
        return sources != null && !sources[sources.length - 1].endsWith("-default.xml");
    }

    private static void setUnlessChosen(Configuration configuration, String name, String value) {
        if (!isChosen(configuration, name)) {
            configuration.set(name, value);
        }
    }

    /** The most chunk bytes that one map task reads. */
    long taskBytes() {
        return bytes("quern.task.max.bytes", size.taskBytes() > 0 ? size.taskBytes() : MAX_TASK_BYTES);
    }

    /** About how many bytes of a load's files one map task reads. */
    long loadTaskBytes() {
        return Math.max(1, bytes("quern.load.task.bytes", size.taskBytes() > 0 ? size.taskBytes() : 512L << 20));
    }

    /** The largest dimension table, or output of an earlier job, that the client works on itself. */
    long clientBytes() {
        return bytes("quern.client.max.bytes", CLIENT_BYTES);
    }

    private long bytes(String name, long otherwise) {
        try {
            return configuration.getLongBytes(name, otherwise);
        } catch (IllegalArgumentException e) {
            throw new QuernException(
                    ErrorCode.INVALID_PARAMETER,
                    "%s must be a size such as 512m, not '%s'".formatted(name, configuration.get(name)),
                    e);
        }
    }

    int count(String name, int otherwise) {
        try {
            return configuration.getInt(name, otherwise);
        } catch (NumberFormatException e) {
            throw new QuernException(
                    ErrorCode.INVALID_PARAMETER,
                    "%s must be a whole number, not '%s'".formatted(name, configuration.get(name)),
                    e);
        }
    }

    /** How many partitions a job with so many maps deals so many bytes into. */
    int partitions(int maps, long bytes) {
        return isChosen("mapreduce.job.reduces")
                ? Math.max(1, count("mapreduce.job.reduces", 1))
                : (int) Math.max(
                        size.reducers() > 0 ? size.reducers() : Math.max(2, Math.min(64, maps / 4)),
                        Math.min(MAX_REDUCERS, bytes / BYTES_PER_REDUCER));
    }
}

package dev.quern.cluster;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;

/**
 * An AppCDS archive of the classes that an empty job loads. YARN starts a new JVM for every master and task, and most of
 * a short job's time goes on loading Hadoop into them. An archive fits one build and one JDK.
 */
final class ClassArchive {
    private static final Duration PATIENCE = Duration.ofMinutes(3);
    private static final List<String> JVM_OPTIONS =
            List.of("yarn.app.mapreduce.am.command-opts", "mapreduce.map.java.opts", "mapreduce.reduce.java.opts");

    private ClassArchive() {}

    static Path beside(Path jar) {
        return jar.resolveSibling("hadoop-" + Runtime.version() + ".jsa");
    }

    /** Jobs run without the archive too, so a failure is only reported. */
    static void update(Cluster cluster, Configuration site) throws IOException, InterruptedException {
        Path archive = beside(cluster.jar());
        if (archive.toFile().lastModified() > cluster.jar().toFile().lastModified()
                || !Files.isWritable(cluster.jar())) {
            return;
        }
        System.err.println("Archiving the classes of an empty job, once for this build, so that jobs start sooner ...");
        try {
            Path lists = Files.createDirectories(cluster.folder().resolve("tmp/class-lists"));
            runEmptyJob(site, lists);
            dump(cluster, merge(lists), archive);
        } catch (IOException | ClassNotFoundException e) {
            System.err.println("Jobs will start without the archive: " + e.getMessage());
        }
    }

    private static void runEmptyJob(Configuration site, Path lists)
            throws IOException, InterruptedException, ClassNotFoundException {
        FileSystem hdfs = FileSystem.get(site);
        var folder = new org.apache.hadoop.fs.Path("/tmp/class-archive-" + UUID.randomUUID());
        try (Job job = Job.getInstance(site, "class archive")) {
            try (OutputStream out = hdfs.create(folder.suffix("/input"))) {
                out.write('\n');
            }
            FileInputFormat.addInputPath(job, folder.suffix("/input"));
            FileOutputFormat.setOutputPath(job, folder.suffix("/output"));
            // The ways in which Quern's jobs differ from the plainest.
            job.setOutputFormatClass(SequenceFileOutputFormat.class);
            job.addCacheFile(folder.suffix("/input").toUri());
            job.getConfiguration().setBoolean("mapreduce.job.classloader", true);
            JVM_OPTIONS.forEach(
                    key -> job.getConfiguration().set(key, "-XX:DumpLoadedClassList=" + lists.resolve(key)));
            job.submit();
            if (!Polling.until(PATIENCE, job::isComplete)) {
                job.killJob();
            }
            if (!job.isSuccessful()) {
                throw new IOException("the empty job did not succeed. See " + job.getTrackingURL());
            }
        } finally {
            hdfs.delete(folder, true);
        }
    }

    private static Path merge(Path lists) throws IOException {
        Set<String> classes = new LinkedHashSet<>();
        for (String key : JVM_OPTIONS) {
            String text = Files.readString(lists.resolve(key));
            // A JVM may be in the middle of its last line, and each numbers its classes in its own way.
            text.substring(0, text.lastIndexOf('\n') + 1)
                    .lines()
                    .filter(line -> !line.contains(" source: "))
                    .forEach(line -> classes.add(line.replaceFirst(" id: \\d+$", "")));
        }
        return Files.write(lists.resolve("all"), classes);
    }

    private static void dump(Cluster cluster, Path classes, Path archive) throws IOException, InterruptedException {
        Path log = cluster.folder().resolve("logs/class-archive.log");
        Path unfinished = archive.resolveSibling(UUID.randomUUID() + ".jsa");
        Process dump = new ProcessBuilder(
                        Daemon.JAVA,
                        "-Xshare:dump",
                        "-XX:SharedClassListFile=" + classes,
                        "-XX:SharedArchiveFile=" + unfinished,
                        "-cp",
                        cluster.jar().toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        if (dump.waitFor() != 0) {
            Files.deleteIfExists(unfinished);
            throw new IOException("the JVM could not write it. See " + log);
        }
        Files.move(unfinished, archive, StandardCopyOption.ATOMIC_MOVE);
    }
}

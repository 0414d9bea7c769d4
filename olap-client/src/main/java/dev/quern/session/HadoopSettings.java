package dev.quern.session;

import dev.quern.hadoop.JobSettings;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import dev.quern.type.Reasons;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.jspecify.annotations.Nullable;

/**
 * Hadoop's configuration, and the login that goes with it. From weakest to strongest: Hadoop's defaults, Quern's, the
 * site files on the class path, those of HADOOP_CONF_DIR, and the user's properties. It is slow to load, so that waits
 * for its first use.
 */
final class HadoopSettings implements Supplier<Configuration> {
    private static final List<String> SITE_FILES =
            List.of("core-site.xml", "hdfs-site.xml", "mapred-site.xml", "yarn-site.xml");

    /** Hadoop's own suit batch jobs, which would rather wait a quarter of an hour than fail. */
    private static final Map<String, String> CLIENT_DEFAULTS = Map.ofEntries(
            // A small cluster has no spare DataNode to take the place of one that dies during a write.
            Map.entry("dfs.client.block.write.replace-datanode-on-failure.best-effort", "true"),
            // Closing a file otherwise sleeps 400 ms if the NameNode has yet to hear of its block. These add up to 20
            // s.
            Map.entry("dfs.client.block.write.locateFollowingBlock.initial.delay.ms", "5"),
            Map.entry("dfs.client.block.write.locateFollowingBlock.retries", "12"),
            // A read tries each replica, asks the NameNode once more, and tries each again.
            Map.entry("dfs.client.socket-timeout", "10000"),
            Map.entry("dfs.client.max.block.acquire.failures", "1"),
            Map.entry("dfs.client.retry.window.base", "500"),
            // A NameNode that refuses, that cannot be reached, and that does not answer.
            Map.entry("ipc.client.connect.max.retries", "2"),
            Map.entry("ipc.client.connect.retry.interval", "500"),
            Map.entry("ipc.client.connect.timeout", "5000"),
            Map.entry("ipc.client.connect.max.retries.on.timeouts", "1"),
            Map.entry("ipc.client.rpc-timeout.ms", "20000"),
            // Long enough for a standby NameNode to take over.
            Map.entry("dfs.client.failover.max.attempts", "10"),
            Map.entry("dfs.client.failover.sleep.max.millis", "4000"),
            // Hadoop's shutdown hook would close the file system under an interrupted statement that is cleaning up.
            Map.entry("fs.automatic.close", "false"),
            Map.entry("hadoop.kerberos.keytab.login.autorenewal.enabled", "true"));

    private final @Nullable String folder;
    private final Map<String, String> properties;
    private @Nullable Configuration loaded;

    HadoopSettings(@Nullable String folder, Map<String, String> properties) {
        this.folder = folder;
        this.properties = properties;
    }

    @Override
    public synchronized Configuration get() {
        if (loaded == null) {
            Configuration configuration = load();
            Kerberos.logIn(configuration);
            loaded = configuration;
        }
        return loaded;
    }

    private Configuration load() {
        // With a plain assignment, verifying this class would load both of these in every command.
        Configuration configuration = Configuration.class.cast(new HdfsConfiguration());
        SITE_FILES.forEach(configuration::addResource);
        if (folder != null && !folder.isEmpty()) {
            addSiteFiles(configuration, folder);
        }
        try {
            CLIENT_DEFAULTS.forEach((name, value) -> {
                if (!JobSettings.isChosen(configuration, name)) {
                    configuration.set(name, value, "Quern's defaults");
                }
            });
        } catch (RuntimeException malformed) {
            throw new QuernException(
                    ErrorCode.BAD_INPUT_FILE, "cannot read Hadoop's site files: " + Reasons.of(malformed), malformed);
        }
        properties.forEach(configuration::set);
        return configuration;
    }

    private static void addSiteFiles(Configuration configuration, String folder) {
        if (!Files.isDirectory(Path.of(folder))) {
            throw new QuernException(
                    ErrorCode.FILE_NOT_FOUND, "HADOOP_CONF_DIR is '%s', which is not a folder".formatted(folder));
        }
        for (String name : SITE_FILES) {
            Path file = Path.of(folder, name).toAbsolutePath();
            if (Files.exists(file)) {
                configuration.addResource(new org.apache.hadoop.fs.Path(file.toUri()));
            }
        }
    }
}

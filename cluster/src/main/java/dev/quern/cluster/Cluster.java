package dev.quern.cluster;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;

/** The cluster whose state is in one folder, and the commands on it. */
final class Cluster {
    private static final int DEFAULT_BLADES = 3;

    private final Path root;
    private final Path folder;

    Cluster(Path root, Path folder) {
        if (!folder.toString().matches("[\\p{L}\\p{N}_./+@-]+")) {
            throw new ClusterException(("YARN puts paths into shell commands unquoted, so '%s' cannot hold a cluster. "
                            + "Set QUERN_CLUSTER_DIR to a path of letters, digits and _./+@-")
                    .formatted(folder));
        }
        this.root = root;
        this.folder = folder;
    }

    Path folder() {
        return folder;
    }

    Path jar() {
        return root.resolve("cluster/target/quern-cluster.jar");
    }

    Daemon nameNode() {
        return new Daemon(folder, "namenode", "org.apache.hadoop.hdfs.server.namenode.NameNode", List.of());
    }

    Daemon resourceManager() {
        return new Daemon(
                folder, "resourcemanager", "org.apache.hadoop.yarn.server.resourcemanager.ResourceManager", List.of());
    }

    /** As of the last start. */
    int bladeCount() throws IOException {
        Path file = folder.resolve("blades");
        return Files.exists(file) ? Integer.parseInt(Files.readString(file).strip()) : DEFAULT_BLADES;
    }

    List<Blade> blades() throws IOException {
        return IntStream.rangeClosed(1, bladeCount())
                .mapToObj(number -> new Blade(folder, number))
                .toList();
    }

    void start(int count) throws IOException, InterruptedException {
        if (count < 1 || count > Blade.MOST) {
            throw new ClusterException("--blades is %d, but must be from 1 to %d".formatted(count, Blade.MOST));
        }
        Files.createDirectories(folder);
        try (FileChannel lock = openLock()) {
            lock.lock();
            for (Blade blade : blades()) {
                if (blade.number() > count && Files.exists(blade.folder())) {
                    stop(blade);
                    System.err.printf("Blade %d is left out, with the replicas that it holds.%n", blade.number());
                }
            }
            Files.writeString(folder.resolve("blades"), count + "\n");
            Configuration site = SiteFiles.write(root.resolve("conf/hadoop"), folder, jar());
            new Startup(this, site).run();
            ClassArchive.update(this, site);
            System.err.printf(
                    "HDFS and YARN are up, with %s. Blades: %d. Jobs: http://%s/ Logs: %s%n",
                    "kerberos".equals(site.get("hadoop.security.authentication")) ? "Kerberos" : "no authentication",
                    count,
                    site.get("yarn.resourcemanager.webapp.address"),
                    folder.resolve("logs"));
            System.out.println("export HADOOP_CONF_DIR=" + folder.resolve("conf"));
            System.out.println("export QUERN_WAREHOUSE=" + site.get("fs.defaultFS") + "/quern/warehouse");
        }
    }

    void stop() throws IOException, InterruptedException {
        if (Files.isDirectory(folder)) {
            try (FileChannel lock = openLock()) {
                lock.lock();
                for (Blade blade : blades()) {
                    stop(blade);
                }
                resourceManager().kill();
                nameNode().stop();
            }
        }
        System.err.println("The cluster in " + folder + " is stopped.");
    }

    /** YARN keeps nothing from one start to the next, so only HDFS is given time. */
    private static void stop(Blade blade) throws IOException, InterruptedException {
        blade.killContainersAndNodeManager();
        blade.dataNode().stop();
    }

    void killBlade(int number) throws IOException, InterruptedException {
        if (number < 1 || number > bladeCount()) {
            throw new ClusterException(
                    "there is no blade %d: they are numbered 1 to %d".formatted(number, bladeCount()));
        }
        Blade blade = new Blade(folder, number);
        boolean running = blade.dataNode().process().isPresent()
                || blade.nodeManager().process().isPresent();
        blade.killContainersAndNodeManager();
        blade.dataNode().kill();
        System.err.printf("Blade %d (%s) %s.%n", number, blade.host(), running ? "is killed" : "was not running");
    }

    /** Returns whether every daemon is running. */
    boolean printStatus() throws IOException {
        Map<Daemon, String> hosts = new LinkedHashMap<>();
        hosts.put(nameNode(), "127.0.0.1");
        hosts.put(resourceManager(), "127.0.0.1");
        for (Blade blade : blades()) {
            hosts.put(blade.dataNode(), blade.host());
            hosts.put(blade.nodeManager(), blade.host());
        }
        hosts.forEach((daemon, host) -> System.out.printf(
                "%-16s %-11s %s%n",
                daemon.name(),
                host,
                daemon.process().map(process -> "running, pid " + process.pid()).orElse("stopped")));
        return hosts.keySet().stream().allMatch(daemon -> daemon.process().isPresent());
    }

    private FileChannel openLock() throws IOException {
        return FileChannel.open(folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    }
}

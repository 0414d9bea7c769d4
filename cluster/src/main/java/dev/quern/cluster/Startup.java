package dev.quern.cluster;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.protocol.HdfsConstants.DatanodeReportType;
import org.apache.hadoop.hdfs.server.namenode.NameNode;
import org.apache.hadoop.net.NetUtils;
import org.apache.hadoop.security.SecurityUtil;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.NodeState;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.YarnException;

/** Starts the daemons that are not running, and waits until they serve. If one fails, those that it started go again. */
final class Startup {
    static final Duration PATIENCE = Duration.ofMinutes(5);

    private final Cluster cluster;
    private final Configuration site;
    /** In order, with the time of each start. */
    private final Map<Daemon, Long> started = new LinkedHashMap<>();
    /** The addresses on which each daemon must come to listen. */
    private final Map<Daemon, List<InetSocketAddress>> addresses = new LinkedHashMap<>();

    Startup(Cluster cluster, Configuration site) {
        this.cluster = cluster;
        this.site = new YarnConfiguration(site);
    }

    void run() throws IOException, InterruptedException {
        UserGroupInformation.setConfiguration(site);
        // Does nothing unless site.properties turns Kerberos on.
        SecurityUtil.login(site, "dfs.namenode.keytab.file", "dfs.namenode.kerberos.principal", "localhost");
        try {
            start(
                    cluster.resourceManager(),
                    site,
                    "yarn.resourcemanager.address",
                    "yarn.resourcemanager.scheduler.address",
                    "yarn.resourcemanager.resource-tracker.address",
                    "yarn.resourcemanager.webapp.address");
            if (!Files.exists(cluster.folder().resolve("namenode/current/VERSION"))) {
                NameNode.format(new Configuration(site));
            }
            start(cluster.nameNode(), site, "fs.defaultFS");
            awaitListening();
            for (Blade blade : cluster.blades()) {
                Configuration own = new Configuration(site);
                blade.variables().forEach(own::set);
                start(blade.dataNode(), own, "dfs.datanode.address", "dfs.datanode.ipc.address");
                start(blade.nodeManager(), own, "yarn.nodemanager.address", "yarn.nodemanager.webapp.address");
            }
            awaitListening();
            awaitDataNodes();
            awaitNodeManagers();
        } catch (IOException | RuntimeException e) {
            for (Daemon daemon : started.keySet()) {
                daemon.kill();
            }
            throw e;
        }
    }

    private void start(Daemon daemon, Configuration own, String... addressKeys)
            throws IOException, InterruptedException {
        addresses.put(
                daemon,
                Stream.of(addressKeys)
                        .map(key -> NetUtils.createSocketAddr(own.get(key)))
                        .toList());
        if (daemon.process().isPresent()) {
            return;
        }
        for (InetSocketAddress address : requireNonNull(addresses.get(daemon))) {
            try (ServerSocket socket = new ServerSocket()) {
                socket.bind(address);
            } catch (IOException e) {
                throw new ClusterException(
                        "%s cannot listen on %s:%d: %s. Is another cluster running? This one's logs are in %s"
                                .formatted(
                                        daemon.name(),
                                        address.getHostString(),
                                        address.getPort(),
                                        e.getMessage(),
                                        daemon.log().getParent()));
            }
        }
        System.err.println("Starting " + daemon.name() + " ...");
        List<String> java = new ArrayList<>();
        java.add(Daemon.JAVA);
        java.addAll(List.of(site.getTrimmed("quern.cluster.light.java.opts").split("\\s+")));
        java.addAll(List.of(
                "-Xmx512m",
                "-XX:SharedArchiveFile=" + ClassArchive.beside(cluster.jar()),
                "--add-opens=java.base/java.lang=ALL-UNNAMED",
                "-Dlog4j.configuration=" + System.getProperty("log4j.configuration"),
                "-Dquern.log.level=INFO",
                "-cp",
                cluster.jar() + ":" + cluster.folder().resolve("conf")));
        started.put(daemon, System.currentTimeMillis());
        daemon.start(java);
    }

    private void awaitListening() throws IOException, InterruptedException {
        for (Map.Entry<Daemon, List<InetSocketAddress>> entry : addresses.entrySet()) {
            await(entry.getKey(), () -> entry.getValue().stream().allMatch(Startup::accepts));
        }
    }

    private static boolean accepts(InetSocketAddress address) {
        try (Socket socket = new Socket()) {
            socket.connect(address, 1000);
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    private void awaitDataNodes() throws IOException, InterruptedException {
        try (DistributedFileSystem hdfs = (DistributedFileSystem) FileSystem.newInstance(site)) {
            for (Blade blade : cluster.blades()) {
                // The NameNode may still count a killed DataNode as live, so only a new block report will do.
                long since = started.getOrDefault(blade.dataNode(), 1L);
                await(
                        blade.dataNode(),
                        () -> Stream.of(hdfs.getDataNodeStats(DatanodeReportType.LIVE))
                                .anyMatch(node -> node.getHostName().equals(blade.host())
                                        && node.getLastBlockReportTime() >= since));
            }
        }
    }

    private void awaitNodeManagers() throws IOException, InterruptedException {
        try (YarnClient yarn = YarnClient.createYarnClient()) {
            yarn.init(site);
            yarn.start();
            for (Blade blade : cluster.blades()) {
                await(blade.nodeManager(), () -> isRegistered(yarn, blade));
            }
        }
    }

    private static boolean isRegistered(YarnClient yarn, Blade blade) throws IOException {
        try {
            return yarn.getNodeReports(NodeState.RUNNING).stream()
                    .anyMatch(node -> node.getNodeId().getHost().equals(blade.host()));
        } catch (YarnException e) {
            throw new IOException(e);
        }
    }

    private void await(Daemon awaited, Polling.Condition ready) throws IOException, InterruptedException {
        boolean inTime = Polling.until(PATIENCE, () -> {
            for (Daemon daemon : addresses.keySet()) {
                if (daemon.process().isEmpty()) {
                    throw new ClusterException("%s died. See %s".formatted(daemon.name(), daemon.log()));
                }
            }
            return ready.holds();
        });
        if (!inTime) {
            throw new ClusterException("%s is not ready after %d minutes. See %s"
                    .formatted(awaited.name(), PATIENCE.toMinutes(), awaited.log()));
        }
    }
}

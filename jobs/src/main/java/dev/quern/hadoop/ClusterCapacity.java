package dev.quern.hadoop;

import java.io.IOException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.NodeReport;
import org.apache.hadoop.yarn.api.records.NodeState;
import org.apache.hadoop.yarn.api.records.QueueInfo;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.exceptions.YarnException;

/**
 * What YARN could give a job now.
 *
 * @param slots how many map tasks can run at once
 * @param cores how many threads those really run side by side
 */
public record ClusterCapacity(int slots, int cores) {
    public static final ClusterCapacity NONE = new ClusterCapacity(0, 0);

    /** What a node has free. One on the client's own machine has no cores but the client's. */
    record Node(long megabytes, int cores, boolean isClient) {}

    /** Asks the ResourceManager, for map tasks of so many threads. Without YARN, or without an answer, there is none. */
    public static ClusterCapacity ask(Configuration site, Map<String, String> properties, int threads) {
        Configuration configuration = JobSettings.withDefaults(site, properties, threads);
        if (!JobSettings.isYarn(configuration)) {
            return NONE;
        }
        // The statement can run without the cluster, so it does not wait long for one.
        configuration.set("yarn.resourcemanager.connect.max-wait.ms", "1000");
        configuration.set("yarn.resourcemanager.connect.retry-interval.ms", "500");
        configuration.set("yarn.client.failover-max-attempts", "2");
        configuration.set("ipc.client.connect.max.retries", "0");
        try (YarnClient yarn = YarnClient.createYarnClient()) {
            yarn.init(configuration);
            yarn.start();
            QueueInfo queue = yarn.getQueueInfo(configuration.get("mapreduce.job.queuename", "default"));
            return of(
                    yarn.getNodeReports(NodeState.RUNNING).stream()
                            .map(ClusterCapacity::free)
                            .toList(),
                    queue == null || queue.getMaximumCapacity() <= 0 ? 1 : Math.min(1, queue.getMaximumCapacity()),
                    configuration.getLong("mapreduce.map.memory.mb", 1),
                    configuration.getInt("mapreduce.map.cpu.vcores", 1),
                    configuration.getLong("yarn.app.mapreduce.am.resource.mb", 0),
                    Runtime.getRuntime().availableProcessors());
        } catch (IOException | YarnException | RuntimeException noAnswer) {
            return NONE;
        }
    }

    /** The application master takes its memory from the node that has most. */
    static ClusterCapacity of(
            List<Node> nodes,
            double queueShare,
            long mapMegabytes,
            int mapCores,
            long masterMegabytes,
            int clientCores) {
        long slots = 0;
        long remoteCores = 0;
        long sharedCores = 0;
        long master = masterMegabytes;
        for (Node node : nodes.stream()
                .sorted(Comparator.comparingLong(Node::megabytes).reversed())
                .toList()) {
            long maps = Math.min(
                    Math.max(0, node.megabytes() - master) / Math.max(1, mapMegabytes),
                    node.cores() / Math.max(1, mapCores));
            master = 0;
            slots += maps;
            sharedCores += node.isClient() ? maps * mapCores : 0;
            remoteCores += node.isClient() ? 0 : maps * mapCores;
        }
        return new ClusterCapacity((int) Math.ceil((double) slots * queueShare), (int)
                Math.ceil((double) (remoteCores + Math.min(sharedCores, clientCores)) * queueShare));
    }

    private static Node free(NodeReport report) {
        Resource all = report.getCapability();
        Resource used = report.getUsed() == null ? Resource.newInstance(0, 0) : report.getUsed();
        return new Node(
                all.getMemorySize() - used.getMemorySize(),
                Math.max(0, all.getVirtualCores() - used.getVirtualCores()),
                isClient(report.getNodeId().getHost()));
    }

    private static boolean isClient(String host) {
        try {
            InetAddress address = InetAddress.getByName(host);
            return address.isLoopbackAddress() || NetworkInterface.getByInetAddress(address) != null;
        } catch (IOException unknown) {
            return false;
        }
    }
}

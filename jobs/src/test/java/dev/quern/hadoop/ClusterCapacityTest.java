package dev.quern.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.ipc.Server;
import org.apache.hadoop.yarn.api.ApplicationClientProtocol;
import org.apache.hadoop.yarn.api.protocolrecords.GetClusterNodesResponse;
import org.apache.hadoop.yarn.api.protocolrecords.GetQueueInfoResponse;
import org.apache.hadoop.yarn.api.records.NodeId;
import org.apache.hadoop.yarn.api.records.NodeReport;
import org.apache.hadoop.yarn.api.records.QueueInfo;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.ipc.YarnRPC;
import org.apache.hadoop.yarn.util.Records;
import org.junit.jupiter.api.Test;

class ClusterCapacityTest {
    private static List<ClusterCapacity.Node> nodes(int count, long megabytes, int cores, boolean isClient) {
        return Collections.nCopies(count, new ClusterCapacity.Node(megabytes, cores, isClient));
    }

    @Test
    void memoryCoresTheMasterAndTheQueueAllLimitTheTasks() {
        assertThat(ClusterCapacity.of(nodes(10, 8192, 16, false), 1, 2048, 2, 1536, 4))
                .isEqualTo(new ClusterCapacity(39, 78));
        assertThat(ClusterCapacity.of(nodes(10, 65536, 4, false), 1, 2048, 2, 1536, 4))
                .isEqualTo(new ClusterCapacity(20, 40));
        assertThat(ClusterCapacity.of(nodes(10, 65536, 4, false), 0.25, 2048, 2, 1536, 4))
                .isEqualTo(new ClusterCapacity(5, 10));
        assertThat(ClusterCapacity.of(nodes(1, 3000, 4, false), 1, 2048, 2, 1536, 4))
                .isEqualTo(ClusterCapacity.NONE);
    }

    @Test
    void bladesOnTheClientsMachineHaveOnlyItsCores() {
        assertThat(ClusterCapacity.of(nodes(3, 65536, 8, true), 1, 2048, 2, 1536, 2))
                .isEqualTo(new ClusterCapacity(12, 2));
    }

    @Test
    void asksTheResourceManagerWhatIsFreeInTheQueue() {
        QueueInfo queue = Records.newRecord(QueueInfo.class);
        queue.setMaximumCapacity(0.5f);
        NodeReport node = Records.newRecord(NodeReport.class);
        node.setNodeId(NodeId.newInstance("127.0.0.1", 1));
        node.setCapability(Resource.newInstance(65536, 20));
        node.setUsed(Resource.newInstance(2048, 4));
        GetQueueInfoResponse queues = Records.newRecord(GetQueueInfoResponse.class);
        queues.setQueueInfo(queue);
        Object manager = Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {ApplicationClientProtocol.class},
                (proxy, method, arguments) -> method.getName().equals("getQueueInfo")
                        ? queues
                        : GetClusterNodesResponse.newInstance(List.of(node)));
        Configuration site = new Configuration();
        Server server = YarnRPC.create(site)
                .getServer(
                        ApplicationClientProtocol.class,
                        manager,
                        new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                        site,
                        null,
                        1);
        server.start();
        try {
            assertThat(ClusterCapacity.ask(site, yarnAt(server.getPort()), 2).slots())
                    .isEqualTo(4);
        } finally {
            server.stop();
        }
    }

    private static Map<String, String> yarnAt(int port) {
        return Map.of("mapreduce.framework.name", "yarn", "yarn.resourcemanager.address", "127.0.0.1:" + port);
    }

    @Test
    void thereIsNoneWithoutYarn() {
        assertThat(ClusterCapacity.ask(new Configuration(), Map.of("mapreduce.framework.name", "local"), 2))
                .isEqualTo(ClusterCapacity.NONE);
    }

    @Test
    void thereIsNoneIfTheResourceManagerHangsUp() throws IOException {
        try (ServerSocket manager = new ServerSocket(0, 8, InetAddress.getLoopbackAddress())) {
            AtomicInteger calls = new AtomicInteger();
            new Thread(() -> {
                        try {
                            while (true) {
                                manager.accept().close();
                                calls.incrementAndGet();
                            }
                        } catch (IOException closed) {
                            // The test is over.
                        }
                    })
                    .start();

            assertThat(ClusterCapacity.ask(new Configuration(), yarnAt(manager.getLocalPort()), 2))
                    .isEqualTo(ClusterCapacity.NONE);
            assertThat(calls.get()).isPositive();
        }
    }
}

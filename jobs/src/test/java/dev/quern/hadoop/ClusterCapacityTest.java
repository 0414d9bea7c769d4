package dev.quern.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;

class ClusterCapacityTest {
    private static List<ClusterCapacity.Node> nodes(int count, long megabytes, int cores, boolean isClient) {
        return Collections.nCopies(count, new ClusterCapacity.Node(megabytes, cores, isClient));
    }

    @Test
    void memoryCoresTheMasterAndTheQueueAllLimitTheTasks() {
        assertThat(ClusterCapacity.of(nodes(10, 8192, 16, false), 1, 2048, 2, 1536, 4)).isEqualTo(new ClusterCapacity(39, 78));
        assertThat(ClusterCapacity.of(nodes(10, 65536, 4, false), 1, 2048, 2, 1536, 4)).isEqualTo(new ClusterCapacity(20, 40));
        assertThat(ClusterCapacity.of(nodes(10, 65536, 4, false), 0.25, 2048, 2, 1536, 4)).isEqualTo(new ClusterCapacity(5, 10));
        assertThat(ClusterCapacity.of(nodes(1, 3000, 4, false), 1, 2048, 2, 1536, 4)).isEqualTo(ClusterCapacity.NONE);
    }

    @Test
    void bladesOnTheClientsMachineHaveOnlyItsCores() {
        assertThat(ClusterCapacity.of(nodes(3, 65536, 8, true), 1, 2048, 2, 1536, 2)).isEqualTo(new ClusterCapacity(12, 2));
    }

    @Test
    void thereIsNoneWithoutYarn() {
        assertThat(ClusterCapacity.ask(new Configuration(), Map.of("mapreduce.framework.name", "local"), 2)).isEqualTo(ClusterCapacity.NONE);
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
            Map<String, String> properties = Map.of(
                    "mapreduce.framework.name", "yarn", "yarn.resourcemanager.address", "127.0.0.1:" + manager.getLocalPort());
            assertThat(ClusterCapacity.ask(new Configuration(), properties, 2)).isEqualTo(ClusterCapacity.NONE);
            assertThat(calls.get()).isPositive();
        }
    }
}

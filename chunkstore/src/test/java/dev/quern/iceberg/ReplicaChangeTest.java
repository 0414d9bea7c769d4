package dev.quern.iceberg;

import static dev.quern.iceberg.Warehouses.FIELDS;
import static dev.quern.iceberg.Warehouses.SALES;
import static dev.quern.iceberg.Warehouses.assertFails;
import static dev.quern.iceberg.Warehouses.chunk;
import static dev.quern.iceberg.Warehouses.commit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.file.Folders;
import dev.quern.file.Replicas;
import dev.quern.table.StagedWrite;
import dev.quern.table.Table;
import dev.quern.table.Warehouse;
import dev.quern.table.WrittenChunk;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.QuernException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On a local folder that pretends to replicate, so that races can be staged. */
class ReplicaChangeTest {
    private final Map<String, Integer> counts = new HashMap<>();
    private Warehouse warehouse;

    @BeforeEach
    @SuppressWarnings("unchecked")
    void createTable(@TempDir Path root) {
        Folders local = Folders.at(root.toString(), Configuration::new);
        Folders replicating = (Folders) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Folders.class}, (proxy, called, arguments) -> {
                    switch (called.getName()) {
                        case "replicates" -> {
                            return true;
                        }
                        case "replicate" -> counts.put((String) arguments[0], (Integer) arguments[1]);
                        case "replicas" ->
                            local.replicas(
                                    (String) arguments[0],
                                    (file, one) -> ((BiConsumer<String, Replicas>) arguments[1])
                                            .accept(file, new Replicas(counts.getOrDefault(file, 3), List.of())));
                        default -> {
                            try {
                                return called.invoke(local, arguments);
                            } catch (InvocationTargetException e) {
                                throw e.getCause();
                            }
                        }
                    }
                    return null;
                });
        warehouse =
                new IcebergWarehouse(new Storage(root.toString(), replicating, Warehouses.store()), attachment -> null);
        commit(warehouse.create(SALES, FIELDS), 1, 2);
    }

    private void alter(int replicas) {
        warehouse.table(SALES).replicate(replicas, () -> {});
    }

    private List<Integer> ofChunks() {
        warehouse.table(SALES).snapshot().locate();
        return warehouse.table(SALES).snapshot().splits().stream()
                .map(chunk -> chunk.replicas().count())
                .toList();
    }

    private int ofNextWrite() {
        try (StagedWrite write = warehouse.table(SALES).append()) {
            return write.target(1000, 10).replicas();
        }
    }

    @Test
    void oldChunksAndNewWritesFollowTheChange() {
        assertThat(ofNextWrite()).isEqualTo(3);
        alter(2);
        assertThat(ofChunks()).containsExactly(2, 2);
        assertThat(ofNextWrite()).isEqualTo(2);
    }

    @Test
    void replacingTheRowsAndColumnsKeepsIt() {
        alter(5);
        commit(warehouse.createOrReplace(SALES, List.of(new Field(0, "other", DataType.BIGINT, true))), 7);
        assertThat(ofNextWrite()).isEqualTo(5);
    }

    @Test
    void aWriteThatBeganEarlierAdjustsItsChunks() {
        try (StagedWrite write = warehouse.table(SALES).append()) {
            WrittenChunk written = chunk(write, 3);
            alter(1);
            write.commit(List.of(written));
        }
        assertThat(ofChunks()).containsExactly(1, 1, 1);
    }

    @Test
    void theLaterOfTwoRacingChangesPrevails() {
        AtomicBoolean raced = new AtomicBoolean();
        warehouse.table(SALES).replicate(1, () -> {
            if (!raced.getAndSet(true)) {
                alter(2);
            }
        });
        assertThat(ofChunks()).containsExactly(2, 2);
    }

    @Test
    void runningAnInterruptedChangeAgainFinishesIt() {
        assertFails(
                ErrorCode.CANCELLED,
                "stop",
                () -> warehouse.table(SALES).replicate(2, () -> {
                    throw new QuernException(ErrorCode.CANCELLED, "stop");
                }));
        assertThat(ofChunks()).containsExactly(3, 3);
        alter(2);
        assertThat(ofChunks()).containsExactly(2, 2);
    }

    @Test
    void aTableThatTookTheNameIsLeftAlone() {
        Table dropped = warehouse.table(SALES);
        warehouse.dropTable(SALES);
        commit(warehouse.create(SALES, FIELDS), 9);
        assertFails(ErrorCode.WRITE_CONFLICT, "was dropped", () -> dropped.replicate(1, () -> {}));
        assertThat(ofChunks()).containsExactly(3);
    }
}

package dev.quern.iceberg;

import static dev.quern.iceberg.Warehouses.FIELDS;
import static dev.quern.iceberg.Warehouses.SALES;
import static dev.quern.iceberg.Warehouses.assertFails;
import static dev.quern.iceberg.Warehouses.commit;
import static dev.quern.iceberg.Warehouses.contents;
import static dev.quern.iceberg.Warehouses.ids;
import static dev.quern.iceberg.Warehouses.open;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.file.Folders;
import dev.quern.table.StagedWrite;
import dev.quern.table.TableName;
import dev.quern.table.Warehouse;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.LongStream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommitTest {
    private static final int PROCESSES = 3;
    private static final int COMMITS = 40;

    @TempDir
    Path root;

    /** One of the racing processes. */
    static final class Appender {
        public static void main(String[] arguments) {
            Warehouse warehouse = open(Path.of(arguments[0]));
            long first = Long.parseLong(arguments[1]);
            for (long id = first; id < first + COMMITS; id++) {
                commit(warehouse.table(SALES).append(), id);
            }
        }
    }

    /** Enough commits that versions are pruned and manifests merged on the way. */
    @Test
    void racingProcessesLoseNoCommitAndKeepTheirOrder() throws Exception {
        Warehouse reader = open(root);
        commit(reader.create(SALES, FIELDS));
        List<Process> processes = new ArrayList<>();
        for (int i = 0; i < PROCESSES; i++) {
            processes.add(new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-XX:TieredStopAtLevel=1",
                            "-XX:+UseSerialGC",
                            "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
                            "-cp",
                            System.getProperty("java.class.path"),
                            Appender.class.getName(),
                            root.toString(),
                            Integer.toString(i * COMMITS))
                    .redirectErrorStream(true)
                    .start());
        }
        try {
            List<Long> seen = List.of();
            for (Process process : processes) {
                while (!process.waitFor(100, TimeUnit.MILLISECONDS)) {
                    List<Long> now = ids(reader, SALES);
                    assertThat(now.subList(0, seen.size())).isEqualTo(seen);
                    seen = now;
                }
                assertThat(process.getInputStream()).isEmpty();
                assertThat(process.exitValue()).isZero();
            }
        } finally {
            processes.forEach(Process::destroyForcibly);
        }

        List<Long> ids = ids(open(root), SALES);
        assertThat(ids)
                .containsExactlyInAnyOrderElementsOf(
                        LongStream.range(0, PROCESSES * COMMITS).boxed().toList());
        assertThat(ids.stream().filter(id -> id < COMMITS).toList()).isSorted();
        assertThat(ids(reader, SALES)).isEqualTo(ids);
        assertThat(contents(root).stream().filter(name -> name.contains(".json")))
                .hasSizeLessThanOrEqualTo(3 * VersionLog.KEPT_VERSIONS);
        assertThat(contents(root).stream().filter(name -> name.contains("/snap-")))
                .hasSize(1 + PROCESSES * COMMITS);
    }

    @Test
    void ofTwoCreationsOneWins() {
        StagedWrite loser = open(root).create(TableName.of("SALES"), FIELDS);
        commit(open(root).create(SALES, FIELDS), 1);

        assertFails(ErrorCode.DUPLICATE_TABLE, "already exists", () -> commit(loser, 2));
        assertThat(open(root).tables("public")).containsExactly(SALES);
        assertThat(ids(open(root), SALES)).containsExactly(1L);
    }

    @Test
    void aWriterThatStallsUntilItsNumberIsPrunedDoesNotTakeIt() {
        commit(open(root).create(SALES, FIELDS));
        Warehouse other = open(root);
        int commits = 2 * VersionLog.KEPT_VERSIONS;
        Warehouse stalled = interrupted("publish", () -> {
            LongStream.range(0, commits).forEach(id -> commit(other.table(SALES).append(), id));
            assertThat(root.resolve("public/sales/metadata/v2.metadata.json")).doesNotExist();
            return null;
        });

        commit(stalled.table(SALES).append(), commits);

        assertThat(ids(open(root), SALES))
                .isEqualTo(LongStream.rangeClosed(0, commits).boxed().toList());
    }

    @Test
    void aWriteNeverLandsInATableThatTookThePlaceOfItsOwn() throws IOException {
        commit(open(root).create(SALES, FIELDS), 1);
        for (String step : List.of("create", "move", "sync", "publish")) {
            List<String> recreated = new ArrayList<>();
            Warehouse stalled = interrupted(step, () -> {
                open(root).dropTable(SALES);
                commit(open(root).create(SALES, FIELDS), 2);
                return recreated.addAll(contents(root.resolve("public")));
            });

            assertFails(
                    ErrorCode.WRITE_CONFLICT,
                    "was dropped",
                    () -> commit(stalled.table(SALES).append(), 3));
            assertThat(contents(root.resolve("public"))).isEqualTo(recreated);
        }
    }

    @Test
    void aWriteToADroppedTableDoesNotBringItsFolderBack() {
        commit(open(root).create(SALES, FIELDS), 1);
        Warehouse stalled = interrupted("move", () -> {
            open(root).dropTable(SALES);
            return null;
        });

        assertFails(
                ErrorCode.WRITE_CONFLICT,
                "was dropped",
                () -> commit(stalled.table(SALES).append(), 2));
        assertThat(root.resolve("public")).isEmptyDirectory();
    }

    @Test
    void chunksOfOldColumnsAreNotAppendedToNewOnes() {
        commit(open(root).create(SALES, FIELDS), 1);
        StagedWrite late = open(root).table(SALES).append();
        commit(open(root).createOrReplace(SALES, List.of(new Field(0, "id", DataType.DATE, true))), 2);

        assertFails(ErrorCode.WRITE_CONFLICT, "other columns", () -> commit(late, 3));
        assertThat(ids(open(root), SALES)).containsExactly(2L);
    }

    @Test
    void aFailedCommitLeavesTheTableAsItWas() throws IOException {
        commit(open(root).create(SALES, FIELDS), 1);
        List<String> before = contents(root);
        for (String step : List.of("move", "sync", "publish")) {
            Warehouse failing = interrupted(step, () -> {
                throw new IOException("No space left on device");
            });

            assertFails(
                    ErrorCode.IO_ERROR,
                    "No space left",
                    () -> commit(failing.table(SALES).append(), 2));
            assertThat(contents(root)).isEqualTo(before);
        }
    }

    @Test
    void afterAnUnknownOutcomeTheCommitCanStillLand() throws IOException {
        commit(open(root).create(SALES, FIELDS), 1);
        Warehouse failing = interrupted("publish", () -> {
            throw new Folders.UnknownOutcome(new IOException("timed out"));
        });

        assertFails(
                ErrorCode.COMMIT_UNKNOWN,
                "may or may not",
                () -> commit(failing.table(SALES).append(), 2));

        Path metadata = root.resolve("public/sales/metadata");
        String pending = metadata.toFile().list((folder, name) -> name.endsWith(".pending"))[0];
        Files.move(metadata.resolve(pending), metadata.resolve("v2.metadata.json"));
        assertThat(ids(open(root), SALES)).containsExactly(1L, 2L);
    }

    /** A warehouse that runs the interruption just before its first call of that method of {@link Folders}. */
    private Warehouse interrupted(String method, Storage.Action<?> interruption) {
        Folders real = Folders.at(root.toString(), Configuration::new);
        AtomicBoolean done = new AtomicBoolean();
        Object folders = Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Folders.class}, (proxy, called, arguments) -> {
                    if (called.getName().equals(method) && !done.getAndSet(true)) {
                        interruption.run();
                    }
                    try {
                        return called.invoke(real, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
        return new IcebergWarehouse(
                new Storage(root.toString(), (Folders) folders, Warehouses.store()), attachment -> null);
    }
}

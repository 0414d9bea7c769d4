package dev.quern.reliability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs a worker on a small file system of its own, and without the right to override permissions that root has. */
class FailingDiskTest {
    private static final int PAGE_BYTES = 4096;

    @TempDir
    static Path folder;

    private static WorkerProcess worker;

    /** The worker's file system, as this process reaches it. */
    private static Path disk;

    @BeforeAll
    static void start() throws Exception {
        Path mount = Files.createDirectory(folder.resolve("disk"));
        List<String> wrapper = List.of(
                "unshare",
                "--map-root-user",
                "--mount",
                "sh",
                "-c",
                "mount -t tmpfs -o size=4m,huge=never tmpfs \"$0\" && exec setpriv --bounding-set=-all \"$@\"",
                mount.toString());
        assumeTrue(WorkerProcess.canRun(wrapper), "needs Linux's user namespaces");
        worker = new WorkerProcess(mount.resolve("warehouse"), wrapper);
        disk = Path.of("/proc/" + worker.pid() + "/root" + mount);
    }

    @AfterAll
    static void stop() {
        if (worker != null) {
            worker.close();
        }
    }

    /** Makes the table, and returns one statement of each kind, all of which have work to do in this order. */
    private static List<String> writes(String table) throws IOException {
        Random random = new Random(1);
        worker.run(Rows.definition(table));
        worker.run("load " + table + " "
                + Rows.random(LongStream.range(0, 300), random).writeTo(folder.resolve("first.csv")));
        return Stream.of(
                        "upsert %s "
                                + Rows.random(LongStream.range(200, 600), random)
                                        .writeTo(folder.resolve("second.csv")),
                        "INSERT INTO %s VALUES (-1, 1)",
                        "UPDATE %s SET v = 0 WHERE id < 100",
                        "ALTER TABLE %s COMPACT",
                        "CREATE TABLE %s_copy AS SELECT 1 AS one")
                .map(command -> command.formatted(table))
                .toList();
    }

    /** Frees one page at a time, so that each file of a statement is in turn the one that does not fit. */
    @Test
    void aFullDiskGivesAClearErrorAndChangesNothing() throws IOException {
        for (String command : writes("filled")) {
            String rows = worker.run(Rows.query("filled"));
            List<String> before = Contents.of(disk.resolve("warehouse"));
            int freePages = 0;
            for (String answer = attempt(command, 0);
                    !answer.equals(Worker.OK);
                    answer = attempt(command, ++freePages)) {
                assertThat(answer).as(command).startsWith("IO_ERROR").contains("No space left on device");
                assertThat(Contents.of(disk.resolve("warehouse"))).as(answer).isEqualTo(before);
                assertThat(worker.run(Rows.query("filled"))).isEqualTo(rows);
            }
            assertThat(freePages).isGreaterThan(3);
        }
        assertThat(worker.run("SELECT count(*), count(*) FILTER (WHERE v = 0) FROM filled"))
                .isEqualTo("601,101");
    }

    private static String attempt(String command, int freePages) throws IOException {
        Path filler = disk.resolve("filler");
        try (OutputStream out = Files.newOutputStream(filler)) {
            out.write(new byte[(int) disk.toFile().getUsableSpace() - freePages * PAGE_BYTES]);
            return worker.attempt(command);
        } finally {
            Files.delete(filler);
        }
    }

    @Test
    void aReadOnlyFolderGivesAClearErrorAndChangesNothing() throws IOException {
        Path warehouse = disk.resolve("warehouse");
        for (String command : writes("locked")) {
            String rows = worker.run(Rows.query("locked"));
            List<String> before = Contents.of(warehouse);
            for (String name : command.startsWith("CREATE")
                    ? List.of("", "public")
                    : List.of("", "public/locked/data", "public/locked/metadata")) {
                List<Path> locked = Contents.paths(warehouse.resolve(name));
                locked.forEach(path -> path.toFile().setWritable(false));
                assertThat(worker.attempt(command))
                        .as(name)
                        .startsWith("IO_ERROR")
                        .containsIgnoringCase("permission denied");
                assertThat(worker.run(Rows.query("locked"))).isEqualTo(rows);
                locked.forEach(path -> path.toFile().setWritable(true));
                assertThat(Contents.of(warehouse)).as(command).isEqualTo(before);
            }
            worker.run(command);
        }
    }
}

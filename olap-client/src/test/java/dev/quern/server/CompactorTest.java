package dev.quern.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.memory.MemoryBudget;
import dev.quern.operator.Metric;
import dev.quern.session.TestConnection;
import dev.quern.table.TableName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The test's thread takes the place of the background's. */
class CompactorTest {
    private final List<String> log = new ArrayList<>();
    private TestConnection writer;
    private Chores chores;
    private Compactor compactor;

    @BeforeEach
    void open(@TempDir Path folder) {
        writer = new TestConnection(folder, Map.of());
        chores = new Chores(writer.engine());
        compactor = new Compactor(writer.engine(), chores, log::add);
        writer.engine().machine().leaveCompactionTo(compactor);
        writer.run("CREATE TABLE t (i INT)");
    }

    @AfterEach
    void close() {
        chores.close();
        writer.close();
    }

    private void addDeltas(String table, int count) {
        for (int i = 0; i < count; i++) {
            writer.run("INSERT INTO " + table + " VALUES (1)");
        }
    }

    private int deltas() {
        return Integer.parseInt(writer.column("SELECT delta_chunks FROM sys.tables WHERE table_name = 't'")
                .get(0));
    }

    @Test
    void aWriteLeavesItsCompactionToTheBackground() {
        addDeltas("t", 100);
        assertThat(deltas()).isEqualTo(100);

        compactor.compactWritten();
        assertThat(deltas()).isZero();
        assertThat(writer.column("SELECT sum(i) FROM t")).containsExactly("100");
    }

    @Test
    void aRoundThatFailsIsNotTheLast() throws InterruptedException {
        CountDownLatch rounds = new CountDownLatch(2);

        chores.every(Duration.ofMillis(10), () -> {
            rounds.countDown();
            throw new OutOfMemoryError("made up");
        });

        assertThat(rounds.await(1, TimeUnit.MINUTES)).isTrue();
    }

    @Test
    void aTableIsTidiedFurtherOnlyOnceItIsQuiet() {
        addDeltas("t", 10);
        compactor.sweep(Duration.ZERO);
        addDeltas("t", 1);
        compactor.compactWritten();
        compactor.sweep(Duration.ZERO);
        assertThat(deltas()).isEqualTo(11);

        compactor.sweep(Duration.ZERO);
        assertThat(deltas()).isZero();
        assertThat(compactor.done()).isEqualTo(1);
    }

    @Test
    void anUpsertThatWaitsInMemoryChangesRowsToo() {
        writer.runScript("CREATE TABLE k (id INT PRIMARY KEY, n INT); INSERT INTO k VALUES (1, 1); BEGIN");
        writer.run("INSERT INTO k VALUES (1, 2) ON CONFLICT (id) DO UPDATE SET n = excluded.n");

        assertThat(compactor.offer(TableName.of("k"))).isFalse();
    }

    @Test
    void aTableWhoseRowsTransactionsChangeIsLeftToThem() {
        addDeltas("t", 10);
        writer.runScript("BEGIN; UPDATE t SET i = 2");
        compactor.sweep(Duration.ZERO);
        compactor.sweep(Duration.ZERO);
        writer.run("COMMIT");

        assertThat(writer.column("SELECT sum(i) FROM t")).containsExactly("20");
        assertThat(compactor.offer(TableName.of("T")))
                .as("its writers compact it")
                .isFalse();
    }

    @Test
    void theCacheKeepsWhatIsCurrentAndForgetsWhatWasReplaced() {
        MemoryBudget budget = writer.engine().store().budget();
        writer.run("INSERT INTO t SELECT i FROM generate_series(1, 5000) AS s(i)");
        long held = 0;
        for (int i = 1; i <= 3; i++) {
            writer.runScript("CREATE TABLE gone AS SELECT * FROM t; SELECT sum(i) FROM gone; DROP TABLE gone");
            writer.run("DELETE FROM t WHERE i = " + i);
            writer.run("SELECT sum(i) FROM t");
            long before = budget.heldByCache();
            compactor.sweep(Duration.ofHours(1));
            assertThat(budget.heldByCache()).as("all was used lately").isEqualTo(before);

            compactor.sweep(Duration.ZERO);
            assertThat(budget.heldByCache()).isLessThan(i == 1 ? before : held + 100);
            held = budget.heldByCache();
            assertThat(writer.run("SELECT sum(i) FROM t").metrics().total(Metric.BYTES_READ))
                    .isZero();
            assertThat(budget.heldByCache()).as("nothing had to come back").isEqualTo(held);
        }
    }

    @Test
    void aDamagedTableIsReportedOnceAndHoldsUpNoOther() throws IOException {
        writer.run("CREATE TABLE broken (i INT)");
        addDeltas("broken", 10);
        addDeltas("t", 10);
        Files.delete(Path.of(writer.engine()
                .warehouse()
                .table(TableName.of("broken"))
                .snapshot()
                .splits()
                .get(0)
                .handle()
                .location()));

        for (int i = 0; i < 4; i++) {
            compactor.sweep(Duration.ZERO);
        }
        assertThat(log).singleElement().asString().startsWith("cannot compact table \"broken\"");
        assertThat(deltas()).isZero();
    }
}

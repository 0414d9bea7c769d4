package dev.quern.statement;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.local.LocalRunner;
import dev.quern.memory.MemoryAccount;
import dev.quern.operator.Cancellation;
import dev.quern.operator.JobMetrics;
import dev.quern.operator.Operator;
import dev.quern.session.Engine;
import dev.quern.session.TestConnection;
import dev.quern.table.DeletedRows;
import dev.quern.table.StagedWrite;
import dev.quern.table.TableName;
import dev.quern.table.TableSnapshot;
import dev.quern.task.Job;
import dev.quern.task.Runner;
import dev.quern.write.Written;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Starts from a table whose hundred delta chunks, of one row each, are due for compaction. */
class UpkeepTest {
    private static final TableName NAME = TableName.of("t");

    @TempDir
    Path folder;

    private Engine engine;
    private TestConnection session;
    private final List<String> notices = new ArrayList<>();

    @BeforeEach
    void crowd() {
        engine = Engine.open(folder.toString(), Map.of());
        session = new TestConnection(folder, Map.of());
        session.runScript(
                "CREATE TABLE t (i INT); CREATE TABLE ids AS SELECT i::int FROM generate_series(1, 100) s(i)");
        try (StagedWrite write = engine.warehouse().table(NAME).change()) {
            TableSnapshot ids = engine.warehouse().table(TableName.of("ids")).snapshot();
            execution(new LocalRunner(engine.store()), 1, 1).write(WrittenRows.scan("ids", ids), write);
        }
    }

    @AfterEach
    void close() {
        session.close();
        engine.close();
    }

    @Test
    void aChunkThatGainsDeletesMeanwhileIsLeftOutAndTheRestAreMerged() {
        Runner local = new LocalRunner(engine.store());
        Runner overtaken = new Runner() {
            private boolean first = true;

            @Override
            public void query(Job job, Operator result) {
                local.query(job, result);
            }

            @Override
            public Written write(Job job) {
                Written written = local.write(job);
                if (first) {
                    first = false;
                    deleteFirstRow();
                }
                return written;
            }
        };

        new Upkeep(engine.warehouse(), execution(overtaken, 100_000, 1000), notices::add).after(NAME);

        assertThat(notices).isEmpty();
        assertThat(session.run("SELECT layer, rows, ghost_rows FROM sys.chunks WHERE table_name = 't'")
                        .rows())
                .containsExactly(List.of("delta", "1", "1"), List.of("stable", "99", "0"));
        assertThat(session.column("TABLE t")).isEqualTo(session.column("SELECT * FROM generate_series(2, 100)"));
    }

    @Test
    void aCompactionThatFailsDoesNotFailTheWrite() throws IOException {
        String damaged = firstChunk();
        Files.write(Path.of(damaged), new byte[10]);

        assertThat(session.run("INSERT INTO t VALUES (0)").messages())
                .satisfiesExactly(
                        notice -> assertThat(notice).contains("the write is committed", "compact", damaged),
                        outcome -> assertThat(outcome).isEqualTo("1 row inserted"));
        assertThat(session.column("SELECT live_rows FROM sys.tables WHERE table_name = 't'"))
                .containsExactly("101");
    }

    private String firstChunk() {
        return engine.warehouse()
                .table(NAME)
                .snapshot()
                .splits()
                .get(0)
                .handle()
                .location();
    }

    private void deleteFirstRow() {
        try (StagedWrite write = engine.warehouse().table(NAME).change()) {
            DeletedRows rows = new DeletedRows();
            rows.add(firstChunk(), 0);
            write.delete(rows);
            write.commit(List.of());
        }
    }

    private Execution execution(Runner runner, long chunkBytes, int zoneRows) {
        return new Execution(
                FixedRuns.dispatcher(engine.store(), runner),
                FixedRuns.OPTIONS,
                chunkBytes,
                zoneRows,
                Duration.ofDays(7),
                MemoryAccount.UNTRACKED,
                new Cancellation(Duration.ZERO),
                new JobMetrics());
    }
}

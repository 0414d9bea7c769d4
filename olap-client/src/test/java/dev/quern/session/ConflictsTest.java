package dev.quern.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.statement.LoadProgress;
import dev.quern.statement.LoadRequest;
import dev.quern.statement.LoadResult;
import dev.quern.statement.Outcome;
import dev.quern.table.TableName;
import dev.quern.type.DataType;
import dev.quern.vector.Batch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Another engine commits in the middle of a statement or load. */
class ConflictsTest {
    @TempDir
    Path folder;

    private TestConnection own;
    private TestConnection other;

    @BeforeEach
    void open() {
        own = new TestConnection(folder.resolve("warehouse"), Map.of());
        other = new TestConnection(folder.resolve("warehouse"), Map.of());
        own.runScript("CREATE TABLE t (id INT PRIMARY KEY, n INT); INSERT INTO t VALUES (1, 0)");
    }

    @AfterEach
    void close() {
        own.close();
        other.close();
    }

    @Test
    void anAppendFindsAKeyThatWasAddedMeanwhile() {
        assertThatThrownBy(() -> load(LoadRequest.Mode.APPEND, "INSERT INTO t VALUES (2, 7)", "2,20"))
                .hasMessageContaining("already has a row with the primary key (id)=(2)");

        assertThat(rows()).containsExactly("1:0", "2:7");
    }

    @Test
    void anUpsertReplacesWhatWasWrittenMeanwhile() throws IOException {
        LoadResult result =
                load(LoadRequest.Mode.UPSERT, "UPDATE t SET n = 5; INSERT INTO t VALUES (2, 7), (3, 7)", "1,10\n2,20");

        assertThat(result.replacedRows()).isEqualTo(2);
        assertThat(rows()).containsExactly("1:10", "2:20", "3:7");
    }

    @Test
    void aKeyThatIsDeclaredMeanwhileHoldsForTheLoad() {
        own.run("ALTER TABLE t DROP PRIMARY KEY");

        assertThatThrownBy(() -> load(LoadRequest.Mode.APPEND, "ALTER TABLE t ADD PRIMARY KEY (id)", "1,10"))
                .hasMessageContaining("(id)=(1)");
    }

    @Test
    void aDroppedTableDoesNotComeBack() {
        assertThatThrownBy(() -> load(LoadRequest.Mode.APPEND, "DROP TABLE t", "2,20"))
                .hasMessageContaining("was dropped");

        assertThat(own.run("SHOW TABLES").rows()).isEmpty();
    }

    /** The notice that the folder repeats a column comes once the statement has its snapshot of the table. */
    @Test
    void aStatementRunsAgainOnTheNewSnapshotAndSaysNothingTwice() throws IOException {
        Path steps = folder.resolve("steps");
        Files.writeString(Files.createDirectories(steps.resolve("step=0")).resolve("a.csv"), "step\n10\n");
        List<String> notices = new ArrayList<>();
        ResultHandler handler = new ResultHandler() {
            @Override
            public void columns(List<String> names, List<DataType> types) {}

            @Override
            public void batch(Batch batch) {}

            @Override
            public void notice(String message) {
                notices.add(message);
                other.run("UPDATE t SET n = n + 1");
            }
        };

        Outcome outcome = own.connection().execute("UPDATE t SET n = n + step FROM '" + steps + "' f", handler);

        assertThat(notices).hasSize(1);
        assertThat(outcome.rowCount()).isEqualTo(1);
        assertThat(rows()).containsExactly("1:11");
    }

    private LoadResult load(LoadRequest.Mode mode, String meanwhile, String rows) throws IOException {
        Path file = Files.writeString(folder.resolve("rows.csv"), "id,n\n" + rows + "\n");
        AtomicBoolean first = new AtomicBoolean(true);
        LoadRequest request = LoadRequest.ofFiles(TableName.of("t"), List.of(file.toString()), mode)
                .withBeforeCommit(write -> {
                    if (first.getAndSet(false)) {
                        other.runScript(meanwhile);
                    }
                });
        return own.connection().load(request, LoadProgress.NONE);
    }

    private List<String> rows() {
        return own.column("SELECT id || ':' || n FROM t ORDER BY id");
    }
}

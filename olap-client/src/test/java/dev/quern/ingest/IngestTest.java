package dev.quern.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.session.Connection;
import dev.quern.session.Engine;
import dev.quern.statement.LoadProgress;
import dev.quern.statement.LoadRequest;
import dev.quern.table.TableName;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.io.IOException;
import java.io.UncheckedIOException;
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

/** What happens between the reading of a file and its commit. */
class IngestTest {
    @TempDir
    Path folder;

    private Engine engine;
    private Path file;
    private final List<String> said = new ArrayList<>();

    private interface Interruption {
        void happen() throws IOException;
    }

    @BeforeEach
    void open() throws IOException {
        engine = Engine.open(folder.resolve("warehouse").toString(), Map.of());
        file = Files.createDirectories(folder.resolve("drop/sales")).resolve("b.csv");
        Files.writeString(file.resolveSibling("a.csv"), "n\n1\n");
        ingest(() -> {});
        Files.writeString(file, "n\n2\n3\n");
    }

    @AfterEach
    void close() {
        engine.close();
    }

    @Test
    void aFileThatGrowsWhileItIsReadIsLeftForTheNextRun() {
        ingest(() -> Files.writeString(file, "n\n2\n3\n4\n"));

        assertThat(said).contains("Left sales/b.csv for a later run: it changed while it was read.");
        assertThat(rows()).isEqualTo(1);
        ingest(() -> {});
        assertThat(rows()).isEqualTo(4);
    }

    @Test
    void aRunThatIsOvertakenLoadsOnlyWhatTheOtherDidNot() throws IOException {
        Path other = Files.createDirectories(folder.resolve("other/sales"));
        Files.copy(file, other.resolve("b.csv"));
        Files.writeString(file.resolveSibling("c.csv"), "n\n4\n");

        ingest(() -> ingest("other", () -> {}));

        assertThat(rows()).isEqualTo(4);
    }

    @Test
    void aRunThatDiesBeforeItsCommitLosesNothing() {
        assertThatThrownBy(() -> ingest(() -> {
                    throw new QuernException(ErrorCode.CANCELLED, "killed");
                }))
                .hasMessage("killed");

        assertThat(rows()).isEqualTo(1);
        ingest(() -> {});
        assertThat(rows()).isEqualTo(3);
    }

    private long rows() {
        return engine.warehouse().table(TableName.of("sales")).snapshot().rowCount();
    }

    private void ingest(Interruption beforeCommit) {
        ingest("drop", beforeCommit);
    }

    private void ingest(String drop, Interruption beforeCommit) {
        IngestHost host = new IngestHost() {
            @Override
            public void check(String loadOption) {
                throw new AssertionError("there is no configuration");
            }

            @Override
            public void load(LoadRequest request, List<String> loadOptions) {
                try (Connection connection = engine.connect()) {
                    connection.load(
                            request.withBeforeCommit(write -> {
                                try {
                                    beforeCommit.happen();
                                } catch (IOException e) {
                                    throw new UncheckedIOException(e);
                                }
                                request.beforeCommit().accept(write);
                            }),
                            LoadProgress.NONE);
                }
            }

            @Override
            public void notice(String sentence) {
                said.add(sentence);
            }

            @Override
            public void failed(TableName table, QuernException failure) {
                throw failure;
            }
        };
        String path = folder.resolve(drop).toString();
        new Ingest(engine, new IngestRequest(path, null, Duration.ZERO, List.of(), List.of(), false), host).run();
    }
}

package dev.quern.server;

import static dev.quern.server.RunningServer.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.session.Connection;
import dev.quern.session.Engine;
import dev.quern.session.ResultHandler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IdleWarmUpTest {
    private static final int FEW_ROWS = 400;
    private static final Duration LONG = Duration.ofMinutes(1);

    @TempDir
    Path warehouse;

    @TempDir
    Path temporary;

    private final List<String> log = new CopyOnWriteArrayList<>();
    private Engine served;
    private Chores chores;
    private IdleWarmUp warmUp;

    private void serve(String memoryLimit) {
        served = Engine.open(warehouse.toString(), Map.of("memory_limit", memoryLimit));
        chores = new Chores(served);
    }

    private void start(Path parent, int rows, Duration patience) {
        warmUp = new IdleWarmUp(served, chores, log::add, parent, rows, patience);
        warmUp.start();
    }

    private boolean hasMade(String table) throws IOException {
        try (Stream<Path> scratch = Files.list(temporary)) {
            return scratch.anyMatch(folder -> Files.exists(folder.resolve("public/" + table + "/quern.name")));
        }
    }

    @AfterEach
    void stop() {
        chores.close();
        warmUp.close();
        served.close();
    }

    @Test
    void everyStatementRunsAndLeavesNoTrace() throws Exception {
        serve("64MB");
        start(temporary, FEW_ROWS, LONG);
        await(() -> !log.isEmpty());

        assertThat(log).singleElement().asString().startsWith("The idle warm-up is done");
        assertThat(served.warehouse().tables("public")).isEmpty();
        assertThat(served.statementsBegun()).isZero();
        assertThat(served.store().budget().reserved()).isZero();
        assertThat(temporary).isEmptyDirectory();
    }

    @Test
    void itGivesWayToAClientAndInTheEndGivesUp() throws Exception {
        serve("64MB");
        try (Connection client = served.connect()) {
            CompletableFuture<?> sleep =
                    CompletableFuture.runAsync(() -> client.execute("SELECT pg_sleep(60)", ResultHandler.discarding()));
            await(() -> served.openStatements() == 1);
            start(temporary, FEW_ROWS, Duration.ofMillis(500));
            await(() -> !log.isEmpty());
            client.cancel();
            await(sleep::isDone);
        }

        assertThat(log).containsExactly("The idle warm-up is left unfinished, since the server has been busy.");
    }

    @Test
    void aStatementThatHasJustEndedCountsAsWork() throws Exception {
        serve("64MB");
        try (Connection client = served.connect()) {
            client.execute("SET timezone = 'UTC'", ResultHandler.discarding());
        }
        start(temporary, FEW_ROWS, Duration.ZERO);
        await(() -> !log.isEmpty());

        assertThat(log).singleElement().asString().startsWith("The idle warm-up is left unfinished");
    }

    @Test
    void stoppingCancelsItsStatementAndDeletesItsTables() throws Exception {
        serve("64MB");
        // The first table is always small, and the second then takes seconds.
        start(temporary, 40_000_000, LONG);
        await(() -> hasMade("places"));
        chores.close();
        assertThat(hasMade("people")).isFalse();
        warmUp.close();

        assertThat(log).isEmpty();
        assertThat(temporary).isEmptyDirectory();
    }

    @Test
    void itSaysWhyItCannotBegin() throws Exception {
        Path missing = temporary.resolve("missing");
        serve("64MB");
        start(missing, FEW_ROWS, LONG);
        await(() -> !log.isEmpty());

        assertThat(log)
                .singleElement()
                .asString()
                .startsWith("The idle warm-up failed")
                .contains(missing.toString())
                .endsWith("is missing");
    }

    @Test
    void itTakesNoMemoryThatClientsMayNeed() {
        serve((Runtime.getRuntime().maxMemory() >> 20) - 100 + "MB");
        start(temporary, FEW_ROWS, LONG);

        assertThat(log).singleElement().asString().startsWith("The idle warm-up is skipped");
    }
}

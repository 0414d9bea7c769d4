package dev.quern.server;

import static dev.quern.server.RunningServer.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.session.Connection;
import dev.quern.session.Engine;
import dev.quern.session.ResultHandler;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IdleWarmUpTest {
    private static final int FEW_ROWS = 400;

    @TempDir
    Path folder;

    private final List<String> log = new CopyOnWriteArrayList<>();

    @Test
    void everyStatementRunsAndNoneShowsInTheServedEngine() throws Exception {
        try (Engine served = Engine.open(folder.toString(), Map.of("memory_limit", "64MB"));
                Chores chores = new Chores(served);
                IdleWarmUp warmUp = new IdleWarmUp(served, chores, log::add, FEW_ROWS, Duration.ofMinutes(1))) {
            warmUp.start();
            await(() -> !log.isEmpty());

            assertThat(log).singleElement().asString().startsWith("The idle warm-up is done");
            assertThat(served.warehouse().tables("public")).isEmpty();
            assertThat(served.machine().jobsBegun()).isZero();
            assertThat(served.store().budget().reserved()).isZero();
        }
    }

    @Test
    void itGivesWayToAClientAndInTheEndGivesUp() throws Exception {
        try (Engine served = Engine.open(folder.toString(), Map.of("memory_limit", "64MB"));
                Connection client = served.connect();
                Chores chores = new Chores(served);
                IdleWarmUp warmUp = new IdleWarmUp(served, chores, log::add, FEW_ROWS, Duration.ofSeconds(1))) {
            CompletableFuture<?> sleep =
                    CompletableFuture.runAsync(() -> client.execute("SELECT pg_sleep(60)", ResultHandler.discarding()));
            await(() -> served.openStatements() == 1);
            warmUp.start();
            await(() -> !log.isEmpty());
            client.cancel();
            await(sleep::isDone);

            assertThat(log).containsExactly("The idle warm-up is left unfinished, since the server has been busy.");
        }
    }

    @Test
    void itTakesNoMemoryThatClientsMayNeed() {
        String mostOfHeap = (Runtime.getRuntime().maxMemory() >> 20) - 100 + "MB";
        try (Engine served = Engine.open(folder.toString(), Map.of("memory_limit", mostOfHeap));
                Chores chores = new Chores(served);
                IdleWarmUp warmUp = new IdleWarmUp(served, chores, log::add)) {
            warmUp.start();

            assertThat(log).singleElement().asString().startsWith("The idle warm-up is skipped");
        }
    }
}

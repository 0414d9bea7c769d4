package dev.quern.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.type.DataType;
import dev.quern.vector.Batch;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;

/** A statement that keeps two of an engine's workers computing until it is closed. */
final class BusyWorkers implements AutoCloseable {
    private static final String ENDLESS =
            "SELECT /*+ PARALLEL(2) */ max(i % 7) FROM generate_series(1, 1000000000000) AS s(i)";

    private final Connection connection;
    private final CompletableFuture<?> statement;

    BusyWorkers(Engine engine) {
        connection = engine.connect();
        statement = CompletableFuture.runAsync(
                () -> connection.execute(ENDLESS, new ResultHandler() {
                    @Override
                    public void columns(List<String> names, List<DataType> types) {}

                    @Override
                    public void batch(Batch batch) {}
                }),
                work -> new Thread(work).start());
        while (engine.machine().workers().busyWorkers() == 0) {
            assertThat(statement).isNotDone();
            LockSupport.parkNanos(1_000_000);
        }
    }

    @Override
    public void close() {
        connection.cancel();
        assertThatThrownBy(statement::join).hasMessageContaining("cancelled");
    }
}

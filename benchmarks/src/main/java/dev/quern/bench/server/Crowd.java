package dev.quern.bench.server;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Clients that work side by side, each on its own thread. */
final class Crowd implements AutoCloseable {
    private final List<CompletableFuture<Void>> clients = new ArrayList<>();
    private volatile boolean leaving;

    interface Client {
        void work(int number) throws SQLException;
    }

    /** Starts so many, numbered from 0. */
    void add(int count, Client client) {
        for (int i = 0; i < count; i++) {
            int number = i;
            clients.add(CompletableFuture.runAsync(
                    () -> {
                        try {
                            client.work(number);
                        } catch (SQLException failure) {
                            throw new CompletionException(failure);
                        }
                    },
                    work -> new Thread(work).start()));
        }
    }

    /** For clients that go on until they are told. */
    boolean stays() {
        return !leaving;
    }

    /** Tells the clients to end, waits for all of them, and throws a failure if there was one. */
    @Override
    public void close() {
        leaving = true;
        CompletableFuture.allOf(clients.toArray(CompletableFuture<?>[]::new)).join();
    }
}

package dev.quern.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Writers in four processes share one table, with two readers beside them. {@code -Dquern.rounds} sets how long. */
class FourProcessesTest {
    private static final int WRITERS = 4;
    private static final int ROUNDS = Integer.getInteger("quern.rounds", 6);

    /** Row 0 is the counter. Every upsert gives the ids 1 to 20 one value. Appended rows have ids from here on. */
    private static final long APPENDED = 1_000;

    private static final String OVERVIEW = """
            SELECT count(*) - count(DISTINCT id), count(*) FILTER (WHERE id BETWEEN 1 AND 20) % 20,
                   greatest(count(DISTINCT v) FILTER (WHERE id BETWEEN 1 AND 20), 1), sum(v) FILTER (WHERE id = 0)
            FROM t""";

    @TempDir
    Path warehouse;

    private final AtomicLong increments = new AtomicLong();
    private final AtomicBoolean written = new AtomicBoolean();
    private final Set<Integer> claimed = ConcurrentHashMap.newKeySet();

    @Test
    void noUpdateIsLostAndNoKeyIsDoubled() throws Exception {
        try (Client client = new Client(warehouse)) {
            client.runAll(Rows.definition("t"), "INSERT INTO t VALUES (0, 0)");
        }
        ExecutorService threads = Executors.newCachedThreadPool();
        Rows expected = Rows.NONE;
        try {
            List<Future<Rows>> writers = IntStream.range(0, WRITERS)
                    .mapToObj(writer -> threads.submit(() -> write(writer)))
                    .toList();
            Callable<Integer> reader = this::read;
            List<Future<Integer>> readers = List.of(threads.submit(reader), threads.submit(reader));
            for (Future<Rows> writer : writers) {
                expected = expected.with(writer.get());
            }
            written.set(true);
            for (Future<Integer> reads : readers) {
                assertThat(reads.get()).isPositive();
            }
        } finally {
            written.set(true);
            threads.shutdown();
            assertThat(threads.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
        }

        try (Client client = new Client(warehouse)) {
            assertThat(client.run(OVERVIEW)).containsExactly("0,0,1," + WRITERS * ROUNDS);
            assertThat(client.run(Rows.query("t WHERE id >= " + APPENDED))).isEqualTo(expected.lines());
            assertThat(client.faults("t")).isEmpty();
        }
    }

    /** Returns the rows that it appended, and did not delete. */
    private Rows write(int writer) throws IOException {
        Random random = new Random(writer);
        Rows own = Rows.NONE;
        try (WorkerProcess worker = new WorkerProcess(warehouse, List.of())) {
            worker.run("SET gc_retention = 0");
            for (int round = 0; round < ROUNDS && !written.get(); round++) {
                long turn = (long) round * WRITERS + writer;
                worker.run(
                        "INSERT INTO t SELECT i, %d FROM generate_series(1, 20) s(i) ON CONFLICT (id) DO UPDATE SET v = excluded.v"
                                .formatted(turn));

                // All the writers try for one key, and exactly one must get it.
                Rows contested = Rows.random(LongStream.of(APPENDED + round), random);
                String answer = worker.attempt("INSERT INTO t " + contested.values());
                if (answer.equals(Worker.OK)) {
                    assertThat(claimed.add(round))
                            .as("the first to insert its key")
                            .isTrue();
                    own = own.with(contested);
                } else {
                    assertThat(answer).startsWith("UNIQUE_VIOLATION");
                }

                long first = 1_000 * APPENDED + 10 * turn;
                Rows appended = Rows.random(LongStream.range(first, first + 10), random);
                worker.run("INSERT INTO t " + appended.values());
                worker.run("UPDATE t SET v = v + 1 WHERE id = 0");
                increments.incrementAndGet();
                worker.run("DELETE FROM t WHERE id = " + first);
                own = own.with(appended).changed(rows -> rows.remove(first));
                worker.run((round + writer) % 3 == 0 ? "VACUUM t" : "ALTER TABLE t COMPACT");
            }
        }
        return own;
    }

    private int read() throws InterruptedException {
        int reads = 0;
        try (Client client = new Client(warehouse, Map.of("column_cache", "off"))) {
            for (long counter = 0; !written.get(); reads++) {
                long acknowledged = increments.get();
                String overview = client.run(OVERVIEW).get(0);
                assertThat(overview)
                        .as("doubled keys, part of an upsert, values of upserts")
                        .startsWith("0,0,1,");
                long now = Long.parseLong(overview.substring("0,0,1,".length()));
                assertThat(now).isGreaterThanOrEqualTo(Math.max(counter, acknowledged));
                counter = now;
                Thread.sleep(40);
            }
        }
        return reads;
    }
}

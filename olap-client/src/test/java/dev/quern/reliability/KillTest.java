package dev.quern.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Kills processes in the middle of statements. {@code -Dquern.kills=200} sets how many, and {@code -Dquern.seed} chooses
 * other data and moments.
 */
class KillTest {
    private static final int KILLS = Integer.getInteger("quern.kills", 8);
    private static final long SEED = Long.getLong("quern.seed", 1);
    private static final int IDS = 3_000;

    @TempDir
    Path folder;

    private final Map<String, Integer> outcomes = new TreeMap<>();

    private enum Kind {
        LOAD,
        UPDATE,
        COMPACTION,
        VACUUM
    }

    /** A statement, and the rows after it. */
    private record Step(String command, Rows after) {}

    @Test
    void aKilledStatementLeavesAllOrNoneOfItsWork() throws Exception {
        ExecutorService lanes = Executors.newFixedThreadPool(2);
        try {
            List<Future<?>> ends = new ArrayList<>();
            for (Kind kind : Kind.values()) {
                ends.add(lanes.submit(() ->
                        new Lane(kind).run((KILLS + 3 - List.of(Kind.values()).indexOf(kind)) / 4)));
            }
            for (Future<?> end : ends) {
                end.get();
            }
        } finally {
            lanes.shutdownNow();
        }
        outcomes.forEach((outcome, count) -> System.out.println("seed " + SEED + ", " + outcome + ": " + count));
    }

    /** The kills of one kind of statement, in one table that is never repaired. */
    private final class Lane {
        private final Kind kind;
        private final Random random;
        private final Path warehouse;
        private Rows rows = Rows.NONE;

        Lane(Kind kind) {
            this.kind = kind;
            this.random = new Random(
                    SEED * Kind.values().length + List.of(Kind.values()).indexOf(kind));
            this.warehouse = folder.resolve(kind.name());
        }

        Rows run(int kills) throws Exception {
            try (Client client = new Client(warehouse)) {
                client.run(Rows.definition("t"));
                apply(load("load", LongStream.range(0, IDS)), client);
                for (int kill = 0; kill < kills; kill++) {
                    killOne(client, kill % 2 == 0);
                    // Each check reads all of the history.
                    client.runAll("SET gc_retention = 0", "VACUUM t", "RESET gc_retention");
                }
                apply(update(), client);
                reclaimLeftovers(client);
            }
            verifyFiles();
            return rows;
        }

        /** A first statement loads the classes, and a second shows about how long the third will take. */
        private void killOne(Client client, boolean inCommit) throws Exception {
            Step step;
            String before;
            String answer;
            try (WorkerProcess worker = new WorkerProcess(warehouse, List.of())) {
                worker.run("SET gc_retention = " + (kind == Kind.VACUUM ? "0" : "'7d'"));
                long nanos = 0;
                for (int warmUp = 0; warmUp < 2; warmUp++) {
                    step = prepare(client);
                    long start = System.nanoTime();
                    worker.run(step.command);
                    nanos = System.nanoTime() - start;
                    rows = step.after;
                }
                step = prepare(client);
                before = state(client);
                List<FileTime> untouched = lastChanges();
                worker.send(step.command);
                // The commit is the short end of a statement, and the part that matters, so half of the kills wait for
                // it.
                while (inCommit && untouched.equals(lastChanges()) && !worker.hasAnswered()) {
                    LockSupport.parkNanos(50_000);
                }
                LockSupport.parkNanos((long) (random.nextDouble() * nanos * (inCommit ? random.nextDouble() / 2 : 1)));
                answer = worker.kill();
            }
            judge(step, before, answer);
        }

        private void judge(Step step, String before, @Nullable String answer) {
            try (Client fresh = new Client(warehouse)) {
                boolean committed = !state(fresh).equals(before);
                rows = committed ? step.after : rows;
                assertThat(fresh.run(Rows.query("t")))
                        .as("seed %d, %s", SEED, step.command)
                        .isEqualTo(rows.lines());
                assertThat(fresh.faults("t")).isEmpty();
                if (answer != null) {
                    assertThat(answer).isEqualTo(Worker.OK);
                    assertThat(committed)
                            .as("an acknowledged statement has committed")
                            .isTrue();
                }
                if (committed && kind == Kind.COMPACTION) {
                    assertThat(fresh.number("SELECT ghost_rows + delta_chunks FROM sys.tables"))
                            .isZero();
                } else if (kind == Kind.VACUUM) {
                    for (String id : fresh.run("SELECT snapshot_id FROM sys.snapshots")) {
                        assertThat(fresh.number("SELECT count(v + id) FROM t FOR VERSION AS OF " + id))
                                .isIn(0L, (long) IDS);
                    }
                }
                String outcome = answer != null ? "acknowledged" : committed ? "all, unacknowledged" : "none";
                synchronized (outcomes) {
                    outcomes.merge(kind + " " + outcome, 1, Integer::sum);
                }
            }
        }

        /** Changes with the commit of any of the statements. */
        private String state(Client client) {
            return client.run("SELECT snapshot_id FROM sys.snapshots ORDER BY 1")
                    .toString();
        }

        private List<FileTime> lastChanges() throws IOException {
            return List.of(
                    Files.getLastModifiedTime(warehouse.resolve("public/t/data")),
                    Files.getLastModifiedTime(warehouse.resolve("public/t/metadata")));
        }

        /** Gives the next statement some work to do. */
        private Step prepare(Client client) throws IOException {
            return switch (kind) {
                case LOAD -> {
                    long end = rows.byId().lastKey() + 1;
                    yield random.nextBoolean()
                            ? load("load", LongStream.range(end, end + 500))
                            : load("upsert", LongStream.range(end - 700, end + 100));
                }
                case UPDATE -> update();
                case COMPACTION -> {
                    apply(update(), client);
                    yield new Step("ALTER TABLE t COMPACT", rows);
                }
                case VACUUM -> {
                    apply(update(), client);
                    client.run("ALTER TABLE t COMPACT");
                    yield new Step("VACUUM t", rows);
                }
            };
        }

        private Step load(String verb, LongStream ids) throws IOException {
            Rows input = Rows.random(ids, random);
            return new Step(verb + " t " + input.writeTo(folder.resolve(kind + ".csv")), rows.with(input));
        }

        private Step update() {
            int remainder = random.nextInt(7);
            return new Step(
                    "UPDATE t SET v = v + 1 WHERE id % 7 = " + remainder,
                    rows.changed(next -> next.replaceAll((id, v) -> id % 7 == remainder ? v + 1 : v)));
        }

        private void apply(Step step, Client client) {
            client.run(step.command);
            rows = step.after;
        }

        private void reclaimLeftovers(Client client) throws IOException {
            client.runAll("ALTER TABLE t COMPACT", "SET gc_retention = 0");
            FileTime lastMonth = FileTime.fromMillis(System.currentTimeMillis() - TimeUnit.DAYS.toMillis(30));
            for (Path path : Contents.paths(warehouse)) {
                Files.setLastModifiedTime(path, lastMonth);
            }
            client.run("VACUUM");
        }

        private void verifyFiles() throws IOException {
            try (Client fresh = new Client(warehouse)) {
                assertThat(fresh.run(Rows.query("t"))).isEqualTo(rows.lines());
                assertThat(fresh.faults("t")).isEmpty();
                assertThat(Contents.paths(warehouse))
                        .noneMatch(path -> path.toString().matches(".*(\\.write-.*|\\.pending|\\.puffin)"))
                        .filteredOn(path -> path.toString().endsWith(".parquet"))
                        .hasSize((int) fresh.number("SELECT count(*) FROM sys.chunks"));
            }
        }
    }
}

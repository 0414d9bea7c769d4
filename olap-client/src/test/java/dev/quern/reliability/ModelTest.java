package dev.quern.reliability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random writes, compactions and time travel, beside a sorted map. Two engines take turns, so each must notice the
 * other's commits. {@code -Dquern.models=30} tries more seeds.
 */
class ModelTest {
    private static final int STEPS = 80;
    private static final int IDS = 120;
    private static final List<String> LAYOUTS = List.of("", " SORT BY (v DESC)", " PARTITION BY (part) SORT BY (id)");

    @TempDir
    Path folder;

    private Random random = new Random(0);
    private Rows rows = Rows.NONE;
    private final List<Past> history = new ArrayList<>();
    private final List<String> log = new ArrayList<>();

    private record Past(String snapshot, String time, Rows rows) {}

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("quern.models", LAYOUTS.size()));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theTableAgreesWithTheModel(int seed) throws IOException {
        random = new Random(seed);
        Path warehouse = folder.resolve("warehouse");
        try (Client one = new Client(warehouse, Map.of("zone_rows", "16", "chunk_bytes", "1500B", "batch_rows", "7"));
                Client other = new Client(warehouse, Map.of("zone_rows", "70"))) {
            one.run("CREATE TABLE t (id BIGINT PRIMARY KEY, v BIGINT NOT NULL, part INT)"
                    + LAYOUTS.get(seed % LAYOUTS.size()));
            for (int step = 0; step < STEPS; step++) {
                try {
                    step(random.nextBoolean() ? one : other);
                    verify(random.nextBoolean() ? one : other);
                } catch (QuernException | AssertionError failure) {
                    throw new AssertionError(
                            "seed " + seed + ": " + failure.getMessage() + "\nafter\n" + String.join(";\n", log),
                            failure);
                }
            }
        }
        try (Client fresh = new Client(warehouse)) {
            assertThat(fresh.faults("t")).isEmpty();
            history.forEach(past -> verify(past, fresh));
        }
    }

    private void step(Client client) throws IOException {
        long low = random.nextInt(IDS);
        long high = low + random.nextInt(random.nextBoolean() ? 4 : IDS / 2);
        String range = " WHERE id BETWEEN " + low + " AND " + high;
        Rows input = Rows.random(
                random.longs(1 + random.nextInt(random.nextBoolean() ? 3 : 80), 0, IDS)
                        .distinct(),
                random);
        String insert = "INSERT INTO t (id, v) " + input.values();
        switch (random.nextInt(15)) {
            case 0 ->
                write(
                        client,
                        insert,
                        Collections.disjoint(rows.byId().keySet(), input.byId().keySet()) ? rows.with(input) : null);
            case 1 -> write(client, insert + " ON CONFLICT DO NOTHING", input.with(rows));
            case 2 ->
                write(
                        client,
                        insert + " ON CONFLICT (id) DO UPDATE SET v = excluded.v WHERE excluded.v > t.v",
                        rows.changed(next -> input.byId().forEach((id, v) -> next.merge(id, v, Math::max))));
            case 3, 4 -> write(client, "upsert t " + input.writeTo(folder.resolve("input.csv")), rows.with(input));
            case 5, 6 ->
                write(
                        client,
                        "UPDATE t SET v = v + id, part = v % 3" + range,
                        rows.changed(next -> next.subMap(low, high + 1).replaceAll((id, v) -> v + id)));
            case 7 -> shiftKeys(client, range, low, high);
            case 8 ->
                write(
                        client,
                        "DELETE FROM t" + range,
                        rows.changed(next -> next.subMap(low, high + 1).clear()));
            case 9 ->
                write(
                        client,
                        "DELETE FROM t WHERE v % 5 = 0",
                        rows.changed(next -> next.values().removeIf(v -> v % 5 == 0)));
            case 10 ->
                write(
                        client,
                        "MERGE INTO t USING (" + input.values() + ") s (id, v) ON t.id = s.id"
                                + " WHEN MATCHED AND s.v % 2 = 0 THEN DELETE WHEN MATCHED THEN UPDATE SET v = t.v + s.v"
                                + " WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.v, 1)",
                        rows.changed(next -> input.byId()
                                .forEach((id, v) ->
                                        next.merge(id, v, (old, added) -> added % 2 == 0 ? null : old + added))));
            case 11 -> write(client, "ALTER TABLE t COMPACT", rows);
            case 12 -> {
                if (!history.isEmpty()) {
                    Past past = anyPast();
                    write(client, "ALTER TABLE t ROLLBACK TO VERSION " + past.snapshot, past.rows);
                }
            }
            default -> rareStep(client);
        }
    }

    private void rareStep(Client client) {
        switch (random.nextInt(12)) {
            case 0 -> write(client, "TRUNCATE t", Rows.NONE);
            case 1 -> {
                client.run("SET gc_retention = 0");
                write(client, "VACUUM", rows);
                client.run("RESET gc_retention");
                history.clear();
            }
            case 2, 3 -> write(client, "ALTER TABLE t DROP COLUMN IF EXISTS extra, ADD COLUMN extra INT", rows);
            case 4 -> write(client, "ALTER TABLE t SET SORT BY (v)", rows);
            default -> write(client, "VACUUM t", rows);
        }
    }

    /** The key is checked at the end of the statement, so rows may move onto keys that others leave. */
    private void shiftKeys(Client client, String range, long low, long high) {
        Rows shifted = rows.changed(next -> {
            next.subMap(low, high + 1).clear();
            rows.byId().subMap(low, high + 1).forEach((id, v) -> next.put(id + 1, v));
        });
        write(
                client,
                "UPDATE t SET id = id + 1" + range,
                shifted.byId().size() == rows.byId().size() ? shifted : null);
    }

    /** Without rows to expect, the statement must break the key. */
    private void write(Client client, String command, @Nullable Rows expected) {
        log.add(command);
        if (expected == null) {
            assertThatThrownBy(() -> client.run(command))
                    .isInstanceOfSatisfying(
                            QuernException.class,
                            failure -> assertThat(failure.code()).isEqualTo(ErrorCode.UNIQUE_VIOLATION));
            return;
        }
        client.run(command);
        rows = expected;
        for (String latest :
                client.run("SELECT snapshot_id, committed_at FROM sys.snapshots ORDER BY committed_at DESC LIMIT 1")) {
            history.add(new Past(
                    latest.substring(0, latest.indexOf(',')), latest.substring(latest.indexOf(',') + 1), rows));
        }
    }

    private Past anyPast() {
        return history.get(random.nextInt(history.size()));
    }

    /** By each way that a scan or the planner has of not reading all rows. */
    private void verify(Client client) {
        assertThat(client.run(Rows.query("t"))).isEqualTo(rows.lines());
        assertThat(client.number("SELECT count(*) FROM t"))
                .isEqualTo(rows.byId().size());
        assertThat(client.number("SELECT live_rows FROM sys.tables"))
                .isEqualTo(rows.byId().size());
        long from = random.nextInt(IDS);
        assertThat(client.run(Rows.query("t WHERE id >= " + from) + " LIMIT 3"))
                .isEqualTo(new Rows(rows.byId().tailMap(from))
                        .lines().stream().limit(3).toList());
        assertThat(client.number("SELECT coalesce(max(v), -1) FROM t"))
                .isEqualTo(rows.byId().values().stream().reduce(-1L, Math::max));
        assertThat(client.number("SELECT count(*) FROM t a JOIN t b ON a.id + 1 = b.id"))
                .isEqualTo(rows.byId().keySet().stream()
                        .filter(id -> rows.byId().containsKey(id + 1))
                        .count());
        if (!history.isEmpty()) {
            verify(anyPast(), client);
        }
    }

    private void verify(Past past, Client client) {
        String table = random.nextBoolean()
                ? "t FOR VERSION AS OF " + past.snapshot
                : "t FOR TIMESTAMP AS OF '" + past.time + "'";
        assertThat(client.run(Rows.query(table))).as(table).isEqualTo(past.rows.lines());
    }
}

package dev.quern.reliability;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Opens the warehouses that earlier versions wrote. The SQL that made each lies beside it, in {@code warehouses/}. */
class OlderWarehousesTest {
    private static final String SALES = "shop.\"Sales 24\"";

    @TempDir
    Path warehouse;

    private Client open(int format) throws IOException {
        try (ZipInputStream zip = new ZipInputStream(requireNonNull(
                OlderWarehousesTest.class.getResourceAsStream("/warehouses/format-" + format + ".zip")))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                if (entry.isDirectory()) {
                    Files.createDirectories(warehouse.resolve(entry.getName()));
                } else {
                    Files.copy(zip, warehouse.resolve(entry.getName()));
                }
            }
        }
        // However old the fixtures grow, their snapshots must stay within reach.
        return new Client(warehouse, Map.of("gc_retention", "36500d"));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void opensWholeAndIsLeftAsItWas(int format) throws IOException {
        try (Client client = open(format)) {
            List<String> before = Contents.of(warehouse);
            assertThat(client.run("SELECT * FROM types ORDER BY small"))
                    .containsExactly(
                            "true,-7,9000000000,1.5,NaN,12.34,12345678901234567890123456.7891,Zoë,2024-02-29,23:59:59.5,"
                                    + "2024-02-29 12:00:00,2024-02-29 11:00:00+00,\\x00ff",
                            String.join(",", Collections.nCopies(13, "NULL")));
            assertThat(client.run("SELECT * FROM " + SALES + " WHERE id >= 99 ORDER BY id"))
                    .containsExactly("99,2024-02-19,990,NULL", "100,2024-01-01,1000,NULL", "101,NULL,5000000000,late");
            assertThat(client.number("SELECT * FROM total")).isEqualTo(5_000_050_500L);
            assertThat(client.run("SELECT * FROM empty")).isEmpty();
            assertThat(Stream.of("types", SALES, "empty").flatMap(table -> client.faults(table).stream()))
                    .isEmpty();
            assertThat(Contents.of(warehouse))
                    .containsAll(before)
                    .allMatch(file -> before.contains(file) || file.contains("quern.lock"));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void takesChanges(int format) throws IOException {
        try (Client client = open(format)) {
            client.runAll(
                    "ALTER TABLE " + SALES + " ADD PRIMARY KEY (id)",
                    "DELETE FROM " + SALES + " WHERE id > 10",
                    "UPDATE " + SALES + " SET amount = 0 WHERE id = 10");
            assertThat(client.number("SELECT * FROM total")).isEqualTo(450);
            client.runAll("ALTER TABLE " + SALES + " COMPACT", "SET gc_retention = 0", "VACUUM");
        }
        try (Client fresh = new Client(warehouse)) {
            assertThat(fresh.number("SELECT * FROM total")).isEqualTo(450);
            assertThat(fresh.faults(SALES)).isEmpty();
        }
    }

    @Test
    void keepsKeysDeletesHistoryAndSettings() throws IOException {
        try (Client client = open(2)) {
            // The ids 2 to 90, of which those up to 10 are negated.
            assertThat(client.run("SELECT count(*), sum(v) FROM accounts")).containsExactly("89,3986");
            assertThat(client.number("SELECT sum(v) FROM accounts FOR VERSION AS OF 2"))
                    .isEqualTo(5050);
            assertThatThrownBy(() -> client.run("INSERT INTO accounts VALUES (2, 0)"))
                    .hasMessageContaining("(id)=(2)");
            assertThat(client.number("SELECT sum(id) FROM log")).isOne();
            assertThat(client.number("SELECT sum(id) FROM log FOR VERSION AS OF 3"))
                    .isEqualTo(3);
            assertThat(client.run("SHOW statement_timeout")).containsExactly("1h");
            assertThat(Stream.of("accounts", "log").flatMap(table -> client.faults(table).stream()))
                    .isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"\"quern.format-version\":\"", "\"format-version\":"})
    void aNewerFormatIsRefusedUntouched(String key) throws IOException {
        try (Client client = open(2)) {
            for (Path file : Contents.paths(warehouse.resolve("public/accounts"))) {
                if (file.toString().endsWith(".metadata.json")) {
                    Files.writeString(file, Files.readString(file).replace(key, key + "9"));
                }
            }
            List<String> before = Contents.of(warehouse.resolve("public/accounts"));
            client.run("SET gc_retention = 0");
            for (String statement : List.of(
                    "SELECT * FROM accounts",
                    "DELETE FROM accounts",
                    "TRUNCATE accounts",
                    "VACUUM accounts",
                    "ALTER TABLE accounts COMPACT",
                    "ALTER TABLE accounts ROLLBACK TO VERSION 2",
                    "DROP TABLE accounts")) {
                assertThatThrownBy(() -> client.run(statement)).as(statement).hasMessageContaining("use a newer Quern");
            }
            assertThat(Contents.of(warehouse.resolve("public/accounts"))).isEqualTo(before);
        }
    }
}

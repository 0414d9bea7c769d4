package dev.quern.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckCommandTest {
    @TempDir
    Path home;

    private Commands commands() {
        return new Commands(home);
    }

    @BeforeEach
    void write() {
        commands().csv("""
                CREATE TABLE a (id INT PRIMARY KEY, x DOUBLE, note TEXT);
                INSERT INTO a VALUES (1, 'NaN', repeat('z', 99)), (2, -0.0, NULL), (3, 1, '');
                DELETE FROM a WHERE id = 3;
                CREATE SCHEMA s;
                CREATE TABLE s.b (id INT)""");
    }

    private List<Path> chunks(String table) {
        return commands()
                .csv("SELECT chunk FROM sys.chunks WHERE table_name = '" + table + "'")
                .lines()
                .skip(1)
                .map(Path::of)
                .toList();
    }

    @Test
    void reportsEachTable() {
        Commands.Result all = commands().run("check");

        assertThat(all.status()).isZero();
        assertThat(all.out()).matches("a: ok, 2 rows in 1 chunk, \\d+ bytes\ns.b: ok, 0 rows in 0 chunks, 0 bytes\n");
        assertThat(commands().run("check", "S.B").out()).hasLineCount(1);
        assertThat(commands().run("check", "c"))
                .matches(result -> result.status() == 1 && result.err().startsWith("UNKNOWN_TABLE"));
    }

    @Test
    void namesEveryDamagedChunkAndCarriesOn() throws IOException {
        commands().csv("INSERT INTO a VALUES (4, 4, 'four')");
        List<Path> chunks = chunks("a");
        Files.delete(chunks.get(0));
        Files.writeString(chunks.get(1), "PAR1");

        Commands.Result result = commands().run("check");

        assertThat(result.status()).isOne();
        assertThat(result.out())
                .startsWith("a: 2 faults\n")
                .contains(chunks.get(0) + " is missing", chunks.get(1) + " is damaged", "s.b: ok");
    }

    @Test
    void findsDamageInADroppedColumn() throws IOException {
        commands().csv("INSERT INTO a VALUES (4, 4, repeat('a', 40) || 'needle'); ALTER TABLE a DROP COLUMN note");
        Path chunk = chunks("a").get(1);
        Files.writeString(
                chunk,
                Files.readString(chunk, StandardCharsets.ISO_8859_1).replace("needle", "noodle"),
                StandardCharsets.ISO_8859_1);

        assertThat(commands().csv("SELECT sum(id) AS s FROM a")).isEqualTo("s\n7\n");
        assertThat(commands().run("check", "a").out()).contains(chunk + " is damaged at column \"note\"");
    }

    @Test
    void looksAtEarlierSnapshotsOnlyIfAsked() throws IOException {
        Path replaced = chunks("a").get(0);
        commands().csv("ALTER TABLE a COMPACT");
        Files.delete(replaced);

        assertThat(commands().run("check", "a").status()).isZero();
        assertThat(commands().run("check", "a", "--history").out())
                .startsWith("a: 1 fault\n")
                .contains(replaced + " is missing");
    }

    /** A sound chunk in the place of another passes every checksum. */
    @Test
    void findsAChunkThatTheIndexDoesNotDescribe() throws IOException {
        commands().csv("INSERT INTO s.b VALUES (1); INSERT INTO s.b VALUES (2)");
        List<Path> chunks = chunks("s.b");
        Files.copy(chunks.get(0), chunks.get(1), StandardCopyOption.REPLACE_EXISTING);

        assertThat(commands().run("check", "s.b").out())
                .contains(chunks.get(1)
                        + " does not match its table: column \"id\" has values outside the bounds in the index");
    }

    @Test
    void findsAKeyThatIsThereTwice() throws IOException {
        commands()
                .csv(
                        "CREATE TABLE k (id INT PRIMARY KEY); INSERT INTO k VALUES (11), (12), (19); INSERT INTO k VALUES (10), (13), (20)");
        List<Path> chunks = chunks("k");
        Files.copy(chunks.get(0), chunks.get(1), StandardCopyOption.REPLACE_EXISTING);

        assertThat(commands().run("check", "k").out())
                .contains("more than one row of table \"k\" has the primary key (id)=(1");
    }
}

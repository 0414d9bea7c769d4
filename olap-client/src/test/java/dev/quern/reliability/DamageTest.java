package dev.quern.reliability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Damages one file at a time, and reads the table with a new engine. {@code -Dquern.flips} sets the bits a file. */
class DamageTest {
    private static final int FLIPS = Integer.getInteger("quern.flips", 12);

    @TempDir
    Path folder;

    private Rows rows = Rows.NONE;

    private Path warehouse() {
        return folder.resolve("warehouse");
    }

    @BeforeEach
    void write() throws IOException {
        rows = Rows.random(LongStream.range(0, 300), new Random(1));
        try (Client client = new Client(warehouse())) {
            client.runAll(
                    Rows.definition("t"),
                    "load t " + rows.writeTo(folder.resolve("input.csv")),
                    "UPDATE t SET v = -1 WHERE id % 7 = 0",
                    // Leaves only files that the current snapshot needs.
                    "SET gc_retention = 0",
                    "VACUUM");
        }
        rows = rows.changed(next -> next.replaceAll((id, v) -> id % 7 == 0 ? -1 : v));
    }

    private List<Path> files(String ending) throws IOException {
        List<Path> files = Contents.paths(warehouse()).stream()
                .filter(path -> path.toString().endsWith(ending))
                .toList();
        assertThat(files).isNotEmpty();
        return ending.endsWith(".json") ? files.subList(files.size() - 1, files.size()) : files;
    }

    @ParameterizedTest
    @ValueSource(strings = {".parquet", ".avro", ".puffin", ".metadata.json"})
    void aFlippedBitGivesAnErrorThatNamesTheFileOrChangesNothing(String ending) throws IOException {
        Random random = new Random(1);
        int refused = 0;
        for (Path file : files(ending)) {
            byte[] sound = Files.readAllBytes(file);
            for (int flip = 0; flip < FLIPS; flip++) {
                byte[] damaged = sound.clone();
                damaged[random.nextInt(damaged.length)] ^= (byte) (1 << random.nextInt(Byte.SIZE));
                Files.write(file, damaged);
                refused += isRefused(file) ? 1 : 0;
            }
            Files.write(file, sound);
        }
        // A few bytes of a page's header, and the name of a metadata file's checksum, matter to no reader.
        assertThat(refused).isGreaterThanOrEqualTo(FLIPS * files(ending).size() * 9 / 10);
    }

    @ParameterizedTest
    @ValueSource(strings = {".parquet", ".avro", ".puffin", ".metadata.json"})
    void aTruncatedFileGivesAnErrorThatNamesIt(String ending) throws IOException {
        for (Path file : files(ending)) {
            byte[] sound = Files.readAllBytes(file);
            for (int length : new int[] {0, 10, sound.length / 2, sound.length - 1}) {
                Files.write(file, Arrays.copyOf(sound, length));
                assertThat(isRefused(file))
                        .as("%s cut to %d bytes", file, length)
                        .isTrue();
                try (Client client = new Client(warehouse())) {
                    assertThatThrownBy(() -> client.run(Rows.query("t"))).hasMessageContaining(file.toString());
                }
            }
            Files.write(file, sound);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {".parquet", ".avro", ".puffin"})
    void aMissingFileGivesAnErrorThatNamesIt(String ending) throws IOException {
        for (Path file : files(ending)) {
            Path aside = Files.move(file, folder.resolve("aside"));
            assertThat(isRefused(file)).as("without %s", file).isTrue();
            Files.move(aside, file);
        }
    }

    /** Whether the check finds it. A query must give the right rows, or else name the file as the check does. */
    private boolean isRefused(Path file) {
        List<String> faults;
        try (Client client = new Client(warehouse())) {
            faults = client.faults("t");
        }
        assertThat(faults).allMatch(fault -> fault.contains(file.toString()));
        try (Client client = new Client(warehouse())) {
            assertThat(client.run(Rows.query("t"))).isEqualTo(rows.lines());
            assertThat(client.run(Rows.query("t WHERE id = 299")))
                    .containsExactly("299," + rows.byId().get(299L));
        } catch (QuernException failure) {
            assertThat(failure).hasMessageContaining(file.toString());
            assertThat(failure.code()).isIn(ErrorCode.DAMAGED_DATA, ErrorCode.NOT_SUPPORTED);
            assertThat(faults)
                    .as("what the check says of %s", failure.getMessage())
                    .isNotEmpty();
        }
        return !faults.isEmpty();
    }
}

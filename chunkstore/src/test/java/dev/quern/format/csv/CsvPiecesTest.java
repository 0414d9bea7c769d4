package dev.quern.format.csv;

import static dev.quern.format.Inputs.field;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.file.Folders;
import dev.quern.format.CsvLoads;
import dev.quern.format.InputFiles;
import dev.quern.format.source.InputBytes;
import dev.quern.format.source.ZoneBuffers;
import dev.quern.memory.MemoryAccount;
import dev.quern.table.TableSource;
import dev.quern.type.DataType;
import dev.quern.type.Field;
import dev.quern.type.QuernException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files that are read in many pieces. */
class CsvPiecesTest {
    private static final List<Field> FIELDS = List.of(field("n", DataType.INTEGER), field("s", DataType.VARCHAR));
    private static final int MANY = 9_000;

    private CsvLoads loads;

    @BeforeEach
    void useFolder(@TempDir Path folder) {
        loads = new CsvLoads(folder);
    }

    private CsvFile open(String text, String options) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        String path = loads.inputs.write("in.csv", bytes).toString();
        return CsvFile.open(InputBytes.of(loads.store, Folders.locate(path), bytes.length), loads.options(options));
    }

    private List<String> rows(CsvFile file) {
        try (MemoryAccount memory = loads.inputs.memory.child()) {
            TableSource rows = file.rows(FIELDS, Set.of(), new ZoneBuffers(memory));
            return loads.inputs.rows(InputFiles.of("rows", rows, loads.options("")), FIELDS);
        }
    }

    @Test
    void noRowIsLostOrDoubledWhereverTheFileIsCut() {
        // Each field as it is written, and as it is read.
        String[][] fields = {
            {"a", "a"},
            {"5\" x", "5\" x"},
            {" b ", "b"},
            {"", "NULL"},
            {"\"\"", ""},
            {"\"\"\"\"", "\""},
            {"é\"\"", "é\"\""},
            {"\"x\n7,y\n\"", "x\n7,y\n"},
            {" \"\r\n,\"\"\r\" ", "\r\n,\"\r"},
            {"\",\"", ","},
            {"\"\n\"\"\n\"", "\n\"\n"}
        };
        String[] ends = {"\n", "\r\n", "\r", "\n\n", "\r\n,\r\n"};
        Random random = new Random(6);
        StringBuilder text = new StringBuilder("\ufeffn,s\r\n");
        List<String> expected = new ArrayList<>();
        for (int row = 0; row < 60; row++) {
            String[] field = fields[random.nextInt(fields.length)];
            text.append(row).append(',').append(field[0]).append(ends[random.nextInt(ends.length)]);
            expected.add(row + "|" + field[1]);
        }
        CsvFile file = open(text + "Total,\"x\n", "footer=1");
        CsvFile broken = open(text + "x,y\n", "");
        String place = "line %d, column \"n\"".formatted(text.toString().lines().count() + 1);

        for (int bytes = 1; bytes < 150; bytes += 1 + bytes / 16) {
            CsvFile cut = file.inPiecesOf(bytes);
            List<CsvRange> ranges = cut.ranges(bytes);
            CsvFile brokenCut = broken.inPiecesOf(bytes);

            assertThat(rows(cut)).as("pieces of %d", bytes).isEqualTo(expected);
            assertThat(ranges).hasSizeGreaterThan(2);
            assertThat(ranges.stream().flatMap(range -> rows(file.part(range)).stream()))
                    .isEqualTo(expected);
            assertThatThrownBy(() -> rows(brokenCut)).hasMessageContaining(place);
        }
    }

    @Test
    void totalsAreSeenAboveAnyNumberOfEmptyRows() {
        CsvFile file = open("n,s\n" + "1,5\n".repeat(50) + ",250\n" + ",\n".repeat(500), "")
                .inPiecesOf(32);

        assertThatThrownBy(() -> rows(file)).hasMessageContaining("line 52: the last row seems to hold totals");
    }

    private static String around(String usual, String odd) {
        String row = "long ".repeat(30) + "," + usual + "\n";
        return "s,x\n" + row.repeat(MANY / 3) + "odd," + odd + "\n" + row.repeat(2 * MANY / 3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', quoteCharacter = '`', textBlock = """
            2          > 2.75                > DECIMAL(18,2)
            2          > 300000000           > BIGINT
            2          > 00501               > VARCHAR
            2.5        > 2.50                > DECIMAL(18,2)
            ``         > 7                   > INTEGER
            2024-01-02 > 2024-01-02 03:04:05 > TIMESTAMP
            true       > t                   > VARCHAR
            """)
    void oneValueBetweenTheSamplesDisprovesAGuess(String usual, String odd, String type) {
        InputFiles guessed = loads.open(around(usual, odd), "");
        List<Field> fields = guessed.guessFields(null, bytes -> {});

        assertThatThrownBy(() -> loads.inputs.rows(guessed, fields)).isInstanceOf(QuernException.class);
        assertThat(guessed.isDisproved()).isTrue();
        assertThat(loads.open(around(usual, odd), "")
                        .inferFields(bytes -> {})
                        .get(1)
                        .type())
                .hasToString(type);
    }

    @Test
    void aGuessReadsLittleAndSeesTheEnd() {
        InputFiles input = loads.open(around("2", "NA") + "last,300000000\n".repeat(3), "");
        AtomicLong read = new AtomicLong();
        List<Field> fields = input.guessFields(null, read::addAndGet);

        assertThat(fields.get(1).type()).isEqualTo(DataType.BIGINT);
        assertThat(read).hasValue(0);
        assertThat(loads.inputs.rows(input, fields)).hasSize(MANY + 4).contains("odd|NULL");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', quoteCharacter = '`', textBlock = """
            01/02/2024 > 13/02/2024 > DATE    > 2024-02-01
            01/02/2024 > 02/13/2024 > DATE    > 2024-01-02
            "1,000"    > "1,5"      > DOUBLE  > 1
            "1,000"    > 1.5        > DOUBLE  > 1000
            NA         > "x"        > VARCHAR > NULL
            NA         > x          > VARCHAR > NA
            """)
    void aLateValueSettlesTheFormOfADeclaredColumn(String usual, String odd, DataType.Kind kind, String first) {
        List<Field> fields = List.of(field("x", new DataType(kind, 0, 0)), field("s", DataType.VARCHAR));

        assertThat(loads.inputs.rows(loads.open(around(usual, odd), ""), fields).get(0))
                .startsWith(first + "|");
    }
}

package dev.quern.output;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.type.DataType;
import dev.quern.type.PhysicalType;
import dev.quern.type.Value;
import dev.quern.vector.Batch;
import dev.quern.vector.ConstantVector;
import dev.quern.vector.DoubleVector;
import dev.quern.vector.LongVector;
import dev.quern.vector.Vector;
import dev.quern.vector.VectorBuilder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class FormatTest {
    private static final List<String> NAMES = List.of("city", "amount");
    private static final List<DataType> TYPES = List.of(DataType.VARCHAR, DataType.decimal(9, 2));

    private final Batch sales = Batch.of(4, texts("Oslo, \"N\"", "", null, "東京"), longs(150L, null, -5L, 123456L));

    @Test
    void csvTellsNullFromTheEmptyString() throws IOException {
        assertThat(write(Format.CSV, NAMES, TYPES, sales))
                .isEqualTo("city,amount\n\"Oslo, \"\"N\"\"\",1.50\n\"\",\n,-0.05\n東京,1234.56\n");
    }

    @Test
    void jsonIsOneArrayAcrossBatches() throws IOException {
        Batch more = Batch.of(1, texts("😀\n"), longs(0L));
        assertThat(write(Format.JSON, NAMES, TYPES, sales, more)).isEqualTo("""
                [
                  {"city":"Oslo, \\"N\\"","amount":1.50},
                  {"city":"","amount":null},
                  {"city":null,"amount":-0.05},
                  {"city":"東京","amount":1234.56},
                  {"city":"😀\\n","amount":0.00}
                ]
                """);
    }

    @Test
    void jsonKeepsEveryDigitAndQuotesWhatItHasNoNumberFor() throws IOException {
        Value widest = Value.OfInt128.of(new BigInteger("9".repeat(38)));
        Batch batch = Batch.of(
                3,
                ConstantVector.of(PhysicalType.INT128, widest, 3),
                new DoubleVector(new double[] {Double.NaN, Double.NEGATIVE_INFINITY, 1e300}, null, 3),
                longs(1L, 0L, null),
                longs(0L, 1L, 2L));
        List<DataType> types = List.of(DataType.decimal(38, 1), DataType.DOUBLE, DataType.BOOLEAN, DataType.DATE);

        assertThat(write(Format.JSONL, List.of("n", "x", "b", "d"), types, batch))
                .isEqualTo("""
                {"n":9999999999999999999999999999999999999.9,"x":"NaN","b":true,"d":"1970-01-01"}
                {"n":9999999999999999999999999999999999999.9,"x":"-Infinity","b":false,"d":"1970-01-02"}
                {"n":9999999999999999999999999999999999999.9,"x":1e+300,"b":null,"d":"1970-01-03"}
                """);
    }

    @Test
    void jsonRenamesARepeatedColumnWithoutTakingAnothersName() throws IOException {
        Batch batch = Batch.of(1, longs(1L), longs(2L), longs(3L));

        assertThat(write(Format.JSONL, List.of("a", "a", "a_2"), Collections.nCopies(3, DataType.INTEGER), batch))
                .isEqualTo("{\"a\":1,\"a_3\":2,\"a_2\":3}\n");
    }

    @Test
    void emptyResultsKeepTheirShape() throws IOException {
        assertThat(write(Format.CSV, NAMES, TYPES)).isEqualTo("city,amount\n");
        assertThat(write(Format.JSON, NAMES, TYPES)).isEqualTo("[]\n");
        assertThat(write(Format.JSONL, NAMES, TYPES)).isEmpty();
        assertThat(write(Format.MARKDOWN, NAMES, TYPES)).isEqualTo("| city | amount |\n| --- | ---: |\n");
        assertThat(write(Format.TABLE, NAMES, TYPES)).contains("city").endsWith("\n0 rows\n");
    }

    @Test
    void markdownEscapesMarkup() throws IOException {
        Batch batch = Batch.of(4, texts("a|b\\", "<b>*x*</b> &amp;", "_[t](u)_\r\n`c`", null));

        assertThat(write(Format.MARKDOWN, List.of("lo_note"), List.of(DataType.VARCHAR), batch))
                .isEqualTo("""
                | lo_note |
                | --- |
                | a\\|b\\\\ |
                | \\<b\\>\\*x\\*\\</b\\> \\&amp; |
                | \\_\\[t\\](u)\\_<br>\\`c\\` |
                | *NULL* |
                """);
    }

    @Test
    void tableAlignsNumbersAndWideCharacters() throws IOException {
        assertThat(write(Format.TABLE, NAMES, TYPES, sales)).isEqualTo("""
                ┌───────────┬──────────────┐
                │ city      │       amount │
                │ varchar   │ decimal(9,2) │
                ├───────────┼──────────────┤
                │ Oslo, "N" │         1.50 │
                │           │         NULL │
                │ NULL      │        -0.05 │
                │ 東京      │      1234.56 │
                └───────────┴──────────────┘
                4 rows
                """);
    }

    @Test
    void tableSpellsOutControlCharactersInNamesAndValues() throws IOException {
        Batch batch = Batch.of(1, texts("\033[2J\n" + (char) 0x9B + (char) 0x202E));

        assertThat(write(Format.TABLE, List.of("a\007"), List.of(DataType.VARCHAR), batch))
                .contains("│ a\\x07 ", "│ \\x1b[2J\\n\\x9b\\u202e │");
    }

    @Test
    void redirectedTableStreamsAndOmitsNothing() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ResultWriter writer = Format.TABLE.open(
                new Cells(List.of("n"), List.of(DataType.BIGINT), ZoneOffset.UTC), out, Screen.NONE, 2);

        writer.write(Batch.of(20_000, LongVector.of(LongStream.range(0, 20_000).toArray())));
        assertThat(out.toString(StandardCharsets.UTF_8)).endsWith("│  19999 │\n");
        writer.write(Batch.of(1, longs(1234567890L)));
        writer.finish();

        assertThat(out.toString(StandardCharsets.UTF_8))
                .endsWith("│  19999 │\n├────────────┤\n│ 1234567890 │\n└────────────┘\n20,001 rows\n")
                .hasLineCount(4 + 20_000 + 4);
    }

    @Test
    void threadsThatShareATableKeepItsRowsInOrderAndAgreeOnItsWidths() throws IOException {
        int rows = 9000;
        String[] words = IntStream.range(0, rows)
                .mapToObj(row -> row == rows - 1 ? "the widest 東京" : row % 5 == 0 ? null : "é" + row)
                .toArray(String[]::new);
        Batch batch = Batch.of(rows, LongVector.of(LongStream.range(0, rows).toArray()), texts(words));

        List<String> lines = write(
                        Format.TABLE, List.of("n", "word"), List.of(DataType.BIGINT, DataType.VARCHAR), batch)
                .lines()
                .toList();

        assertThat(lines.subList(4, 3 + rows))
                .isEqualTo(IntStream.range(0, rows - 1)
                        .mapToObj(row -> "│ %6d │ %-15s │".formatted(row, row % 5 == 0 ? "NULL" : words[row]))
                        .toList());
        assertThat(lines.get(3 + rows)).isEqualTo("│   8999 │ the widest 東京 │");
    }

    @Test
    void terminalShowsBothEndsOfALongResultAndSaysSo() throws IOException {
        Batch first = Batch.of(11, LongVector.of(LongStream.rangeClosed(1, 11).toArray()));
        Batch second = Batch.of(1, longs(12L));

        assertThat(write(
                        Format.TABLE, new Screen(80, 10, false), List.of("n"), List.of(DataType.BIGINT), first, second))
                .isEqualTo("""
                ┌────────┐
                │      n │
                │ bigint │
                ├────────┤
                │      1 │
                │      2 │
                │      ⋮ │
                │     11 │
                │     12 │
                └────────┘
                12 rows (4 shown)
                The other formats, and redirected output, omit nothing.
                """);
    }

    @Test
    void narrowTerminalCutsTextAndDropsColumnsButKeepsNumbersWhole() throws IOException {
        Batch batch = Batch.of(1, longs(Long.MAX_VALUE), texts("x".repeat(50)), longs(7L));
        List<DataType> types = List.of(DataType.BIGINT, DataType.VARCHAR, DataType.BIGINT);

        assertThat(write(Format.TABLE, new Screen(44, 10, false), List.of("a", "b", "c"), types, batch))
                .isEqualTo("""
                ┌─────────────────────┬────────────────────┐
                │                   a │ b                  │
                │              bigint │ varchar            │
                ├─────────────────────┼────────────────────┤
                │ 9223372036854775807 │ xxxxxxxxxxxxxxxxx… │
                └─────────────────────┴────────────────────┘
                1 row, 3 columns (the first 2 shown), text cut at …
                The other formats, and redirected output, omit nothing.
                """);
    }

    @Test
    void loneColumnWrapsInsteadOfLosingText() throws IOException {
        Batch batch = Batch.of(1, texts("abcdefghijklmnopqrstuvwxyz"));

        assertThat(write(Format.TABLE, new Screen(20, 10, false), List.of("plan"), List.of(DataType.VARCHAR), batch))
                .contains("│ abcdefghijklmnop │\n│ qrstuvwxyz       │\n")
                .endsWith("\n1 row\n");
    }

    @Test
    void rowsThatThreadsShareKeepTheirOrderAcrossFullBuffers() throws IOException {
        int rows = 20_000;
        String[] notes = new String[rows];
        Arrays.setAll(notes, row -> row % 5_000 == 7 ? "x".repeat(3 << 20) : "n" + row);
        Batch batch = Batch.of(rows, LongVector.of(LongStream.range(0, rows).toArray()), texts(notes));
        Cells cells = new Cells(List.of("n", "t"), List.of(DataType.BIGINT, DataType.VARCHAR), ZoneOffset.UTC);
        ByteArrayOutputStream out = new ByteArrayOutputStream();

        ResultWriter writer = new TextResult(cells, new JsonRows(cells, JsonRows.Layout.ARRAY), out, 3);
        writer.write(batch);
        writer.finish();

        String expected = IntStream.range(0, rows)
                .mapToObj(row -> "  {\"n\":" + row + ",\"t\":\"" + notes[row] + "\"}")
                .collect(Collectors.joining(",\n", "[\n", "\n]\n"));
        assertThat(Arrays.mismatch(out.toByteArray(), expected.getBytes(StandardCharsets.UTF_8)))
                .isEqualTo(-1);
    }

    @Test
    void everyFormatWritesUtf8EvenIfAValueIsNot() throws IOException {
        Batch batch = Batch.of(1, VectorBuilder.vectorOf(PhysicalType.BYTES, List.of(new Value.OfBytes(new byte[] {
            'a', -1, 'b'
        }))));
        for (Format format : Format.values()) {
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            ResultWriter writer = format.open(
                    new Cells(List.of("t"), List.of(DataType.VARCHAR), ZoneOffset.UTC), out, Screen.NONE, 2);
            writer.write(batch);
            writer.finish();
            assertThat(out.toByteArray()).containsSequence("a\uFFFDb".getBytes(StandardCharsets.UTF_8));
        }
    }

    @Test
    void csvQuotesANumberThatHoldsTheDelimiterOrLooksLikeNull() throws IOException {
        assertThat(csv(new CsvStyle('.', '"', "", Set.of(), StandardCharsets.UTF_8)))
                .startsWith("\"Oslo, \"\"N\"\"\".\"1.50\"\n");
        assertThat(csv(new CsvStyle('§', '«', "-0.05", Set.of(), StandardCharsets.UTF_8)))
                .isEqualTo("Oslo, \"N\"§1.50\n««§-0.05\n-0.05§«-0.05«\n東京§1234.56\n");
    }

    private String csv(CsvStyle style) throws IOException {
        Cells cells = new Cells(NAMES, TYPES, ZoneOffset.UTC);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        new TextResult(cells, new CsvRows(cells, style, false), out, 1).write(sales);
        return out.toString(StandardCharsets.UTF_8);
    }

    private static String write(Format format, List<String> names, List<DataType> types, Batch... batches)
            throws IOException {
        return write(format, Screen.NONE, names, types, batches);
    }

    private static String write(
            Format format, Screen screen, List<String> names, List<DataType> types, Batch... batches)
            throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ResultWriter writer = format.open(new Cells(names, types, ZoneOffset.UTC), out, screen, 2);
        for (Batch batch : batches) {
            writer.write(batch);
        }
        writer.finish();
        return out.toString(StandardCharsets.UTF_8);
    }

    private static Vector texts(String... values) {
        return VectorBuilder.vectorOf(
                PhysicalType.BYTES,
                Arrays.stream(values)
                        .map(text -> text == null ? Value.NULL : Value.of(text))
                        .toList());
    }

    private static Vector longs(Long... values) {
        return VectorBuilder.vectorOf(
                PhysicalType.LONG,
                Arrays.stream(values)
                        .map(number -> number == null ? Value.NULL : Value.of(number.longValue()))
                        .toList());
    }
}

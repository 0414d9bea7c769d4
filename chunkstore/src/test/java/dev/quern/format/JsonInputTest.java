package dev.quern.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.format.json.JsonInput;
import dev.quern.format.source.InputBytes;
import dev.quern.format.source.InputFile;
import dev.quern.format.source.ReadOptions;
import dev.quern.format.text.ColumnType;
import dev.quern.type.DataType;
import dev.quern.type.Field;
import dev.quern.type.QuernException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JsonInputTest {
    @TempDir
    Path folder;

    private FormatLoads loads;

    @BeforeEach
    void start() {
        loads = new FormatLoads(folder);
    }

    /** Single quotes stand for double ones. */
    private Path write(String text) throws IOException {
        return Files.writeString(folder.resolve("in.json"), text.replace('\'', '"'));
    }

    private List<String> table(String text) throws IOException {
        return loads.table(write(text));
    }

    private static String lines(int count, IntFunction<String> line) {
        return IntStream.rangeClosed(1, count).mapToObj(line).collect(Collectors.joining("\n", "", "\n"));
    }

    @Test
    void everyLayoutGivesTheSameTable() throws IOException {
        for (String text : List.of(
                "{'a':1,'b':'x'}\n{'a':2,'b':'é😀'}\n",
                "\ufeff{'a':1,'b':'x'}\r\n\r\n{'B':'\\u00e9\\ud83d\\ude00','A':2}",
                "{'a':1,'b':'x'}{'a':2,'b':'é😀'}",
                "{\n  'a': 1,\n  'b': 'x'\n}\n{\n  'a': 2,\n  'b': 'é😀'\n}\n",
                "[{'a':1,'b':'x'},{'a':2,'b':'é😀'}]",
                " [\n {'a':1,'b':'x'}\n ,\n {'a':2,'b':'é😀'}\n]\n",
                "[{'a':1,'b':'x'}]\n[]\n[{'a':2,'b':'é😀'}]")) {
            assertThat(table(text)).as(text).containsExactly("a INTEGER|b VARCHAR", "1|x", "2|é😀");
        }
    }

    @Test
    void keysThatComeAndGoLeaveNullsInTheirRows() throws IOException {
        String words = "a long text, with é and 😀 well past its start".repeat(3);
        assertThat(table("""
                {'n':1}
                {'x':2,'t':'%s'}
                {'ok':true,'n':null}
                {'n':4,'x':0.25,'t':7}
                {'ok':false}
                """.formatted(words)))
                .containsExactly(
                        "n INTEGER|x DECIMAL(18,2)|t VARCHAR|ok BOOLEAN",
                        "1|NULL|NULL|NULL",
                        "NULL|2.00|" + words + "|NULL",
                        "NULL|NULL|NULL|true",
                        "4|0.25|7|NULL",
                        "NULL|NULL|NULL|false");
        assertThatThrownBy(() -> table("{'t':'%s\\ud83d'}".formatted(words)))
                .hasMessageContaining("half of a surrogate pair");
    }

    @Test
    void typesKeepEveryDigitAndStringsStayText() throws IOException {
        assertThat(table("""
                {'id':12345678901234567890123,'price':2,'x':NaN,'zip':'501','day':'2024-01-31','ok':true,'mixed':1,'no':null}
                {'id':1,'price':2.75,'x':1e-3,'zip':'','day':'','ok':false,'mixed':'many','at':'2024-01-31T10:00:00+01:00'}
                """))
                .containsExactly(
                        "id DECIMAL(38,0)|price DECIMAL(18,2)|x DOUBLE|zip VARCHAR|day DATE|ok BOOLEAN|mixed VARCHAR|no VARCHAR|at TIMESTAMPTZ",
                        "12345678901234567890123|2.00|NaN|501|2024-01-31|true|1|NULL|NULL",
                        "1|2.75|0.001||NULL|false|many|NULL|2024-01-31 09:00:00+00");
    }

    @Test
    void objectsBecomeColumnsAndListsText() throws IOException {
        String text = """
                {'to':null,'tags':[1.50, {'k': 'v'}, NaN],'a_b':1}
                {'to':{'city':'Oslo','geo':{'lat':59}},'tags':[],'a':{'b':2}}
                """;
        assertThat(table(text))
                .containsExactly(
                        "to_city VARCHAR|to_geo_lat INTEGER|tags VARCHAR|a_b INTEGER|a.b INTEGER",
                        "NULL|NULL|[1.50,{\"k\":\"v\"},\"NaN\"]|1|NULL",
                        "Oslo|59|[]|NULL|2");
        loads.types.put("to", DataType.VARCHAR);
        assertThat(table(text).get(2)).startsWith("{\"city\":\"Oslo\",\"geo\":{\"lat\":59}}|[]");
    }

    @Test
    void aKeyThatIsAlwaysNullNeedsNoColumn() throws IOException {
        assertThat(columnsForTableOfId("{'id':1,'to':null}")).containsExactly("id");
        assertThatThrownBy(() -> columnsForTableOfId("{'id':1,'to':5}"))
                .hasMessageContaining("\"to\" that the table lacks");
    }

    private List<String> columnsForTableOfId(String text) throws IOException {
        Path file = write(text);
        InputFile input =
                JsonInput.open(InputBytes.of(loads.store, file.toString(), Files.size(file)), loads.options());
        input.profile(
                name -> {
                    if (!name.equals("id")) {
                        throw FittedFile.unknownColumn(input.location(), name, List.of("id"));
                    }
                    return new ColumnType(name, null, null);
                },
                bytes -> {});
        return input.columns();
    }

    @Test
    void localDatesNeedTheirOrder() throws IOException {
        assertThat(table("{'day':'01/02/2024'}")).containsExactly("day VARCHAR", "01/02/2024");
        assertThat(loads.notices).singleElement().asString().contains("line 1", "--date-order");
        loads.dateOrder = ReadOptions.DateOrder.DMY;
        assertThat(table("{'day':'01/02/2024'}")).containsExactly("day DATE", "2024-02-01");
    }

    @Test
    void manyBlocksKeepTheirRowsAndLines() throws IOException {
        int rows = 60_000;
        IntFunction<String> record =
                row -> "{'id':%d,'note':'a} {b, ]','n':%s}".formatted(row, row == rows ? "2.5,'late':1" : "2");
        String asLines = lines(rows, record);
        for (String text : List.of(
                asLines, asLines.replace("\n", ""), "[" + asLines.strip().replace("\n", ",\n") + "]")) {
            loads.types.clear();
            List<String> table = table(text);
            assertThat(table.get(0)).isEqualTo("id INTEGER|note VARCHAR|n DECIMAL(18,1)|late INTEGER");
            assertThat(table.subList(1, rows))
                    .isEqualTo(lines(rows - 1, row -> row + "|a} {b, ]|2.0|NULL")
                            .lines()
                            .toList());
            assertThat(table).hasSize(rows + 1);
            loads.types.put("n", DataType.INTEGER);
            String place = text.equals(asLines)
                    ? "line 60000"
                    : text.startsWith("[") ? "line 60000, record 60000" : "line 1, record 60000";
            assertThatThrownBy(() -> table(text))
                    .hasMessageContainingAll("in.json, " + place + ", column \"n\"", "2.5");
        }
    }

    @Test
    void aGuessThatTheRestDoesNotBearOutIsDisproved() throws IOException {
        String padding = "x".repeat(1000);
        for (String odd :
                List.of("'n':7", "'n':7.5", "'n':123456789", "'n':'007'", "'n':7,'more':1", "'n':7,'no':1", "'n':")) {
            Path file = write(lines(
                    9000, row -> "{'text':'%s',%s}".formatted(padding, row == 800 ? odd : "'n':7,'no':null")));
            InputFiles input = loads.open(file);
            List<Field> guess = input.guessFields(null, bytes -> {});
            if (odd.equals("'n':7")) {
                assertThat(loads.table(input, guess)).hasSize(9001);
            } else {
                assertThatThrownBy(() -> loads.table(input, guess)).as(odd).isInstanceOf(QuernException.class);
            }
            assertThat(input.isDisproved()).as(odd).isEqualTo(!odd.equals("'n':7"));
        }
    }

    @Test
    void badRecordsAreNamedOrLeftOut() throws IOException {
        String text = """
                {'n':1}
                {'n':2,'lost':
                {'n':3}
                junk
                {'n':4,'N':5}
                [6]
                {'n':'seven'}
                {'n':'\\ud800'}
                {
                  'n': ,
                  'inner':
                    {'n':8}
                }
                {'n':9}
                {'n':1""";
        loads.types.put("n", DataType.INTEGER);
        assertThatThrownBy(() -> table(text)).hasMessageContainingAll("in.json, line 2: ", "not valid JSON");
        loads.maxErrors = 8;
        assertThat(table(text)).containsExactly("n INTEGER", "1", "3", "9");
        assertThat(Files.readString(loads.rejected))
                .contains("line 4", "line 5", "twice", "line 6", "seven", "surrogate", "line 9", "line 15");
        loads.maxErrors = 7;
        assertThatThrownBy(() -> table(text)).hasMessageContaining("--max-errors");
    }

    @Test
    void anArrayCanLoseAnElementButNotItsSyntax() throws IOException {
        loads.maxErrors = 4;
        assertThat(table("[{'n':1},5,null,[{'n':2}],{'n':3,'n':3},{'n':4}]")).containsExactly("n INTEGER", "1", "4");
        assertThatThrownBy(() -> table("[{'n':1},\n{'n':2}")).hasMessageContainingAll("line 2", "not valid JSON");
    }

    @Test
    void otherEncodingsMustBeNamed() throws IOException {
        for (String text :
                List.of("{\"a\":\"x\"}\n{\"a\":\"café au lait\"}", "[{\"a\":\"x\"},\n{\"a\":\"café au lait\"}]")) {
            Path file = Files.writeString(folder.resolve("in.json"), text, StandardCharsets.ISO_8859_1);
            loads.encoding = null;
            assertThatThrownBy(() -> loads.table(file)).hasMessageContainingAll("line 2", "--encoding");
            loads.encoding = "US-ASCII";
            assertThatThrownBy(() -> loads.table(file)).hasMessageContainingAll("line 2", "--encoding");
            loads.encoding = "latin1";
            assertThat(loads.table(file)).endsWith("café au lait");
        }
    }

    @Test
    void anOverlongFormIsNoUtf8() throws IOException {
        // A lenient decoder takes these two bytes for a space.
        String text = "À\u00a0Paris";
        for (String form : List.of("{'a':'%s'}", "{'%s':1}", "{'a':['%s']}", "[{'a':'%s'}]")) {
            Path file = Files.writeString(
                    folder.resolve("in.json"), form.replace('\'', '"').formatted(text), StandardCharsets.ISO_8859_1);
            loads.encoding = null;
            assertThatThrownBy(() -> loads.table(file), form).hasMessageContainingAll("line 1", "not UTF-8");
            loads.encoding = "latin1";
            assertThat(loads.table(file)).anyMatch(line -> line.contains(text));
        }
    }

    @Test
    void limitsAreStated() {
        assertThatThrownBy(() -> table(lines(5000, row -> "{'counts':{'k%d':1}}".formatted(row))))
                .hasMessageContainingAll("4096", "--type counts=VARCHAR");
        assertThatThrownBy(() -> table("{'a':1}\n{'a':1}\n{'a':'" + "x".repeat(40 << 20)))
                .hasMessageContaining("32 MB");
    }
}

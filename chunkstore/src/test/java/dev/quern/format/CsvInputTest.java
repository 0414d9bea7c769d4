package dev.quern.format;

import static dev.quern.format.Inputs.field;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.format.csv.CsvDialect;
import dev.quern.type.DataType;
import dev.quern.type.Field;
import dev.quern.type.QuernException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvInputTest {
    private Inputs inputs;

    @BeforeEach
    void useFolder(@TempDir Path folder) {
        inputs = new Inputs(folder);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', textBlock = """
            1;-20;+3                                   > INTEGER        > 1;-20;3
            1;300000000                                > BIGINT         > 1;300000000
            9223372036854775807                        > BIGINT         > 9223372036854775807
            1;9223372036854775808                      > DECIMAL(38,0)  > 1;9223372036854775808
            2;2.75;.5                                  > DECIMAL(18,2)  > 2.00;2.75;0.50
            9007199254740993;0.5                       > DECIMAL(38,1)  > 9007199254740993.0;0.5
            0.30000000000000004;5.684341886080802e-14  > DOUBLE         > 0.30000000000000004;5.684341886080802e-14
            0.12345678901234567891                     > DECIMAL(38,20) > 0.12345678901234567891
            0.10000000000000001;1.50000000000000000e+2 > DOUBLE         > 0.1;150
            0.12345678901234567                        > DECIMAL(38,17) > 0.12345678901234567
            1e3;NaN;-Infinity                          > DOUBLE         > 1000;NaN;-Infinity
            9007199254740993;1e1                       > BIGINT         > 9007199254740993;10
            1;NA;n/a;NULL;\\N;""                       > INTEGER        > 1;NULL;NULL;NULL;NULL;NULL
            00501;10001                                > VARCHAR        > 00501;10001
            +4712345678                                > VARCHAR        > +4712345678
            Nan;Inf                                    > VARCHAR        > Nan;Inf
            NA;NO                                      > VARCHAR        > NA;NO
            t;f;y                                      > VARCHAR        > t;f;y
            TRUE;false                                 > BOOLEAN        > true;false
            2024-02-29                                 > DATE           > 2024-02-29
            2023-02-29                                 > VARCHAR        > 2023-02-29
            1.25e3;2.5E-1                              > DECIMAL(18,2)  > 1250.00;0.25
            6.02e23                                    > DOUBLE         > 6.02e+23
            2024-01-02;2024-01-02T03:04:05.5           > TIMESTAMP      > 2024-01-02 00:00:00;2024-01-02 03:04:05.5
            2024-01-02 03:04:05.1234567                > VARCHAR        > 2024-01-02 03:04:05.1234567
            2024-01-02 03:04:05+02:00                  > TIMESTAMPTZ    > 2024-01-02 01:04:05+00
            23:59:59;08:30                             > TIME           > 23:59:59;08:30:00
            """)
    void theInferredTypeLosesNothing(String values, String type, String loaded) {
        List<String> table = inputs.table(inputs.csv("x\n" + values.replace(';', '\n')));

        assertThat(table.get(0)).isEqualTo("x " + type);
        assertThat(String.join(";", table.subList(1, table.size()))).isEqualTo(loaded);
    }

    @Test
    void typesHoldForTheWholeInputInBoundedMemory() {
        List<String> table = inputs.table(inputs.csv("n,s\n" + "2,\"a\nb\"\n".repeat(300_000) + "2.75,z\n"));

        assertThat(table)
                .hasSize(300_002)
                .startsWith("n DECIMAL(18,2)|s VARCHAR")
                .endsWith("2.00|a\nb", "2.75|z");
        assertThat(inputs.memory.held()).isLessThan(3_000_000);
    }

    @Test
    void aFewOddCellsAreReported() {
        assertThat(inputs.table(inputs.csv("n,cost,zip\n1,5 kg,00501\n2,6 kg,\nthree,7 kg,\n")))
                .startsWith("n VARCHAR|cost VARCHAR|zip VARCHAR");
        assertThat(inputs.notices).hasSize(2);
        assertThat(inputs.notices.get(0)).contains("\"n\"", "most of its values are numbers", "line 4 has \"three\"");
        assertThat(inputs.notices.get(1)).contains("\"cost\"", "line 2 has \"5 kg\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void quotesNullsAndLineEndsFollowTheStandard(String end) {
        String text = String.join(
                end,
                "\ufeffid,\"na,me\"",
                "1,\"a \"\"b\"\", c\"",
                "",
                "2,",
                "3,\"\"",
                "4,\"x\ry\"",
                "5, żó€😀 ",
                "6,5\"");

        assertThat(inputs.table(inputs.csv(text)))
                .containsExactly(
                        "id INTEGER|na,me VARCHAR", "1|a \"b\", c", "2|NULL", "3|", "4|x\ry", "5|żó€😀", "6|5\"");
    }

    @Test
    void oneColumnKeepsEveryLine() {
        assertThat(inputs.table(inputs.csv("city\nOslo\n\nRome;Lazio\n")))
                .containsExactly("city VARCHAR", "Oslo", "NULL", "Rome;Lazio");
    }

    @Test
    void layoutIsNotData() {
        assertThat(inputs.table(inputs.csv("\nid, name\n1, Ann \n  \n,\n,\"\"")))
                .containsExactly("id INTEGER|name VARCHAR", "1|Ann", "NULL|");
        assertThat(inputs.notices)
                .allMatch(notice -> notice.contains("no value at all: 1"))
                .isNotEmpty();
        assertThat(inputs.table(inputs.open(inputs.write("in.TSV", "a\tb\n1,5\t\n"))))
                .containsExactly("a DECIMAL(18,1)|b VARCHAR", "1.5|NULL");
        assertThat(inputs.table(inputs.csv("land,2023\nNO,5\n"))).containsExactly("land VARCHAR|2023 INTEGER", "NO|5");
        assertThat(inputs.table(inputs.csv("a,b"))).containsExactly("a VARCHAR|b VARCHAR");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', textBlock = """
            a,A/1,2                   > line 1: two columns are named "A"
            a,b/"x/y",2/3             > line 4: the row has 1 field and the header has 2
            a,b/1,2,3                 > line 2: the row has 3 fields and the header has 2
            a,b/1,"x/2,y/             > line 2: a quote is never closed
            //                        > has no header row
            """)
    void aFileThatWouldBeMisreadIsRefused(String text, String message) {
        assertThatThrownBy(() -> inputs.table(inputs.csv(text.replace('/', '\n'))))
                .isInstanceOf(QuernException.class)
                .hasMessageContainingAll("in.csv", message);
    }

    @Test
    void otherEncodingsAreNamed() {
        Map<String, byte[]> files = Map.of(
                "line 3: \"2,K\ufffdln\" is not UTF-8 (byte 0xf6); name the file's encoding with --encoding",
                        "a,b\n1,x\n2,Köln\n".getBytes(StandardCharsets.ISO_8859_1),
                "line 2:", "a,b\n\303,\251\n".getBytes(StandardCharsets.ISO_8859_1),
                "NUL bytes", "a,b\n1,2\n".getBytes(StandardCharsets.UTF_16LE),
                "is empty", new byte[0]);

        files.forEach((message, content) -> assertThatThrownBy(
                        () -> inputs.table(inputs.open(inputs.write("in.csv", content))))
                .isInstanceOf(QuernException.class)
                .hasMessageContaining(message));
    }

    @Test
    void limitsAreRefusedBeforeMemoryRunsOut() {
        assertThatThrownBy(() ->
                        inputs.table(inputs.csv("a,b\n1,\"x\n" + "2,y\n".repeat(CsvDialect.MAX_FIELD_BYTES / 3))))
                .hasMessageContaining("line 2: a quote is never closed, or a field is longer than 8 MB");
        assertThatThrownBy(() -> inputs.table(inputs.csv("a,b\n" + "1,".repeat(5000))))
                .hasMessageContaining("line 2: a row may have at most 4096 fields");
    }

    @Test
    void anAppendMatchesColumnsByNameAndTakesTheirTypes() {
        List<Field> fields = List.of(
                field("zip", DataType.VARCHAR), field("Price", DataType.decimal(5, 2)), field("note", DataType.DATE));

        assertThat(inputs.rows(inputs.csv("PRICE,zip\n1.5,10001\n2.500,\n"), fields))
                .containsExactly("10001|1.50|NULL", "NULL|2.50|NULL");
        assertThat(inputs.notices).singleElement().asString().contains("has no column \"note\"");
        assertThatThrownBy(() -> inputs.rows(inputs.csv("zip,prize\n"), fields))
                .hasMessageContainingAll("\"prize\" that the table lacks", "Closest match: \"Price\"");
    }

    @Test
    void anAppendNeverRoundsOrTruncates() {
        Map<String, DataType> lossy = Map.of(
                "2.755", DataType.decimal(5, 2),
                "1000", DataType.decimal(5, 2),
                "2.5", DataType.INTEGER,
                "3000000000", DataType.INTEGER,
                "9007199254740993", DataType.DOUBLE,
                "16777217", DataType.REAL,
                "2024-01-02 03:04:05", DataType.DATE,
                "2024-01-02 03:04:05+02", DataType.TIMESTAMP,
                "maybe", DataType.BOOLEAN);

        lossy.forEach((value, type) -> assertThatThrownBy(
                        () -> inputs.rows(inputs.csv("x\n\n" + value), List.of(field("x", type))))
                .isInstanceOf(QuernException.class)
                .hasMessageContainingAll("in.csv, line 3, column \"x\"", '"' + value + '"', type.toString()));
    }

    @Test
    void aRequiredColumnNeedsAValue() {
        List<Field> fields = List.of(field("a", DataType.INTEGER), new Field(1, "b", DataType.VARCHAR, false));

        assertThatThrownBy(() -> inputs.rows(inputs.csv("a,b\n1,\"\"\n2,\n"), fields))
                .hasMessageContaining("line 3: column \"b\" is NOT NULL");
        assertThatThrownBy(() -> inputs.rows(inputs.csv("a\n1\n"), fields))
                .hasMessageContaining("no column \"b\", which is NOT NULL");
    }
}

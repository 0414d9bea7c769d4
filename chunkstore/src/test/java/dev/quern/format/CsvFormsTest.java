package dev.quern.format;

import static dev.quern.format.Inputs.field;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.format.source.InputOptions;
import dev.quern.type.DataType;
import dev.quern.type.Field;
import dev.quern.type.QuernException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as people save them. In the tables here, ~ stands for a line break. */
class CsvFormsTest {
    private CsvLoads loads;

    @BeforeEach
    void useFolder(@TempDir Path folder) {
        loads = new CsvLoads(folder);
    }

    private List<String> table(String text, @Nullable String options) {
        return loads.table(text.replace('~', '\n'), Objects.requireNonNullElse(options, ""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', quoteCharacter = '`', textBlock = """
            name,cost,day~Ann,1200.50,2024-01-02~"Bo, Jr",-3.25,2024-12-31~,,2024-03-03 >
            name;cost;day~Ann;1200.50;2024-01-02~Bo, Jr;-3.25;2024-12-31~;;2024-03-03 >
            name\tcost\tday~Ann\t1200.50\t2024-01-02~Bo, Jr\t-3.25\t2024-12-31~\t\t2024-03-03 >
            name | cost | day~Ann | 1200.50 | 2024-01-02~ "Bo, Jr" | -3.25 | 2024-12-31~ | NA | 2024-03-03 >
            name||cost||day~Ann||1200.50||2024-01-02~"Bo, Jr"||-3.25||2024-12-31~||||2024-03-03 > separator=||
            name,cost,day~Ann,1200.50,2024-01-02~'Bo, Jr',-3.25,2024-12-31~,,2024-03-03 > quote='
            "name","cost","day"~"Ann","1200.50","2024-01-02"~"Bo, Jr","-3.25","2024-12-31"~"","",""~"","","2024-03-03" >
            "name","cost","day"~"Ann",1200.50,2024-01-02~"Bo, Jr",-3.25,2024-12-31~NA,NA,2024-03-03 >
            name,cost,day~Ann,1200.50,2024-01-02~"Bo, Jr",-3.25,2024-12-31~-999,-999,2024-03-03 > null=-999
            name,cost,day,~Ann,1200.50,2024-01-02,~"Bo, Jr",-3.25,2024-12-31,~,,2024-03-03,~,,, >
            name,cost,day~Ann,1200.50,2024-01-02,~"Bo, Jr",-3.25,2024-12-31~,,2024-03-03, >
            sep=;~name;cost;day~Ann;1.200,50 €;02.01.2024~Bo, Jr;-3,25 €;31.12.2024~;;03.03.2024 >
            Sales,,~,,~name,cost,day~Ann,"$1,200.50",1/2/2024~"Bo, Jr",($3.25),12/31/2024~,,3/3/2024 >
            Sales, by day~~name;cost;day~Ann;1 200,50;2 Jan 2024~Bo, Jr;3,25-;December 31, 2024~;;2024.03.03 >
            `# a, b, c~# from: x~name,cost,day~Ann,1.20050E+03,2024-01-02~"Bo, Jr",−3.25,2024/12/31~,\\N,2024-03-03` >
            "Sales" 2024~name,cost,day~,EUR,~Ann,1200.50,02/01/24~"Bo, Jr",-3.25,31-Dec-24~,,3/3/24~Total,1197.25,~"End~~ > skip=1 units=true order=DMY footer=2
            """)
    void theSameTableIsReadFrom(String text, @Nullable String options) {
        assertThat(table(text, options))
                .containsExactly(
                        "name VARCHAR|cost DECIMAL(18,2)|day DATE",
                        "Ann|1200.50|2024-01-02",
                        "Bo, Jr|-3.25|2024-12-31",
                        "NULL|NULL|2024-03-03");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', quoteCharacter = '`', textBlock = """
            a;b, eur;c~x;1,5;3                   >             > a VARCHAR|b, eur DECIMAL(18,1)|c INTEGER~x|1.5|3
            `#,n~1,2`                            >             > # INTEGER|n INTEGER~1|2
            ,n~0,x                               >             > column1 INTEGER|n VARCHAR~0|x
            Oslo,12~Rome,13                      > header=false > column1 VARCHAR|column2 INTEGER~Oslo|12~Rome|13
            land,12~Rome,13                      > header=true > land VARCHAR|12 INTEGER~Rome|13
            a,n~"5 tall,1                        > quote=      > a VARCHAR|n INTEGER~"5 tall|1
            a,n~x,1~y,2~Total,3                  > footer=0    > a VARCHAR|n INTEGER~x|1~y|2~Total|3
            a,n~Total,1~y,2~Total,3              >             > a VARCHAR|n INTEGER~Total|1~y|2~Total|3
            a,n~x,1~y,2~,4                       >             > a VARCHAR|n INTEGER~x|1~y|2~NULL|4
            a,n~x,none~y,2~z,3                   >             > a VARCHAR|n VARCHAR~x|none~y|2~z|3
            a,n~1.234,1                          >             > a DECIMAL(18,3)|n INTEGER~1.234|1
            a,n~"12,000",0.5                     >             > a INTEGER|n DECIMAL(18,1)~12000|0.5
            a;n~1.234;1                          > decimal=,   > a INTEGER|n INTEGER~1234|1
            a;n~1.234;0.5                        >             > a DECIMAL(18,3)|n DECIMAL(18,1)~1.234|0.5
            a,n~"1,2",0.5                        >             > a VARCHAR|n DECIMAL(18,1)~1,2|0.5
            a,n~$5,1~€6,2                        >             > a VARCHAR|n INTEGER~$5|1~€6|2
            a,b,c~192.168.100.200,555 123 456,(1) >            > a VARCHAR|b VARCHAR|c VARCHAR~192.168.100.200|555 123 456|(1)
            a,b,c~1.2.10,7.5%,"1,23,456.5"       >             > a VARCHAR|b VARCHAR|c DECIMAL(18,1)~1.2.10|7.5%|123456.5
            d,t~12/31/2024 12:05 AM,1:05 pm      >             > d TIMESTAMP|t TIME~2024-12-31 00:05:00|13:05:00
            d~01/02/2024                         > order=MDY   > d DATE~2024-01-02
            d~01/02/2024                         > text=d      > d VARCHAR~01/02/2024
            a,n~NA,1~NO,2                        >             > a VARCHAR|n INTEGER~NA|1~NO|2
            "a","n"~"NA",1~"",2~NA,3             >             > a VARCHAR|n INTEGER~NA|1~|2~NULL|3
            "a","n"~"x",1~NA,2                   > null=       > a VARCHAR|n INTEGER~x|1~NA|2
            """)
    void whatCanBeToldIsRead(String text, @Nullable String options, String expected) {
        assertThat(String.join("~", table(text, options))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', quoteCharacter = '`', textBlock = """
            d~01/02/2024~03/04/2024        > line 2, column "d": "01/02/2024" may have the day or the month first > --date-order
            a,n~"1,234",1                  > "1,234" may be 1234 or 1.234 > --decimal
            a;n~1.234;1                    > "1.234" may be 1.234 or 1234 > --decimal
            a,b;c~x,y;z                    > line 1: the fields may be separated by commas or by semicolons > --separator
            Sales~a,b~x,y~z,w              > line 1: this may be a title > --skip 1
            `# by x, y~a,b~x,y`            > line 1: this may be a comment > --skip 1
            Sales~n~1~2~3~4~5~6~7~8~9~10   > line 2: the row below the header seems to hold units or more names > --skip 1
            Oslo,12~Rome,13                > line 1: "12" looks like a value > --no-header
            2024-01-01,x~2024-01-02,y      > line 1: "2024-01-01" looks like a value > --no-header
            a,n~,kg~x,1~y,2                > line 2: the row below the header seems to hold units > --units-row
            a,n~x,1~y,2~Total,3~,~         > line 4: the last row seems to hold totals > --footer 1
            "a","n"~"x","1"~"Total:","1"   > line 3: the last row seems to hold totals > --footer 1
            a;n~x;1,5~y;2~;3,5             > line 4: the last row seems to hold totals > --footer 1
            a,n~x,1~y,2~Source: us         > line 4: the row has 1 field and the header has 2 > --footer
            a,b,c~1,x,~2,Bo, Jr,~3,y,z     > line 3: the row has 4 fields and the header has 3 > double quotes
            a,n~x,1~"y" z,2                > line 3: 'z' follows a closing quote > --quote none
            """)
    void whatCannotBeToldNamesItsOption(String text, String cause, String option) {
        assertThatThrownBy(() -> table(text, null))
                .isInstanceOf(QuernException.class)
                .hasMessageContainingAll("in.csv", cause, option);
    }

    @Test
    void readingsThatAreNotPlainAreNoticed() {
        table("Report;;;~a;b;c;d~1.200,5;NA;5%;1/2/24~2;x;6%;1/3/24", null);

        assertThat(loads.inputs.notices)
                .satisfiesExactly(
                        notice -> assertThat(notice).contains("above the header", "line 2"),
                        notice -> assertThat(notice).contains("\"1.200,5\" is 1200.5"),
                        notice -> assertThat(notice).contains("\"NA\" is kept as text", "--null"),
                        notice -> assertThat(notice).contains("\"5%\"", "units"),
                        notice -> assertThat(notice).contains("\"1/2/24\"", "--date-order"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE", "GB18030"})
    void theEncodingIsThatOfTheMarkOrTheOption(String encoding) {
        boolean marked = encoding.startsWith("UTF");
        byte[] bytes = ((marked ? "\ufeff" : "") + "n;città\r\n1;Köln 😀\r\n").getBytes(Charset.forName(encoding));

        assertThat(loads.inputs.table(loads.open(bytes, loads.options(marked ? "" : "encoding=" + encoding))))
                .containsExactly("n INTEGER|città VARCHAR", "1|Köln 😀");
    }

    @Test
    void bytesOutsideANamedEncodingAreRefused() {
        byte[] bytes = "a\nK\366ln\nx\201\n".getBytes(StandardCharsets.ISO_8859_1);

        assertThatThrownBy(() -> loads.inputs.table(loads.open(bytes, loads.options("encoding=windows-1252"))))
                .hasMessageContainingAll("line 3", "is not windows-1252", "--encoding");
    }

    @Test
    void aDeclaredColumnIsReadInOneForm() {
        List<Field> fields = List.of(field("n", DataType.decimal(9, 2)), field("d", DataType.DATE));
        Map.of(
                        "1.5;\n2.5;\n3,5;", "line 4, column \"n\": \"3,5\" has another decimal mark",
                        "$1;\n€2;", "is among amounts in another currency",
                        "1,2345;", "\"1,2345\" is read as 1.2345, which does not fit DECIMAL(9,2)",
                        "1;13/01/2024\n2;01/13/2024", "some have the day first and some the month",
                        "1;13/01/24", "has a year of two digits")
                .forEach((rows, message) -> assertThatThrownBy(
                                () -> loads.inputs.rows(loads.open("n;d\n" + rows, ""), fields))
                        .hasMessageContaining(message));
    }

    @Test
    void badRowsAreLeftOutAndCountedOnce() {
        InputOptions options = loads.options("errors=4");
        byte[] text = "n,s\n1,a\n2\n3,\"b\nc\"\nx,d\n5,\"e\"f\n6,g,h\n7,\"i\"\"\"\n".getBytes(StandardCharsets.UTF_8);
        List<Field> fields = List.of(field("n", DataType.INTEGER), field("s", DataType.VARCHAR));

        assertThat(loads.inputs.rows(loads.open(text, options), fields)).containsExactly("1|a", "3|b\nc", "7|i\"");
        assertThat(options.rejects().count()).isEqualTo(4);
        assertThatThrownBy(() -> loads.inputs.rows(loads.open(text, loads.options("errors=3")), fields))
                .hasMessageContaining("--max-errors");
    }
}

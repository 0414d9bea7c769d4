package dev.quern.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Input that could be taken for something else is read rightly or refused. */
class LoadMisreadsTest extends LoadFixture {
    @Test
    void aCodeIsNoNumberInAnyFormatOrOnEitherRunner() throws Exception {
        load(write("a.csv", "n,zip\n1,10001\n"));
        List<String> files = List.of(
                write("b.csv", "n,zip\n2,00501\n"),
                write("b.jsonl", "{\"n\": 2, \"zip\": \"00501\"}\n"),
                parquet("b.parquet", "2 AS n, '00501' AS zip"),
                write("zip=00501/b.csv", "n\n2\n"));

        for (String file : files) {
            assertThat(failure(file)).contains("\"00501\" is a code");
            assertThat(failure(file, "-Drunner=hadoop")).contains("\"00501\" is a code");
        }
        load(files.get(2), "--type", "zip=text");
        assertThat(rows()).isEqualTo("n,zip\n1,10001\n2,00501\n");
    }

    @Test
    void aNestedFieldKeepsTheColumnThatAnEarlierFileGaveIt() throws Exception {
        load(write("a.jsonl", "{\"user_id\": 1, \"user\": {\"id\": 7}}\n"));
        load(write("b.jsonl", "{\"user\": {\"id\": 8}}\n"));
        load(parquet("c.parquet", "{'id': 9} AS user"));
        load(write("d.jsonl", "{\"user_id\": 2}\n"));

        assertThat(rows()).isEqualTo("user_id,user.id\n1,7\n,8\n,9\n2,\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', quoteCharacter = '`', textBlock = """
        1,5;2,5~3,5;4,5                         > --separator
        Ann,NA~Bob,3~Cy,4                       > --no-header
        Ann,,~Bob,3,2024-01-01~Cy,4,2024-01-02  > --no-header
        Report date:,2024-01-31~name,amt~a,1~b,2 > --skip 1
        what|n~A|1.200~B|950~C|12.000           > --decimal
        what,n~a,10~b,20~Total,30~~Source: ERP, > --footer 2
        what,n~a,10~b,20~Total,30~Average,15    > --footer 2
        2023,Oslo~2024,Rome                     > --no-header
        price,qty~"12,5",1.234                  > --decimal
        year,what,n~2024,a,100~2024,b,200~2024,Total,300 > --footer
        what,n~a,0.33~b,0.33~c,0.33~Total sales,1.00     > --footer
        """)
    void anAmbiguousFileAsksFor(String text, String option) {
        assertThat(failure(write("a.csv", text.replace('~', '\n')))).contains(option);
    }

    @Test
    void tabsAfterCommasArePadding() {
        load(write("a.csv", "a,\tb\n1,\t2\n"));

        assertThat(rows()).isEqualTo("a,b\n1,2\n");
    }

    @Test
    void aBrokenObjectNeverTakesItsNeighboursWithIt() {
        assertThat(failure(
                        write("a.json", "{\"a\":1}{\"a\":x}{\"a\":3}"),
                        "--max-errors=1",
                        "--rejects=" + home.resolve("bad.csv")))
                .contains("not valid JSON");
    }

    @Test
    void anAppendSaysWhatBecomesOfNa() {
        load(write("a.csv", "n,land\n1,NO\n"));

        assertThat(load(write("b.csv", "n,land\n2,SE\n3,NA\n"))).contains("\"NA\" is kept as text");
    }

    @Test
    void anAppendSaysHowItReadsAmounts() {
        load(write("a.csv", "n,amount\n1,$5.00\n"));

        assertThat(load(write("b.csv", "n,amount\n2,€7.00\n"))).contains("\"€7.00\" is 7.00");
    }

    @Test
    void totalsAboveAFooterAreFound() {
        assertThat(failure(write("a.csv", "what,n\na,10\nb,20\nTotal,30\nMade today\n"), "--footer=1"))
                .contains("--footer 2");
    }

    @ParameterizedTest
    @CsvSource({
        "9223372036854775807, BIGINT",
        "-9223372036854775808, BIGINT",
        "9223372036854775808, DECIMAL",
        "-9223372036854775809, DECIMAL",
        "18446744073709551621, DECIMAL"
    })
    void aLongIdKeepsEveryDigit(String id, String type) {
        for (String file :
                List.of(write("a.csv", "id\n7\n" + id + "\n"), write("a.jsonl", "{\"id\":7}\n{\"id\":" + id + "}\n"))) {
            assertThat(load(file, "--replace")).contains("id " + type);
            assertThat(rows()).isEqualTo("id\n7\n" + id + "\n");
        }
    }

    @Test
    void manyNoticesOfOneKindHideNoOther() {
        String names =
                IntStream.range(0, 30).mapToObj(column -> "c" + column + ";").collect(Collectors.joining());
        String numbers = "1,5;".repeat(30);

        assertThat(load(write("a.csv", names + "odd\n" + (numbers + "1\n").repeat(5) + numbers + "x\n")))
                .contains("\"odd\" is loaded as text", "And 10 more");
    }
}

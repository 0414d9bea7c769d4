package dev.quern.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoadWideningTest extends LoadFixture {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1                   | 5000000000           | BIGINT        | 1 5000000000
            2                   | 2.75                 | DECIMAL(18,2) | 2.00 2.75
            2.5                 | 0.125                | DECIMAL(18,3) | 2.500 0.125
            2.55                | 7.5                  |               | 2.55 7.50
            2.55                | 7                    |               | 2.55 7.00
            2.55                | 0.12345678           | DECIMAL(18,8) | 2.55000000 0.12345678
            2.5                 | 9007199254740993123  | DECIMAL(38,1) | 2.5 9007199254740993123.0
            9007199254740993    | 0.12345678           | DECIMAL(38,8) | 9007199254740993.00000000 0.12345678
            9007199254740993    | 1e3                  |               | 9007199254740993 1000
            1                   | 0.12345678           | DOUBLE        | 1 0.12345678
            0.12345678          | 2.5                  |               | 0.12345678 2.5
            2024-02-29          | 2024-03-01T10:30:00  | TIMESTAMP     | 2024-02-29_00:00:00 2024-03-01_10:30:00
            2024-03-01T10:30:00 | 2024-02-29           |               | 2024-03-01_10:30:00 2024-02-29_00:00:00
            abc                 | 1.50                 |               | abc 1.50
            """)
    void anInferredTypeWidensAsFarAsTonightsFileNeeds(String old, String added, String type, String values) {
        load(write("a.csv", "x\n" + old + "\n"));

        String told = load(write("b.csv", "x\n" + added + "\n"));

        if (type == null) {
            assertThat(told).doesNotContain("widened");
        } else {
            assertThat(told).contains("to " + type + ".");
        }
        assertThat(rows()).isEqualTo("x\n" + values.replace(' ', '\n').replace('_', ' ') + "\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            9007199254740993 | 1e300
            9007199254740993 | NaN
            0.12345678       | 9007199254740993
            1                | abc
            1                | 00501
            2024-02-29       | 2024-03-01T10:30:00Z
            """)
    void aValueThatNoWiderTypeHoldsIsABadRow(String old, String added) {
        load(write("a.csv", "x\n" + old + "\n"));

        assertThat(failure(write("b.csv", "x\n" + old + "\n" + added + "\n")))
                .contains("b.csv, line 3, column \"x\"", added);
        assertThat(rows()).isEqualTo("x\n" + old + "\n");
    }

    @Test
    void aValueLateInABigFileWidensTheTable() {
        load(write("a.csv", "x,y\n1.5,1\n"));
        String many = "2.5,1000000\n".repeat(700_000);

        load(write("b.csv", "x,y\n" + many + "123456789012345678.5,7\n" + many));

        assertThat(quern.csv("SELECT count(*) AS n, max(x) AS x FROM t"))
                .isEqualTo("n,x\n1400002,123456789012345678.5\n");
    }

    @Test
    void declaredTypesRefuse() {
        String wider = write("b.csv", "x\n2.75\n");
        quern.csv("CREATE TABLE t (x INTEGER)");
        assertThat(failure(wider)).contains("line 2, column \"x\"", "2.75");
        assertThat(failure(wider, "--type", "x=double")).contains("was declared so");

        load(write("a.csv", "x\n1\n"), "--replace", "--type", "X=decimal(5, 1)");
        assertThat(failure(wider)).contains("line 2, column \"x\"", "2.75");
        assertThat(failure(wider, "--replace", "--type", "xx=text")).contains("Closest match: \"x\"");
        assertThat(rows()).isEqualTo("x\n1.0\n");
    }

    @Test
    void aChosenTypeMayWidenAnInferredOneButNotNarrowIt() {
        load(write("a.csv", "x\n1.25\n"));
        String code = write("b.csv", "x\n00501\n");

        assertThat(failure(code, "--type", "x=int")).contains("has values that this might change");
        load(code, "--type", "x=text");

        assertThat(rows()).isEqualTo("x\n1.25\n00501\n");
    }

    @Test
    void aColumnThatWasAllNullTakesTheTypeOfItsFirstValues() throws Exception {
        load(write("a.csv", "id,x\n1,\n"));
        load(parquet("b.parquet", "2 AS id, NULL::INTEGER AS x"));

        assertThat(load(write("c.csv", "id,x\n3,2024-02-29\n"))).contains("had no value so far, and becomes DATE");
        load(parquet("d.parquet", "4::DOUBLE AS id, NULL::INTEGER AS x"));

        assertThat(quern.csv("SELECT id, x + 1 AS y FROM t")).isEqualTo("id,y\n1,\n2,\n3,2024-03-01\n4,\n");
    }

    @Test
    void statedTypesMeetWithoutLosingADigit() throws Exception {
        String id = parquet("a.parquet", "9007199254740993 AS x");

        assertThat(load(id, parquet("b.parquet", "0.5::DOUBLE AS x"), parquet("c.parquet", "NULL::DATE AS x")))
                .contains("x DECIMAL(18,1)");
        assertThat(rows()).isEqualTo("x\n9007199254740993.0\n0.5\n\n");
        assertThat(failure(id, parquet("d.parquet", "1e300 AS x"), "--replace"))
                .contains("BIGINT", "a.parquet", "DOUBLE", "d.parquet", "--type x=TYPE");
    }
}

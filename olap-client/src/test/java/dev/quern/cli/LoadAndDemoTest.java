package dev.quern.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.cli.Commands.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoadAndDemoTest {
    @TempDir
    Path home;

    private Commands quern;

    @BeforeEach
    void setUp() {
        quern = new Commands(home);
    }

    @Test
    void loadCreatesThenAppendsThenReplaces() throws IOException {
        String file = Files.writeString(home.resolve("s.csv"), "city,amount\nOslo,1\nRome,2\n")
                .toString();

        Result created = quern.run("load", "sales", file);
        assertThat(created.out()).isEmpty();
        assertThat(created.err())
                .startsWith("2 rows loaded into the new table sales")
                .contains("city VARCHAR");
        quern.run("load", "sales", file, file);
        assertThat(quern.csv("SELECT sum(amount) AS s FROM sales")).isEqualTo("s\n9\n");
        quern.run("load", "sales", file, "--replace");
        assertThat(quern.csv("SELECT sum(amount) AS s FROM sales")).isEqualTo("s\n3\n");
    }

    @Test
    void aLoadDeclaresBloomFiltersThatAReplacementKeeps() throws IOException {
        String file = Files.writeString(home.resolve("s.csv"), "city,amount\nOslo,1\n")
                .toString();

        quern.run("load", "sales", file, "--bloom-filter", "CITY");
        quern.run("load", "sales", file, "--replace");
        assertThat(quern.csv("SHOW CREATE TABLE sales")).contains("BLOOM FILTER (city)");
        quern.run("load", "sales", file, "--bloom-filter", "amount");
        assertThat(quern.csv("SHOW CREATE TABLE sales")).contains("BLOOM FILTER (amount)");
    }

    @Test
    void nothingLoadsIntoTheSystemSchema() throws IOException {
        Result result = quern.run(
                "load",
                "sys.chunks",
                Files.writeString(home.resolve("s.csv"), "a\n1\n").toString());

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).contains("PERMISSION_DENIED");
    }

    @Test
    void aFailedLoadExitsWithOneAndNamesTheFile() {
        Result result = quern.run("load", "sales", home.resolve("absent.csv").toString());

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).contains("absent.csv").hasLineCount(1);
    }

    @Test
    void theDemoShowsItsWorkAndSaysWhatToTypeNext() {
        String warehouse = home.resolve("my data").toString();

        Result result = quern.run("demo", "--scale", "0.002", "--warehouse", warehouse);

        assertThat(result.status()).as(result.err()).isZero();
        assertThat(result.err()).contains("2,557 rows loaded into the new table demo.dates");
        assertThat(result.out())
                .contains("from demo.lineorder, demo.dates", " revenue │", "Time: ", "The scans returned ")
                .contains("Bytes eligible", "- column projection", "= returned")
                .endsWith("quern sql --warehouse '" + warehouse + "'\n");
    }

    @Test
    void theDemoReusesOrReplacesOnlyItsOwnUnchangedTables() {
        quern.run("demo", "--scale", "0.001");
        assertThat(quern.run("demo", "--scale", "0.001").err()).startsWith("Already loaded");
        assertThat(quern.run("demo", "--scale", "0.002").status()).isZero();
        assertThat(quern.csv("SELECT count(*) AS n FROM demo.customer")).isEqualTo("n\n60\n");

        quern.csv("INSERT INTO demo.part (p_partkey) VALUES (-1)");
        Result refused = quern.run("demo", "--scale", "0.001");

        assertThat(refused.status()).isEqualTo(1);
        assertThat(refused.err()).contains("demo.part");
        assertThat(quern.csv("SELECT min(p_partkey) AS k FROM demo.part; SELECT count(*) AS n FROM demo.customer"))
                .isEqualTo("k\n-1\nn\n60\n");
    }

    @Test
    void theDemoLeavesAUsersTableAlone() {
        quern.csv("CREATE SCHEMA Demo; CREATE TABLE demo.Customer (mine INT)");

        assertThat(quern.run("demo", "--scale", "0.001").status()).isEqualTo(1);
        assertThat(quern.csv("SELECT * FROM demo.customer")).isEqualTo("mine\n");
    }
}

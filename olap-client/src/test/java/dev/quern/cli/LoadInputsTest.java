package dev.quern.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdOutputStream;
import dev.quern.cli.Commands.Result;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Where a load finds its input, and how it tells the formats apart. */
class LoadInputsTest extends LoadFixture {
    @ParameterizedTest
    @ValueSource(strings = {"gz", "zst", "bz2"})
    void everyMemberOfACompressedFileLoadsAndACutFileDoesNot(String suffix) throws IOException {
        ByteArrayOutputStream joined = new ByteArrayOutputStream();
        joined.write(compress(suffix, bytes("a\tb\n1\tx,y\n")));
        joined.write(compress(suffix, bytes("2\tz\n")));
        byte[] whole = joined.toByteArray();

        load(Files.write(home.resolve("t.tsv." + suffix), whole).toString());
        Path cut = Files.write(home.resolve("cut.tsv." + suffix), Arrays.copyOf(whole, whole.length - 6));

        assertThat(failure(cut.toString())).contains("BAD_INPUT_FILE", "cut.tsv", "cut short");
        assertThat(rows()).isEqualTo("a,b\n1,\"x,y\"\n2,z\n");
    }

    @Test
    void zstdLoadsAcrossManyBuffers() throws IOException {
        String lines =
                new Random(1).ints(100_000, 0, 1000).mapToObj(n -> n + "\n").collect(Collectors.joining());

        load(Files.write(home.resolve("n.zst"), compress("zst", bytes("n\n" + lines)))
                .toString());

        assertThat(rows()).isEqualTo("n\n" + lines);
    }

    @Test
    void standardInputTakesAnyFormatAndLeavesNoCopy() throws Exception {
        byte[] parquet = Files.readAllBytes(Path.of(parquet("p", "3 AS n")));
        Path spill = home.resolve("spill");
        for (byte[] input :
                List.of(bytes("n\n1\n"), compress("gz", bytes("{\"n\": 2}\n")), parquet, compress("zst", parquet))) {
            Result result = quern.run(
                    new ByteArrayInputStream(input),
                    new ByteArrayOutputStream(),
                    "load",
                    "t",
                    "-",
                    "--set",
                    "spill_folder=" + spill);
            assertThat(result.status()).as(result.err()).isZero();
        }

        assertThat(rows()).isEqualTo("n\n1\n2\n3\n3\n");
        assertThat(spill).isEmptyDirectory();
        assertThat(quern.runWithInput("n\n4\nfive\n", "load", "t", "-").err()).contains("standard input, line 3");
        assertThat(failure("-")).contains("standard input is empty");
        assertThat(failure("-", "-")).contains("only once");
    }

    @Test
    void aGlobMatchesEachFileOnceAndSkipsHiddenOnes() {
        write("in/a1.csv", "n\n1\n");
        write("in/a2.txt", "n\n2\n");
        write("in/deep/er/a3.csv", "n\n3\n");
        write("in/_tmp/a4.csv", "n\n4\n");
        write("in/.a5.csv", "n\n5\n");
        String literal = write("a[1].csv", "n\n6\n");

        load(home + "/in/a?.{csv,txt}");
        assertThat(rows()).isEqualTo("n\n1\n2\n");
        load(home + "/in/**/*.csv", "--replace");
        assertThat(rows()).isEqualTo("n\n1\n3\n");
        load(home + "/in/**", literal, "--replace");
        assertThat(rows()).isEqualTo("n\n1\n2\n3\n6\n");
        assertThat(failure(home + "/in/*.parquet")).contains("no file or folder matches");
        assertThat(failure(home + "/in/[a")).contains("neither a file nor a pattern");
    }

    @Test
    void keyValueFoldersBecomeTypedColumns() throws Exception {
        write("in/year=2023/p=NULL/a.csv", "n\n1\n");
        write("in/year=2023/p=__HIVE_DEFAULT_PARTITION__/a.jsonl", "{\"n\": 2}\n");
        parquet("in/year=2024/p=a%2Fb/part-0", "3 AS n");

        assertThat(load(home + "/in")).contains("n INTEGER, year INTEGER, p VARCHAR");
        load(home + "/in/year=2024/p=a%2Fb/part-0");

        assertThat(rows()).isEqualTo("n,year,p\n1,2023,\"NULL\"\n2,2023,\n3,2024,a/b\n3,2024,a/b\n");
    }

    @Test
    void onlyFoldersInTheGivenPathMayLackTheirColumn() {
        load(write("a.csv", "n\n1\n"));
        String file = write("in/run=7/a.csv", "n\n2\n");

        assertThat(load(file)).contains("no column \"run\"");
        assertThat(failure(home + "/in")).contains("has a column \"run\" that the table lacks");
        assertThat(rows()).isEqualTo("n\n1\n2\n");
    }

    @Test
    void aPartitionsFolderReplacesThatPartition() {
        write("in/year=2023/a.csv", "n\n2\n1\n");
        write("in/year=2024/a.csv", "n\n3\n");
        load(home + "/in", "--partition-by", "year", "--sort-by", "n");
        write("in/year=2024/a.csv", "n\n4.5\n");

        load(home + "/in/year=2024", "--replace-partitions");

        assertThat(quern.csv("SELECT * FROM t ORDER BY n")).isEqualTo("n,year\n1.0,2023\n2.0,2023\n4.5,2024\n");
        assertThat(quern.run("load", "u", home + "/in", "--replace-partitions").err())
                .contains("no partitions to replace");
    }

    @Test
    void aFileWithNoHeaderMatchesTheTableByPosition() {
        load(write("a.csv", "id,price\n1,2\n"));

        load(write("b.csv", "3,4.5\n"), "--no-header");

        assertThat(rows()).isEqualTo("id,price\n1,2.0\n3,4.5\n");
        assertThat(failure(write("c.csv", "1,2,3\n"), "--no-header")).contains("has 3 columns, but the table has 2");
    }

    @Test
    void aDryRunShowsWhatWouldLoadAndWritesNothing() {
        String file = write("a.csv", "id;city\n1;Oslo\n2.5;Rome\n");

        Result result = quern.run("load", "t", file, "--dry-run");

        assertThat(result.status()).as(result.err()).isZero();
        assertThat(result.out()).contains(file, "semicolon", "id DECIMAL(18,1), city VARCHAR", "1.0", "Rome");
        assertThat(quern.run("sql", "TABLE t").err()).contains("UNKNOWN_TABLE");

        load(write("b.csv", "id\n1\n"));
        assertThat(load(write("c.csv", "id\n2.5\n"), "--dry-run")).contains("from INTEGER to DECIMAL(18,1)");
        assertThat(rows()).isEqualTo("id\n1\n");
    }

    @Test
    void aQueryInAnotherDatabaseLoads() {
        load("--jdbc", "jdbc:duckdb:", "--query", "SELECT 1 AS n, DATE '2024-02-29' AS d");
        load("--jdbc", "jdbc:duckdb:", "--query", "SELECT 2.5 AS n");

        assertThat(rows()).isEqualTo("n,d\n1.0,2024-02-29\n2.5,\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --dry-run                                   | name a PATH
            --jdbc jdbc:x                               | go together
            a.csv --jdbc jdbc:x --query q               | either from files
            a.csv --replace --replace-partitions        | choose only one of
            a.csv --type n                              | COLUMN=TYPE
            a.csv --type n=intger                       | Closest match
            a.csv --type n=interval                     | not a type of column
            a.csv --type n=int --type N=text            | twice
            a.csv --encoding klingon                    | no encoding
            a.csv --max-errors -1                       | negative
            a.csv --rejects r.csv                       | needs --max-errors
            """)
    void optionsThatMeanNothingAreWrongUsage(String arguments, String message) {
        Result result = run(arguments.split(" ", -1));

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains(message);
    }

    private static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    private static byte[] compress(String suffix, byte[] content) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = switch (suffix) {
            case "gz" -> new GZIPOutputStream(packed);
            case "zst" -> new ZstdOutputStream(packed);
            default -> new BZip2CompressorOutputStream(packed);
        }) {
            out.write(content);
        }
        return packed.toByteArray();
    }
}

package dev.quern.cli;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IngestCommandTest {
    @TempDir
    Path home;

    private Commands commands;
    private Path drop;

    @BeforeEach
    void open() throws IOException {
        commands = new Commands(home);
        drop = Files.createDirectory(home.resolve("drop"));
    }

    @Test
    void eachFileAndSubfolderGoesToTheTableOfItsNameOnce() throws IOException {
        put("stores.csv", "n\n1\n");
        put("sales/year=2023/a.csv", "n\n2\n");
        put("sales/year=2024/a.csv", "n\n3\n");
        put("sales/year=2024/b.csv.part", "n\n4\n");
        put("sales/_SUCCESS", "done");
        put("notes.md", "# Notes");

        assertThat(succeed()).contains("Skipped notes.md");
        Files.delete(drop.resolve("notes.md"));
        assertThat(succeed()).isEmpty();
        put("sales/year=2024/b.csv", "n\n4\n");
        assertThat(succeed()).contains("1 row loaded into sales", "sales/year=2024/b.csv");

        assertThat(values("stores")).isEqualTo("1");
        assertThat(commands.csv("SELECT n, year FROM sales")).isEqualTo("n,year\n2,2023\n3,2024\n4,2024\n");
    }

    @Test
    void theConfigurationChoosesTablesAndLoadOptions() throws IOException {
        put("ingest.conf", """
                # Nightly exports
                ignore = *.txt

                [sales]
                pattern = sales_*.csv
                pattern = late/*.csv
                sort-by = n
                null = "-"
                type = code=VARCHAR
                """);
        put("sales_1.csv", "n,code\n3,7\n");
        put("sales_2.csv", "n,code\n1,-\n");
        put("late/x.csv", "n,code\n2,8\n");
        put("readme.txt", "hello");

        succeed();

        assertThat(commands.csv("SELECT n, code || '!' AS code FROM sales")).isEqualTo("n,code\n1,\n2,8!\n3,7!\n");
        assertThat(commands.run("sql", "SELECT * FROM readme").status()).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "mode = merge|mode is append, upsert, replace or replace-partitions, not 'merge'",
                "key = id,|cannot key a table by 'id,'",
                "patern = *.csv|unknown option 'patern'. Closest match: \"pattern\".",
                "pattern = [a|'[a' is not a pattern",
                "type = n|--type",
                "max-errors = many|Invalid value for option '--max-errors'",
                "quiet-period = 5|quiet-period holds for the whole folder",
                "[SALES]|table \"SALES\" has a section already",
                "pattern = s_*.csv # mine|a comment needs a line of its own",
                "pattern: x|write [TABLE], NAME = VALUE"
            })
    void aMistakeInTheConfigurationIsNamedAndNothingLoads(String line, String message) throws IOException {
        put("ingest.conf", "[sales]\n" + line + "\n");
        put("sales.csv", "n\n1\n");

        Commands.Result result = ingest();

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("ingest.conf, line 2: " + message);
        assertThat(home.resolve(".quern/warehouse/public/sales")).doesNotExist();
    }

    @Test
    void aBadFileFailsEveryRunUntilMendedAndTheOthersLoad() throws IOException {
        put("sales/1.csv", "n,m\n1,1\n");
        put("sales/2.csv", "n,m\n2,2\n2,2,2\n");
        put("sales/3.csv", "n,m\n3,3\n");
        put("stores.csv", "n\n9\n");

        assertThat(fail()).contains("sales/2.csv", "line 3", "Not up to date: sales");
        assertThat(fail()).contains("sales/2.csv").doesNotContain("loaded into");
        put("sales/2.csv", "n,m\n2,2\n");
        succeed();

        assertThat(values("sales")).isEqualTo("1 3 2");
        assertThat(values("stores")).isEqualTo("9");
    }

    @Test
    void eachLoadKeepsItsBadRowsInAFileOfItsOwn() throws IOException {
        commands.csv("CREATE TABLE sales (n INT)");
        put("ingest.conf", "[sales]\nmax-errors = 1\n");
        put("sales/1.csv", "n\n1\nfirst\n");
        put("sales/2.csv", "n\n2\nsecond\n");

        succeed();

        assertThat(values("sales")).isEqualTo("1 2");
        try (Stream<Path> files = Files.list(drop.resolve("_rejects"))) {
            assertThat(files.sorted())
                    .satisfiesExactly(
                            file -> assertThat(file).content().contains("first").doesNotContain("second"),
                            file -> assertThat(file).content().contains("second"));
        }
    }

    @Test
    void aFileWaitsForTheQuietPeriod() throws IOException {
        put("sales/old.csv", "n\n1\n");
        Files.writeString(drop.resolve("sales/fresh.csv"), "n\n2\n");

        assertThat(succeed()).contains("Left sales/fresh.csv for a later run", "60 s");
        assertThat(values("sales")).isEqualTo("1");
        succeed("--quiet-period", "0");
        assertThat(values("sales")).isEqualTo("1 2");
    }

    @Test
    void aChangedFileIsReportedUntilSettledAndATouchedOneIsNot() throws IOException {
        Path file = put("sales.csv", "n\n1\n");
        succeed();
        put("sales.csv", "n\n1\n");
        assertThat(succeed()).isEmpty();

        FileTime time = Files.getLastModifiedTime(file);
        Files.setLastModifiedTime(put("sales.csv", "n\n2\n"), time);
        assertThat(fail()).contains("sales.csv has changed since it was loaded", "--accept", "--reload");
        fail();
        succeed("--accept", "sales.csv");
        assertThat(succeed()).isEmpty();
        assertThat(values("sales")).isEqualTo("1");

        put("sales.csv", "n\n3\n");
        succeed("--reload", file.toString());
        assertThat(succeed("--reload", file.toString())).contains("it has not changed");
        assertThat(values("sales")).isEqualTo("1 3");
        assertThat(ingest("--accept", "sale.csv").status()).isEqualTo(2);
    }

    @Test
    void neitherARenamedFileNorAMovedFolderIsLoadedAgainButATwinIs() throws IOException {
        Path file = put("sales/a.csv", "n\n1\n");
        succeed();
        Files.move(file, Files.createDirectory(drop.resolve("sales/done")).resolve("a.csv"));
        put("sales/b.csv", "n\n1\n");

        assertThat(succeed()).contains("Not loading sales/done/a.csv");
        drop = Files.move(drop, home.resolve("elsewhere"));
        assertThat(succeed()).isEmpty();
        assertThat(values("sales")).isEqualTo("1 1");
    }

    @Test
    void replaceTakesTheLastFileOrAllOfAFolder() throws IOException {
        put("ingest.conf", "[dump]\npattern = dump_*.csv\nmode = replace\n[parts]\nmode = replace\n");
        put("dump_9.csv", "n\n9\n");
        put("dump_10.csv", "n\n10\n");
        put("parts/a.csv", "n\n1\n");
        succeed();
        assertThat(values("dump")).isEqualTo("10");
        assertThat(succeed()).isEmpty();

        put("dump_10.csv", "n\n11\n");
        put("parts/b.csv", "n\n2\n");
        succeed();
        assertThat(values("dump")).isEqualTo("11");
        assertThat(values("parts")).isEqualTo("1 2");

        put("dump_9.csv", "n\n8\n");
        assertThat(fail()).contains("dump_9.csv has changed");
        assertThat(values("dump")).isEqualTo("11");
    }

    @Test
    void filesReplacePartitionsInOrderAndWaitBehindABadOne() throws IOException {
        put("ingest.conf", "[sales]\npattern = day*.csv\nmode = replace-partitions\npartition-by = p\n");
        put("day1.csv", "n,p\n1,a\n2,b\n");
        put("day2.csv", "n,p\n3,b\n3,b,b\n");
        put("day3.csv", "n,p\n4,b\n");

        assertThat(fail()).contains("day2.csv", "Left day3.csv");
        put("day2.csv", "n,p\n3,b\n5,c\n");
        succeed();

        assertThat(commands.csv("SELECT n FROM sales ORDER BY p")).isEqualTo("n\n1\n4\n5\n");
    }

    @Test
    void anEarlierDeliveryNeverComesBackByItself() throws IOException {
        put("ingest.conf", "[orders]\npattern = orders_*\nmode = replace\n");
        put("orders_1/a.csv", "n\n1\n");
        succeed();
        Path newer = put("orders_2/a.csv", "n\n2\n");
        succeed();

        Path late = put("orders_1/b.csv", "n\n3\n");
        assertThat(fail()).contains("orders_1/b.csv has joined a delivery");
        Files.delete(late);
        Files.delete(newer);
        put("orders_1/a.csv", "n\n4\n");
        assertThat(fail()).contains("orders_1/a.csv has changed");
        assertThat(values("orders")).isEqualTo("2");
    }

    @Test
    void aDeliveryWaitsForItsUnfinishedParts() throws IOException {
        put("ingest.conf", "[orders]\nmode = replace\n");
        put("orders/a.csv", "n\n1\n");
        Path part = Files.writeString(drop.resolve("orders/b.csv.part"), "n\n");

        assertThat(succeed()).contains("Left orders/a.csv for a later run");
        Files.delete(part);
        put("orders/b.csv", "n\n2\n");
        succeed();
        assertThat(values("orders")).isEqualTo("1 2");
    }

    @Test
    void acceptingAFolderStillLoadsItsNewFiles() throws IOException {
        put("sales/a.csv", "n\n1\n");
        succeed();
        put("sales/a.csv", "n\n22\n");
        put("sales/b.csv", "n\n3\n");
        put("sales/c.csv", "n\n4\n");

        succeed("--accept", "sales", "--accept", "sales/c.csv");

        assertThat(values("sales")).isEqualTo("1 3");
    }

    @Test
    void rejectedRowsAreNeverInput() throws IOException {
        put("ingest.conf", "[sales]\nmax-errors = 1\ntype = n=INT\nrejects = sales/bad\n");
        put("sales/a.csv", "n\n1\n2\nx\n");
        succeed();

        assertThat(succeed("--quiet-period", "0")).isEmpty();
    }

    @Test
    void aDeliveryThatComesBackSmallerIsPointedOutAndCanBeReloaded() throws IOException {
        put("ingest.conf", "[orders]\nmode = replace\n");
        put("orders/README.txt", "Put files here");
        put("orders/a.csv", "n\n1\n");
        Path second = put("orders/b.csv", "n\n2\n");
        succeed();
        Files.delete(second);
        assertThat(succeed()).isEmpty();

        put("orders/a.csv", "n\n1\n");
        assertThat(succeed()).contains("orders was written again with fewer files");
        succeed("--reload", "orders");
        assertThat(values("orders")).isEqualTo("1");
    }

    @Test
    void aDryRunNamesTheFilesAndLoadsNone() throws IOException {
        put("sales.csv", "n\n1\n");

        assertThat(succeed("--dry-run")).isEqualTo("Would load sales.csv into sales.\n");
        assertThat(home.resolve(".quern/warehouse/public/sales")).doesNotExist();
    }

    @Test
    void aBrokenLinkAndAMissingSchemaFailOnlyTheirTables() throws IOException {
        put("ingest.conf", "[nowhere.orders]\n");
        put("orders.csv", "n\n1\n");
        put("stores.csv", "n\n2\n");
        Files.createSymbolicLink(drop.resolve("sales.csv"), home.resolve("gone"));

        assertThat(fail()).contains("no schema \"nowhere\"", "broken link", "Not up to date: nowhere.orders, sales");
        assertThat(values("stores")).isEqualTo("2");
    }

    @Test
    void aMissingFolderAndOneThatHoldsTheWarehouseAreRefused() {
        assertThat(commands.run("ingest", home + "/none").err()).contains("there is no folder");
        assertThat(ingest("--warehouse", drop + "/tables").err()).contains("lies in the folder");
    }

    @Test
    void runsThatOverlapLoadEachFileOnce() throws IOException {
        for (int round = 0; round < 3; round++) {
            put("sales/" + round + ".csv", "n\n" + round + "\n");
            Stream.generate(() -> CompletableFuture.runAsync(this::succeed, run -> new Thread(run).start()))
                    .limit(3)
                    .toList()
                    .forEach(CompletableFuture::join);
        }
        assertThat(values("sales")).isEqualTo("0 1 2");
    }

    /** Writes a file whose quiet period is over. */
    @Test
    void upsertsGoFileByFileAndABadOneHoldsBackTheRest() throws IOException {
        put("ingest.conf", "[stock]\nmode = upsert\nkey = id\n");
        put("stock/day8.csv", "id,n\n1,80\n2,81\n");
        put("stock/day9.csv", "id,n\n1,90\n1,91\n");
        put("stock/day10.csv", "id,n\n1,100\n3,101\n");

        assertThat(fail()).contains("day9.csv", "(id)=(1)", "Left stock/day10.csv");
        assertThat(values("stock ORDER BY id")).isEqualTo("80 81");
        put("stock/day9.csv", "id,n\n1,90\n2,91\n");
        succeed();

        assertThat(values("stock ORDER BY id")).isEqualTo("100 91 101");
        assertThat(succeed()).isEmpty();
    }

    @Test
    void onlyTheLastUpsertedFileMayChange() throws IOException {
        put("ingest.conf", "[stock]\nmode = upsert\nkey = id\n");
        put("stock/a.csv", "id,n\n1,1\n");
        put("stock/b.csv", "id,n\n1,2\n");
        succeed();

        put("stock/b.csv", "id,n\n1,30\n");
        succeed();
        put("stock/a.csv", "id,n\n1,40\n");

        assertThat(fail()).contains("a.csv has changed since it was loaded");
        assertThat(values("stock")).isEqualTo("30");
    }

    private Path put(String name, String text) throws IOException {
        Path file = drop.resolve(name);
        Files.createDirectories(requireNonNull(file.getParent()));
        return Files.setLastModifiedTime(
                Files.writeString(file, text), FileTime.from(Instant.now().minusSeconds(3600)));
    }

    private Commands.Result ingest(String... options) {
        return commands.run(Stream.concat(Stream.of("ingest", drop.toString()), Stream.of(options))
                .toArray(String[]::new));
    }

    private String succeed(String... options) {
        Commands.Result result = ingest(options);
        assertThat(result.status()).as(result.err()).isZero();
        return result.err();
    }

    private String fail() {
        Commands.Result result = ingest();
        assertThat(result.status()).as(result.err()).isEqualTo(1);
        return result.err();
    }

    private String values(String table) {
        return commands.csv("SELECT n FROM " + table).lines().skip(1).collect(Collectors.joining(" "));
    }
}

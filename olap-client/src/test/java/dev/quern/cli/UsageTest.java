package dev.quern.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.cli.Commands.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UsageTest {
    @TempDir
    Path home;

    private Commands quern;

    @BeforeEach
    void setUp() {
        quern = new Commands(home);
    }

    @Test
    void helpGoesToStandardOutputAndTouchesNothing() {
        Result help = quern.run("--help");

        assertThat(help.status()).isZero();
        assertThat(help.out()).contains("demo", "load", "attach", "sql", "report", "serve", "Examples:");
        assertThat(quern.run("load", "--help").out()).contains("--replace", "--upsert", "--key", "--warehouse");
        assertThat(quern.run("--version").out()).startsWith("quern ");
        assertThat(home).isEmptyDirectory();
    }

    @Test
    void everyCommandsHelpHasExamples() {
        assertThat(Arguments.all().getSubcommands().keySet()).contains("serve").allSatisfy(command -> {
            String help = quern.run(command, "--help").out();
            assertThat(help).containsPattern("(?s)Examples:.*quern " + command);
            assertThat(quern.run("help", command).out()).isEqualTo(help);
        });
    }

    @Test
    void completionOffersValuesAsTheHelpSpellsThem() {
        assertThat(quern.run("completion").out())
                .contains(
                        "\"csv\" \"tsv\" \"json\" \"parquet\" \"avro\"",
                        "\"dmy\" \"mdy\"",
                        "complete -F _complete_ingest");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            sql --formt csv      | unknown option '--formt'. Closest match: "--format".
            sql --format xml     | 'xml'
            sql select 1         | '1'
            laod t f             | unknown command 'laod'. Closest match: "load".
            load t               | PATH
            load t f --key a,,b  | cannot key a table by
            demo --scale 0       | above 0
            demo --scale NaN     | above 0
            sql --set timezone   | NAME=VALUE
            sql --set runer=auto | Closest match: "runner"
            sql --warehouse=     | --warehouse is empty
            --verbose            | Usage:
            serve --port 70000   | --port is from 0 to 65535, not 70000
            serve --listen=      | --listen is empty
            serve --tls-key k    | --tls-key needs --tls-cert
            serve --preload a.b.c | is not a table name
            serve --drain-time x | --drain-time is
            serve --max-connections 0 | --max-connections is from 1
            serve --max-message-size 2GB | is not a value of --max-message-size
            """)
    void wrongUsageExitsWithTwo(String line, String message) {
        Result result = quern.runWithInput("SELECT 1", line.split(" ", -1));

        assertThat(result.err()).contains(message);
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.out()).isEmpty();
    }

    @Test
    void theWarehouseOptionBeatsTheVariableWhichBeatsTheDefault() {
        quern.csv("CREATE TABLE by_default (a INT)");
        quern.environment.put("QUERN_WAREHOUSE", home.resolve("variable").toString());
        quern.csv("CREATE TABLE by_variable (a INT)");
        quern.run("--warehouse", home.resolve("option").toString(), "sql", "CREATE TABLE before (a INT)");
        quern.run(
                "sql",
                "CREATE TABLE after (a INT)",
                "--warehouse",
                home.resolve("option").toString());

        assertThat(home.resolve(".quern/warehouse/public/by_default")).isDirectory();
        assertThat(home.resolve("variable/public/by_variable")).isDirectory();
        assertThat(home.resolve("option/public/before")).isDirectory();
        assertThat(home.resolve("option/public/after")).isDirectory();
    }

    @Test
    void settingsComeFromTheFileAndThenFromAnywhereOnTheLine() throws IOException {
        Path file = Files.writeString(home.resolve("quern.properties"), "column_cache = off \njoin_filter=off\n");
        quern.properties.setProperty(Console.SETTINGS_FILE, file.toString());
        String show = "SHOW column_cache; SHOW join_filter; SHOW smart_scan";

        assertThat(quern.run("--set", "JOIN_FILTER=on", "sql", show, "--format=csv", "--set", "smart_scan=off")
                        .out())
                .isEqualTo("column_cache\noff\njoin_filter\non\nsmart_scan\noff\n");
    }
}

package dev.quern.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PlainSqlTest {
    private static final List<String> WORDS = List.of(
            "--timing",
            "--keep-going",
            "--timing=false",
            "--format",
            "--format=json",
            "--format=",
            "csv",
            "CSV",
            "xml",
            "--warehouse",
            "--warehouse=a=b",
            "--set",
            "--set=a=b",
            "--set==b",
            "x = 1",
            "-f",
            "-f=q.sql",
            "--file",
            "-fq.sql",
            "-",
            "--",
            "",
            " ",
            "SELECT 1",
            "\"SELECT 2\"",
            "'${HOME}'",
            "@file",
            "sql",
            "load",
            "true",
            "-- note\nSELECT 3",
            "--help");

    @Test
    void readsWhatItTakesAsPicocliDoes() {
        Random random = new Random(1);
        int taken = 0;
        while (taken < 300) {
            List<String> line = new ArrayList<>(List.of("sql"));
            random.ints(random.nextInt(2, 6), 0, WORDS.size()).forEach(i -> line.add(WORDS.get(i)));
            GlobalOptions options = new GlobalOptions();
            GlobalOptions expected = new GlobalOptions();

            Optional<SqlCommand> plain = PlainSql.parse(options, line.toArray(String[]::new));

            if (plain.isPresent()) {
                taken++;
                assertThat(plain.get())
                        .as("%s", line)
                        .usingRecursiveComparison()
                        .ignoringFields("specification")
                        .isEqualTo(Arguments.parse(expected, line.toArray(String[]::new)));
            }
            assertThat(options.settings).as("%s", line).isEqualTo(expected.settings);
            assertThat(options.warehouse).as("%s", line).isEqualTo(expected.warehouse);
        }
    }
}

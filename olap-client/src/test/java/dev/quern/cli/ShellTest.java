package dev.quern.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.jline.reader.Candidate;
import org.jline.reader.Parser;
import org.jline.terminal.Terminal;
import org.jline.terminal.impl.DumbTerminal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShellTest {
    @TempDir
    Path home;

    @Test
    void runsStatementsOfSeveralLinesSurvivesMistakesAndKeepsAPrivateHistory() throws IOException {
        String typed = """
                \\format csv
                SELECT 'a;
                \\b!!' AS text
                ;
                SELEC 1;
                CREATE TABLE t (size INT);
                Create User ann PASSWORD 'hunter2';
                \\d t
                \\timing
                SELECT 2 AS two;
                \\q
                SELECT 'too late';
                """;
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        InputStream keys = new ByteArrayInputStream(typed.getBytes(StandardCharsets.UTF_8));

        try (Invocation invocation = new Invocation(new Commands(home).console(keys, out, err), new GlobalOptions());
                Terminal terminal = new DumbTerminal(keys, OutputStream.nullOutputStream())) {
            assertThat(new Shell(invocation, new ScriptRunner(invocation)).run(terminal))
                    .isZero();
        }

        assertThat(out.toString(StandardCharsets.UTF_8))
                .startsWith("text\n\"a;\n\\b!!\"\n")
                .contains("size,")
                .endsWith("two\n2\n");
        assertThat(err.toString(StandardCharsets.UTF_8))
                .contains("SYNTAX_ERROR")
                .containsOnlyOnce("Time: ");
        Path history = home.resolve(".quern/history");
        assertThat(history).content().contains("SELECT 2 AS two;").doesNotContain("hunter2");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(history)))
                .isEqualTo("rw-------");
    }

    @Test
    void completesKeywordsInTheTypedCaseAndQuotesNamesThatNeedIt() {
        assertThat(candidates("sel")).contains("select", "sales", "\"Order Date\"");
        assertThat(candidates("SEL")).contains("SELECT");
        assertThat(candidates("select s.sa")).containsExactly("sales", "\"Order Date\"");
        assertThat(candidates("select \"Or")).contains("Order Date\"");
    }

    private static List<String> candidates(String line) {
        List<Candidate> candidates = new ArrayList<>();
        new ShellCompleter(() -> List.of("sales", "Order Date", "bell\007"))
                .complete(null, new ShellParser().parse(line, line.length(), Parser.ParseContext.COMPLETE), candidates);
        return candidates.stream().map(Candidate::value).toList();
    }
}

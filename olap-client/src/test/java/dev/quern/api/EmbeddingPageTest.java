package dev.quern.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddingPageTest {
    /** The libraries of the commands and the server, which a host does not get. */
    private static final Pattern OPTIONAL = Pattern.compile("picocli|slf4j-simple|postgresql|prometheus");

    @TempDir
    Path folder;

    @Test
    void theExampleRunsInAPlainJvmWhichThenExits() throws IOException, InterruptedException {
        Files.writeString(folder.resolve("sales.csv"), block("csv"));
        Files.writeString(folder.resolve("Example.java"), block("java"));
        String classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(OPTIONAL.asPredicate().negate())
                .collect(Collectors.joining(File.pathSeparator));
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");

        Process host = new ProcessBuilder(java.toString(), "-cp", classPath, "Example.java")
                .directory(folder.toFile())
                .redirectOutput(folder.resolve("out").toFile())
                .redirectError(folder.resolve("err").toFile())
                .start();

        try {
            assertThat(host.waitFor(2, TimeUnit.MINUTES)).isTrue();
            assertThat(folder.resolve("out"))
                    .as(Files.readString(folder.resolve("err")))
                    .hasContent(block("text"));
        } finally {
            host.destroyForcibly();
        }
    }

    private static String block(String language) throws IOException {
        Matcher block = Pattern.compile("```" + language + "\n(.*?)```", Pattern.DOTALL)
                .matcher(Files.readString(Path.of("../docs/embedding.md")));
        assertThat(block.find()).isTrue();
        return block.group(1);
    }
}

package dev.quern.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.type.QuernException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs each {@link SqlFile} under settings that must not change an answer. {@code -Dquern.files=REGEX} picks some, by name and settings. */
class SqlFilesTest {
    private static final List<String> CONFIGURATIONS = List.of(
            "",
            "parallel_min_time_threshold=0",
            "parallel_min_time_threshold=1h batch_rows=2 zone_rows=3 spill_bytes=1",
            "batch_rows=2 zone_rows=3 chunk_bytes=1kB parallel_degree_policy=manual parallel_degree=3",
            "column_cache=off storage_index=off join_filter=off late_materialization=off zone_rows=4 parallel_min_time_threshold=0",
            "column_cache=off zone_rows=5 batch_rows=3 parallel_degree_limit=1",
            "smart_scan=off",
            "spill_bytes=1 batch_rows=2 zone_rows=3 parallel_degree_policy=manual parallel_degree=2",
            "spill_bytes=1 broadcast_bytes=1 batch_rows=3 parallel_min_time_threshold=0",
            "runner=hadoop parallel_min_time_threshold=0");

    @TempDir
    Path folder;

    @TestFactory
    List<DynamicTest> everyFileGivesItsAnswers() throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        try (Stream<Path> paths = Files.list(Path.of("src/test/resources/sql"))) {
            Pattern wanted = Pattern.compile(System.getProperty("quern.files", ""));
            for (Path path : paths.sorted().toList()) {
                SqlFile file = SqlFile.read(path);
                CONFIGURATIONS.stream()
                        .filter(configuration -> wanted.matcher(file.name() + " " + configuration)
                                .find())
                        .forEach(configuration -> tests.add(test(file, configuration)));
            }
        }
        assertThat(tests).isNotEmpty();
        return tests;
    }

    private DynamicTest test(SqlFile file, String configuration) {
        return DynamicTest.dynamicTest(file.name() + " " + configuration, () -> run(file, configuration));
    }

    private void run(SqlFile file, String configuration) throws IOException {
        Map<String, String> settings = Stream.of(configuration.split(" ", -1))
                .filter(pair -> !pair.isEmpty())
                .map(pair -> pair.split("=", -1))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
        List<String> failures = new ArrayList<>();
        Throwable first = null;
        try (TestConnection connection = new TestConnection(Files.createTempDirectory(folder, "warehouse"), settings)) {
            for (SqlFile.Entry entry : file.entries()) {
                try {
                    SqlFile.check(entry, connection);
                } catch (AssertionError | QuernException failure) {
                    first = first == null ? failure : first;
                    failures.add("%s:%d [%s]%n%s%n%s"
                            .formatted(file.name(), entry.line(), configuration, entry.sql(), failure.getMessage()));
                }
            }
        }
        if (first != null) {
            throw new AssertionError(String.join("\n\n", failures), first);
        }
    }
}

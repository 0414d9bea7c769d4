package dev.quern.session;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.format.source.ReadOptions;
import dev.quern.statement.LoadProgress;
import dev.quern.statement.LoadRequest;
import dev.quern.statement.LoadResult;
import dev.quern.table.TableLayout;
import dev.quern.table.TableName;
import dev.quern.table.TableSnapshot;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Loads whose tasks run on LocalJobRunner. Each task that has rows writes a chunk of its own. */
class HadoopLoadTest {
    /** From most places in these, the text that follows looks like other records. */
    private static final List<String> NOTES =
            List.of("a\n7,b", "\"\n8,\"", "größe\r\n", "\n\n", "x,y", "\"\"", "9,\"z\"\n9,\"z\"\n", "end");

    @TempDir
    Path folder;

    private TestConnection session;

    @BeforeEach
    void open() {
        session = new TestConnection(folder.resolve("warehouse"), Map.of("runner", "hadoop"));
    }

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void quotedLineBreaksGiveTheSameRowsAtEverySplitSize() throws IOException {
        StringBuilder text = new StringBuilder("\uFEFFn,note\r\n");
        List<List<String>> expected = new ArrayList<>();
        for (String note : NOTES) {
            text.append(expected.size() + ",\"" + note.replace("\"", "\"\"") + "\"\r\n");
            expected.add(List.of(Integer.toString(expected.size()), note));
        }
        Path file = write("notes.csv", text.toString());
        Set<Integer> taskCounts = new TreeSet<>();
        for (int size : new int[] {1, 8, 13, 17, 23, 31, 47, 64, 90, 1000}) {
            LoadResult result = load(size, request(file, LoadRequest.Mode.REPLACE));

            assertThat(rows("SELECT * FROM t")).as("splits of %d bytes", size).isEqualTo(expected);
            taskCounts.add(result.chunks());
        }
        assertThat(taskCounts).contains(1).hasSizeGreaterThan(3);
    }

    @Test
    void everyTaskReadsWithWhatTheWholeFileShows() throws IOException {
        Path file = write("sales.csv", "day;price\n" + "01/02/2024;2\n".repeat(17) + "13/04/2024;2,75\n");

        assertThat(load(1, request(file, LoadRequest.Mode.APPEND)).chunks()).isGreaterThan(1);
        assertThat(rows("SELECT DISTINCT day || ' ' || price FROM t ORDER BY 1"))
                .containsExactly(List.of("2024-02-01 2.00"), List.of("2024-04-13 2.75"));
    }

    @Test
    void filesOfEveryKindKeepTheirOrderAndTheColumnsOfTheirFolders() throws IOException {
        write("in/p=1/a.csv", "n\n1\n2\n");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(write("in/p=2/b.csv.gz", "")))) {
            out.write("n\n3\n4\n".getBytes(StandardCharsets.UTF_8));
        }
        write("in/p=3/c.jsonl", "{\"n\": 5}\n");
        session.runScript(
                "SET runner = local; SET zone_rows = 1; CREATE TABLE source AS SELECT * FROM (VALUES (6), (7)) v (n)");
        Files.copy(
                Path.of(snapshot("source").splits().get(0).handle().location()),
                Files.createDirectory(folder.resolve("in/p=4")).resolve("d.parquet"));
        session.run("SET zone_rows = 100");

        for (int size : new int[] {1, 1 << 20}) {
            LoadResult result = load(size, request(folder.resolve("in"), LoadRequest.Mode.REPLACE));

            assertThat(session.column("SELECT 10 * p + n FROM t"))
                    .containsExactly("11", "12", "23", "24", "35", "46", "47");
            assertThat(result.chunks()).isEqualTo(size == 1 ? 5 : 1);
        }
    }

    @Test
    void aBadRowFailsWithItsLineOrIsKeptByTheClient() throws IOException {
        session.run("CREATE TABLE t (n INT, note TEXT)");
        LoadRequest request = request(
                write("bad.csv", "n,note\n1,\"a\nb\"\nx,c\n3,d\ny,e\n5,f\n6,g\n7,h\n8,i\n"), LoadRequest.Mode.APPEND);
        Path rejects = folder.resolve("rejects.csv");

        assertThatThrownBy(() -> load(1, request)).hasMessageMatching(".*bad.csv, line [46], column \"n\".*");
        assertThatThrownBy(() -> load(1, tolerating(1, rejects, request))).hasMessageContaining("--max-errors");
        assertThat(rows("SELECT n FROM t")).isEmpty();
        assertThat(rejects).doesNotExist();

        load(1, tolerating(2, rejects, request));
        assertThat(session.column("SELECT n FROM t")).containsExactly("1", "3", "5", "6", "7", "8");
        assertThat(Files.readAllLines(rejects))
                .satisfiesExactly(
                        header -> assertThat(header).startsWith("place"),
                        first -> assertThat(first).contains("line 4", "x,c"),
                        second -> assertThat(second).contains("line 6", "y,e"));
    }

    @Test
    void aSortedAndPartitionedTableIsWrittenByReducers() throws IOException {
        Path file = write("sales.csv", "n,p\n4,a\n3,b\n2,a\n1,b\n");

        LoadResult result = load(1, request(file, LoadRequest.Mode.APPEND).withLayout(TableLayout.parse("n", "p")));

        assertThat(result.chunks()).isEqualTo(2);
        assertThat(rows("SELECT n FROM t WHERE p = 'a'")).containsExactly(List.of("2"), List.of("4"));
        assertThat(rows("SELECT n FROM t WHERE p = 'b'")).containsExactly(List.of("1"), List.of("3"));
    }

    private TableSnapshot snapshot(String table) {
        return session.engine().warehouse().table(TableName.of(table)).snapshot();
    }

    private Path write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(requireNonNull(file.getParent()));
        return Files.writeString(file, text);
    }

    private static LoadRequest request(Path path, LoadRequest.Mode mode) {
        return LoadRequest.ofFiles(TableName.of("t"), List.of(path.toString()), mode);
    }

    private static LoadRequest tolerating(long errors, Path rejects, LoadRequest request) {
        return request.withOptions(new ReadOptions.Builder()
                .maxErrors(errors)
                .rejectsPath(rejects.toString())
                .build());
    }

    private LoadResult load(int taskBytes, LoadRequest request) {
        session.runScript("SET runner = hadoop; SET quern.load.task.bytes = " + taskBytes);
        try {
            return session.connection().load(request, LoadProgress.NONE);
        } finally {
            session.run("SET runner = local");
        }
    }

    private List<List<String>> rows(String sql) {
        return session.run(sql).rows();
    }
}

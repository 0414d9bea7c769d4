package dev.quern.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.statement.LoadRequest;
import dev.quern.table.TableName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ViewsTest {
    @TempDir
    Path folder;

    private TestConnection open() {
        return new TestConnection(folder.resolve("warehouse"), Map.of());
    }

    private void load(TestConnection quern, String table, String csv) throws IOException {
        Path file = Files.writeString(folder.resolve("rows.csv"), csv);
        quern.connection()
                .load(
                        new LoadRequest(
                                TableName.of(table),
                                new LoadRequest.Files(List.of(file.toString())),
                                LoadRequest.Mode.REPLACE),
                        (phase, done, total) -> {});
    }

    @Test
    void aStarKeepsItsColumnsWhenItsTableIsLoadedWithOthers() throws IOException {
        try (TestConnection quern = open()) {
            load(quern, "t", "a,b\n1,2\n");
            quern.run("CREATE VIEW v AS SELECT * FROM t");
            load(quern, "t", "c,B,a\n3,4.5,6\n");
            assertThat(quern.run("SELECT * FROM v").rows()).containsExactly(List.of("6", "4.5"));
            assertThatThrownBy(() -> load(quern, "v", "a,b\n1,2\n")).hasMessageContaining("is a view, not a table");
        }
    }

    @Test
    void completionOffersViewsAndTheirColumns() {
        try (TestConnection quern = open()) {
            quern.run("CREATE VIEW answers AS SELECT 42 AS answer");
            assertThat(quern.connection().names()).containsExactly("answer", "answers", "public");
        }
    }

    @Test
    void viewsThatNestTooDeeplyOrDoubleAtEachLevelAreRefused() {
        try (TestConnection quern = open()) {
            quern.run("CREATE VIEW v0 AS SELECT 1 AS a");
            assertThatThrownBy(() -> stack(quern, "SELECT a FROM v%1$d UNION ALL SELECT a FROM v%1$d"))
                    .hasMessageContaining("more than 1,000 tables");
            assertThatThrownBy(() -> stack(quern, "SELECT a FROM (SELECT a FROM (SELECT a FROM v%d) s) s"))
                    .hasMessageContaining("more than 300 levels");
            assertThat(quern.column("SELECT a FROM v99")).containsExactly("1");
        }
    }

    private static void stack(TestConnection quern, String query) {
        for (int level = 1; level <= 100; level++) {
            quern.run("CREATE OR REPLACE VIEW v" + level + " AS " + query.formatted(level - 1));
        }
    }
}

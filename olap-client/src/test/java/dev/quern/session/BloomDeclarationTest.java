package dev.quern.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.quern.operator.Metric;
import dev.quern.table.StagedWrite;
import dev.quern.table.Table;
import dev.quern.table.TableLayout;
import dev.quern.table.TableName;
import dev.quern.table.WriteTarget;
import dev.quern.type.DataType;
import dev.quern.type.Field;
import dev.quern.type.QuernException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which columns of a table are declared to have Bloom filters, through all that can happen to it. */
class BloomDeclarationTest {
    private Path folder;
    private TestConnection session;

    @BeforeEach
    void create(@TempDir Path temporary) {
        folder = temporary;
        session = new TestConnection(folder.resolve("warehouse"), Map.of());
        session.run("CREATE TABLE t (id INTEGER, flag BOOLEAN, \"Serial no\" TEXT) BLOOM FILTER (\"serial NO\", ID)");
        session.run("INSERT INTO t VALUES (2, true, 'b'), (1, false, 'a')");
    }

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void isShownAndStoredAsIcebergsProperties() throws IOException {
        assertThat(session.column("SHOW CREATE TABLE t").get(0)).endsWith(") BLOOM FILTER (id, \"Serial no\")");
        assertThat(session.run("DESCRIBE t").rows().stream().map(row -> row.get(3)))
                .containsExactly("bloom filter", "NULL", "bloom filter");
        assertThat(Files.readString(folder.resolve("warehouse/public/t/metadata/v2.metadata.json")))
                .containsPattern("\"write.parquet.bloom-filter-enabled.column.Serial no\" ?: ?\"true\"");
        assertThat(session.column("SELECT id FROM t")).containsExactly("2", "1");
    }

    @Test
    void followsItsColumnAndGoesWithIt() {
        session.run("ALTER TABLE t RENAME id TO code, ADD id INTEGER");
        assertThat(filtered("t")).containsExactly("code", "Serial no");
        session.run("ALTER TABLE t ALTER code TYPE TEXT");
        assertThat(filtered("t")).containsExactly("code", "Serial no");
        session.run("ALTER TABLE t DROP code, ADD code TEXT");
        assertThat(filtered("t")).containsExactly("Serial no");
    }

    @Test
    void isSetAndResetApartFromTheOtherClauses() {
        assertThat(session.run("ALTER TABLE t SET BLOOM FILTER (id)").messages())
                .containsExactly("table \"t\" altered; 2 rows rewritten");
        session.runScript("ALTER TABLE t SET SORT BY (id) PARTITION BY (flag); ALTER TABLE t RESET PARTITION BY");
        assertThat(filtered("t")).containsExactly("id");
        assertThat(session.run("ALTER TABLE t RESET BLOOM FILTER").messages()).containsExactly("table \"t\" altered");
        assertThat(session.column("SHOW CREATE TABLE t").get(0)).endsWith(") SORT BY (id)");
    }

    @Test
    void isRestoredByARollback() {
        session.run("ALTER TABLE t RENAME id TO code, SET BLOOM FILTER (code)");
        session.run("ALTER TABLE t ROLLBACK TO VERSION 2");
        assertThat(filtered("t")).containsExactly("id", "Serial no");
        session.runScript("ALTER TABLE t RESET BLOOM FILTER; ALTER TABLE t ROLLBACK TO VERSION 3");
        assertThat(filtered("t")).containsExactly("code");
    }

    @Test
    void aReplacementKeepsThoseThatItsColumnsCanHave() {
        List<Field> others =
                List.of(new Field(0, "Serial no", DataType.BOOLEAN, true), new Field(0, "ID", DataType.VARCHAR, true));
        try (StagedWrite write =
                session.engine().warehouse().createOrReplace(TableName.of("t"), others, TableLayout.NONE)) {
            write.commit(List.of());
        }
        assertThat(filtered("t")).containsExactly("ID");
    }

    @Test
    void aCompactionGivesOldChunksTheirFiltersOnce() {
        session.run("CREATE TABLE u AS SELECT i * 2 AS id, NULL::TEXT AS note FROM generate_series(1, 5000) AS s (i)");
        Table table = session.engine().warehouse().table(TableName.of("u"));
        try (StagedWrite write = table.append()) {
            write.arrange(TableLayout.NONE.parseBloomFilters("id, note"));
            write.commit(List.of());
        }
        String absent = "SELECT * FROM u WHERE id = 4001";
        assertThat(session.run(absent).metrics().total(Metric.SKIPPED_BY_BLOOM)).isZero();

        assertThat(session.run("ALTER TABLE u COMPACT").messages().get(0)).contains("1 chunk into 1");

        assertThat(session.run(absent).metrics().total(Metric.SKIPPED_BY_BLOOM)).isPositive();
        assertThat(session.run("ALTER TABLE u COMPACT").messages()).containsExactly("table \"u\" is compact already");
    }

    @Test
    void comesBeforeTheQueryOfACreateTableAs() {
        session.run("CREATE TABLE u BLOOM FILTERS ON (id) SORT BY (flag) AS TABLE t");
        assertThat(filtered("u")).containsExactly("id");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"flag | is BOOLEAN", "idd | no column \"idd\"", "id, ID | two Bloom filters"})
    void aMistakeIsRefused(String columns, String message) {
        assertThatExceptionOfType(QuernException.class)
                .isThrownBy(() -> session.run("ALTER TABLE t SET BLOOM FILTER (" + columns + ")"))
                .withMessageContaining(message);
    }

    /** The fields that the table's next write is told to give filters. */
    private List<String> filtered(String name) {
        Table table = session.engine().warehouse().table(TableName.of(name));
        try (StagedWrite write = table.append()) {
            WriteTarget target = write.target(WriteTarget.MAX_CHUNK_BYTES, 100);
            return target.fields().stream()
                    .filter(field -> target.bloomFieldIds().contains(field.id()))
                    .map(Field::name)
                    .toList();
        }
    }
}

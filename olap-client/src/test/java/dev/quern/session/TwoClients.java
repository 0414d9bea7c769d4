package dev.quern.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.type.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Two engines on one warehouse, as two processes would be, with a table {@code t} of two rows. */
abstract class TwoClients {
    @TempDir
    Path folder;

    TestConnection me;
    TestConnection other;

    @BeforeEach
    void open() {
        me = new TestConnection(folder, Map.of());
        other = new TestConnection(folder, Map.of());
        me.runScript("CREATE TABLE t (id INT PRIMARY KEY, v TEXT); INSERT INTO t VALUES (1, 'a'), (2, 'b')");
    }

    @AfterEach
    void closeAndFindNoScratchFolder() throws IOException {
        for (TestConnection client : List.of(me, other)) {
            client.connection().close();
            client.close();
        }
        assertThat(files()).noneMatch(file -> file.startsWith(".write-") || file.startsWith(".dropped-"));
    }

    /** Of {@code t}, such as "1a 2b". */
    static String rows(TestConnection client) {
        return String.join(" ", client.column("SELECT id || coalesce(v, '-') FROM t ORDER BY id"));
    }

    static String fails(TestConnection client, String sql, ErrorCode code) {
        return SharedWarehouse.fails(client, sql, code);
    }

    List<String> operations() {
        return other.column("SELECT operation FROM sys.snapshots WHERE table_name = 't' ORDER BY version");
    }

    /** Every file and folder of the warehouse. */
    List<String> files() throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.map(file -> folder.relativize(file).toString()).sorted().toList();
        }
    }
}

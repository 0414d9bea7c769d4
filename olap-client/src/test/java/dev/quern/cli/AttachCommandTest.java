package dev.quern.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.cli.Commands.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AttachCommandTest {
    @TempDir
    Path home;

    @Test
    void attachesAFolderThatNoLoadCanChange() throws IOException {
        Commands quern = new Commands(home);
        String rows = Files.writeString(home.resolve("s.csv"), "city,amount\nOslo,1\nRome,2\n")
                .toString();
        quern.run("load", "sales", rows);
        String chunk =
                quern.csv("SELECT chunk FROM sys.chunks").lines().toList().get(1);

        Result attached = quern.run("attach", "Outside", chunk.substring(0, chunk.lastIndexOf('/')));

        assertThat(attached.out()).isEmpty();
        assertThat(attached.err()).contains("attached as Outside: 2 rows", "Columns: city VARCHAR, amount INTEGER");
        for (Result load :
                List.of(quern.run("load", "outside", rows), quern.run("load", "outside", rows, "--replace"))) {
            assertThat(load.status()).isOne();
            assertThat(load.err()).contains("is read-only");
        }
        assertThat(quern.csv("SELECT sum(amount) AS s FROM outside")).isEqualTo("s\n3\n");
        assertThat(quern.run("attach", "sys.t", chunk).err()).contains("PERMISSION_DENIED");
    }
}

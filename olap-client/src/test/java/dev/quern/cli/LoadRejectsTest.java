package dev.quern.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class LoadRejectsTest extends LoadFixture {
    @Test
    void badRowsGoToAFileWithTheirReasonsAndTheRestLoad() throws Exception {
        quern.csv("CREATE TABLE t (id INTEGER NOT NULL, n INTEGER)");
        String csv = write("a.csv", "id,n\n1,1\nx,y\n2,2,2\n3,3\n");
        String parquet = parquet("b.parquet", "unnest([4, NULL, 5, 6]) AS id, unnest([4, 0, 5.5, 6]) AS n");
        Path rejects = home.resolve("bad.csv");

        assertThat(failure(csv, parquet, "--max-errors", "3", "--rejects", rejects.toString()))
                .contains("more than 3 rows are bad");
        assertThat(rows()).isEqualTo("id,n\n");
        assertThat(home).isDirectoryNotContaining("glob:**bad.csv*");

        assertThat(load(csv, parquet, "--max-errors", "4", "--rejects", rejects.toString(), "--set", "fastscan=on"))
                .contains("Left out 4 bad rows; see " + rejects, "4 rows loaded");
        assertThat(rows()).isEqualTo("id,n\n1,1\n3,3\n4,4\n6,6\n");
        assertThat(rejects)
                .content()
                .hasLineCount(5)
                .startsWith("place,column,value,reason,row\n")
                .contains("a.csv, line 3\",id,x,", "\"x,y\"\n", "a.csv, line 4\",,,", "\"2,2,2\"\n")
                .contains("b.parquet, row 2\",id,,", "NOT NULL", "b.parquet, row 3\",n,5.5,", "\"5,5.5\"\n");
    }

    @Test
    void aBadRowDoesNotKeepTheOthersFromWideningTheColumn() {
        load(write("a.csv", "n\n1\n"));

        load(write("b.csv", "n\n2.5\nabc\n3\n"), "--max-errors", "1", "--rejects", home + "/bad.csv");

        assertThat(rows()).isEqualTo("n\n1.0\n2.5\n3.0\n");
    }

    @Test
    void noRowIsLeftOutUnlessItCanBeKept() {
        quern.csv("CREATE TABLE t (n INTEGER)");
        String file = write("a.csv", "n\n1\nx\n");

        assertThat(failure(file, "--max-errors", "1", "--rejects", file)).contains("is one of the files to load");
        assertThat(failure(file, "--max-errors", "1", "--rejects", home + "/absent/bad.csv"))
                .contains("cannot write", "absent/bad.csv");
        assertThat(rows()).isEqualTo("n\n");
    }
}

package dev.quern.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LoadKeysTest extends LoadFixture {
    @Test
    void anUpsertReplacesWholeRowsByKeyAndAddsTheRest() {
        load(write("a.csv", "id,name,city\n1,Ann,Oslo\n2,Bo,Rome\n"), "--upsert", "--key", "ID");

        assertThat(load(write("b.csv", "name,id\nBob,2\nCy,3\n"), "--upsert"))
                .contains("2 rows loaded into t, replacing 1 row");
        assertThat(sorted()).isEqualTo("id,name,city\n1,Ann,Oslo\n2,Bob,\n3,Cy,\n");
    }

    @Test
    void aKeyThatComesTwiceOrIsMissingFailsTheLoad() {
        load(write("a.csv", "id,n\n1,1\n"), "--key", "id");

        assertThat(failure(write("b.csv", "id,n\n2,1\n1,2\n"), write("c.csv", "id,n\n2,3\n"), "--upsert"))
                .contains("UNIQUE_VIOLATION", "(id)=(2)");
        assertThat(failure(write("d.csv", "id,n\n1,2\n"))).contains("already has a row", "(id)=(1)");
        assertThat(failure(write("e.csv", "id,n\n3,1\n,2\n"), "--upsert")).contains("line 3", "NOT NULL");
        assertThat(rows()).isEqualTo("id,n\n1,1\n");
    }

    @Test
    void aTableWithoutAKeyGetsOneOnlyIfItsRowsAllowIt() {
        load(write("a.csv", "id,n\n1,1\n2,1\n"));
        String more = write("b.csv", "id,n\n2,5\n");

        assertThat(failure(more, "--upsert")).contains("has no primary key");
        assertThat(failure(more, "--upsert", "--key", "n")).contains("(n)=(1)");
        assertThat(failure(more, "--upsert", "--key", "idd")).contains("Closest match: \"id\"");
        load(more, "--upsert", "--key", "id");

        assertThat(failure(more, "--upsert", "--key", "n")).contains("has the primary key (id), not (n)");
        assertThat(sorted()).isEqualTo("id,n\n1,1\n2,5\n");
    }

    @Test
    void keysMatchAcrossAWidening() {
        load(write("a.csv", "id,n\n1,1\n2,2\n3,3\n"), "--key", "id");

        load(write("b.csv", "id,n\n2,20\n5000000000,4\n"), "--upsert");
        assertThat(failure(write("c.csv", "id,n\n0.5,1\n3.0,1\n"))).contains("(id)=(3.0)");
        load(write("d.csv", "id,n\n0.5,0.25\n3.0,30\n"), "--upsert");

        assertThat(sorted()).isEqualTo("id,n\n0.5,0.25\n1.0,1.00\n2.0,20.00\n3.0,30.00\n5000000000.0,4.00\n");
        assertThat(failure(write("e.csv", "id,n\n1,1\n"))).contains("(id)=(1.0)");
    }

    @Test
    void aReplacementKeepsTheKeyUnlessItNamesAnother() {
        quern.csv("CREATE TABLE t (id INT CONSTRAINT mine PRIMARY KEY)");
        load(write("a.csv", "id\n1\n"));
        String twice = write("b.csv", "code,id\na,1\nb,1\n");

        load(write("c.csv", "code,id\na,1\n"), "--replace");
        assertThat(quern.csv("SHOW CREATE TABLE t")).contains("CONSTRAINT mine PRIMARY KEY (id)");
        assertThat(failure(twice, "--replace")).contains("(id)=(1)");
        assertThat(failure(write("d.csv", "code\na\n"), "--replace")).contains("DROP PRIMARY KEY");
        load(twice, "--replace", "--key", "code");

        assertThat(quern.csv("SHOW CREATE TABLE t")).contains(", PRIMARY KEY (code)");
    }

    @Test
    void replacedPartitionsGiveUpTheirKeysAndTheOthersDoNot() {
        load(write("a.csv", "id,p\n1,a\n2,b\n"), "--key", "id", "--partition-by", "p");

        load(write("b.csv", "id,p\n1,a\n3,a\n"), "--replace-partitions");

        assertThat(failure(write("c.csv", "id,p\n2,a\n"), "--replace-partitions"))
                .contains("(id)=(2)");
        assertThat(sorted()).isEqualTo("id,p\n1,a\n2,b\n3,a\n");
    }

    @Test
    void aRejectedRowReplacesNothing() {
        quern.csv("CREATE TABLE t (id INT PRIMARY KEY, n INT); INSERT INTO t VALUES (1, 1), (2, 2)");

        load(
                write("a.csv", "id,n\n1,bad\n2,20\n,3\n"),
                "--upsert",
                "--max-errors",
                "2",
                "--rejects",
                home.resolve("bad.csv").toString());

        assertThat(sorted()).isEqualTo("id,n\n1,1\n2,20\n");
    }

    private String sorted() {
        return quern.csv("SELECT * FROM t ORDER BY id");
    }
}

package dev.quern.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Changing tables on HDFS, by jobs on YARN. */
@ExtendWith(TestCluster.Shared.class)
class ChangesIT {
    private static final String TOTALS = "SELECT count(*) AS n, sum(amount) AS total FROM accounts";

    @Test
    void rowsChangeAndComeBack(TestCluster cluster) throws Exception {
        cluster.sql("local", """
                CREATE TABLE accounts (id INT PRIMARY KEY, amount INT);
                INSERT INTO accounts SELECT i, 1 FROM generate_series(1, 1000) s(i);
                DELETE FROM accounts WHERE id > 900""").result();

        assertThat(cluster.sql("hadoop", """
                MERGE INTO accounts a USING (VALUES (1, 10), (2, 0), (950, 100)) s(id, amount) ON a.id = s.id
                WHEN MATCHED AND s.amount = 0 THEN DELETE
                WHEN MATCHED THEN UPDATE SET amount = s.amount
                WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.amount);
                ALTER TABLE accounts COMPACT""").result()).isEmpty();

        String statements = String.join(
                ";",
                TOTALS,
                TOTALS + " FOR VERSION AS OF 3",
                "SELECT ghost_rows, delta_chunks FROM sys.tables WHERE table_name = 'accounts'",
                "ALTER TABLE accounts ROLLBACK TO VERSION 4",
                "SET gc_retention = 0",
                "VACUUM accounts",
                TOTALS,
                "SET fastscan = on",
                TOTALS);
        assertThat(cluster.sql("local", statements).result().lines().filter(line -> line.matches("[\\d,]+")))
                .containsExactly("900,1008", "900,900", "0,0", "900,1008", "1002,1110");
        assertThat(cluster.run("quern", "check", "--history", "accounts").result())
                .contains("accounts: ok, 900 rows");
        cluster.sql("local", "DROP TABLE accounts").result();
        assertThat(cluster.temporaryFiles()).isEmpty();
    }
}

package dev.quern.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The users of a warehouse on HDFS. */
@ExtendWith(TestCluster.Shared.class)
class UsersIT {
    private static final String WAREHOUSE = "/quern/with-users";

    private final TestCluster cluster;

    UsersIT(TestCluster cluster) {
        this.cluster = cluster;
    }

    @Test
    void racingProcessesKeepAllUsersWhereOnlyTheOwnerCanReadThem() throws Exception {
        Command first = sql("CREATE USER a PASSWORD 'a'; CREATE USER b; CREATE USER c");
        Command second = sql("CREATE USER d PASSWORD 'd'; CREATE USER e; DROP USER e");
        first.result();
        second.result();

        assertThat(sql("SELECT name FROM sys.users ORDER BY 1").result()).isEqualTo("name\na\nb\nc\nd\n");
        assertThat(cluster.run("cluster", "hadoop", "fs", "-ls", "-R", WAREHOUSE)
                        .result()
                        .lines())
                .hasSize(7)
                .allMatch(line -> line.startsWith(line.endsWith("/quern.users") ? "drwx------" : "-rw-------"));
    }

    private Command sql(String statements) throws Exception {
        return cluster.run("quern", "sql", "--format", "csv", "--warehouse", "hdfs://" + WAREHOUSE, statements);
    }
}

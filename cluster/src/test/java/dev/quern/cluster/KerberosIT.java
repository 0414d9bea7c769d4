package dev.quern.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.ExtendWith;

/** A secure cluster of one blade, on other ports than the shared cluster's. */
@ExtendWith(TestCluster.Shared.class)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class KerberosIT {
    private static final String NO_TICKET = "absent.cache";
    private static final String SUM = "SELECT sum(a) AS total FROM ";

    private final TestCluster cluster;
    private final Path folder;
    private final Path secrets;
    private Command kdc;

    KerberosIT(TestCluster cluster) {
        this.cluster = cluster;
        this.folder = cluster.folder.resolve("secure");
        this.secrets = folder.resolve("kdc");
    }

    @BeforeAll
    void startSecureCluster() throws Exception {
        kdc = cluster.exec(
                Map.of(),
                List.of(
                        Daemon.JAVA,
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Kdc.class.getName(),
                        secrets.toString()));
        kdc.await("the KDC is ready", () -> kdc.out().contains("ready"));
        Files.copy(Path.of("src/test/resources/kerberos.properties"), folder.resolve("site.properties"));
        run(NO_TICKET, "cluster", "start", "--blades", "1").result();
        withKeytab("analyst.keytab", "CREATE TABLE t (a INTEGER); INSERT INTO t VALUES (1), (2), (4)")
                .result();
    }

    @AfterAll
    void stopSecureCluster() throws Exception {
        run(NO_TICKET, "cluster", "stop").result();
        if (kdc != null) {
            kdc.process().destroy();
        }
    }

    private Command run(String ticketCache, String script, String... arguments) throws IOException {
        Map<String, String> variables = new HashMap<>();
        variables.put("QUERN_CLUSTER_DIR", folder.toString());
        variables.put("HADOOP_CONF_DIR", folder + "/conf");
        variables.put("QUERN_WAREHOUSE", "hdfs:///quern/warehouse");
        variables.put("JAVA_TOOL_OPTIONS", "-Djava.security.krb5.conf=" + secrets.resolve("krb5.conf"));
        variables.put("KRB5CCNAME", secrets.resolve(ticketCache).toString());
        return cluster.run(variables, script, arguments);
    }

    private Command withKeytab(String keytab, String statements) throws IOException {
        List<String> arguments = new ArrayList<>(List.of("sql", "--format", "csv", statements));
        arguments.addAll(List.of("--set", "quern.kerberos.principal=" + Kdc.USER));
        arguments.addAll(List.of("--set", "quern.kerberos.keytab=" + secrets.resolve(keytab)));
        return run(NO_TICKET, "quern", arguments.toArray(String[]::new));
    }

    private Command withTicket(String statements) throws IOException {
        return run("analyst.cache", "quern", "sql", "--format", "csv", statements);
    }

    @Test
    void aTicketCacheReadsWhatAKeytabWrote() throws Exception {
        assertThat(withTicket(SUM + "t").result()).isEqualTo("total\n7\n");
    }

    @Test
    void withNoTicketTheMessageSaysWhatToDo() throws Exception {
        assertThat(run(NO_TICKET, "quern", "sql", SUM + "t").error())
                .contains("LOGIN_FAILED", "run kinit")
                .doesNotContain("\tat ");
    }

    @Test
    void aKeytabOfAnotherPrincipalIsNamed() throws Exception {
        assertThat(withKeytab("hadoop.keytab", SUM + "t").error())
                .contains("LOGIN_FAILED", Kdc.USER, "hadoop.keytab")
                .doesNotContain("\tat ");
    }

    /** The job has no reducers, since a secure shuffle needs Hadoop's native library, which Maven does not have. */
    @Test
    void tasksReadAndWriteWithDelegationTokens() throws Exception {
        Command copy = withKeytab("analyst.keytab", "SET runner = hadoop; CREATE TABLE copied AS SELECT a FROM t");
        copy.result();
        assertThat(copy.err()).contains("Hadoop job job_");
        assertThat(folder.resolve("logs/namenode.log")).content().contains(Kdc.USER + " (auth:TOKEN)");
        assertThat(withTicket(SUM + "copied").result()).isEqualTo("total\n7\n");
    }
}

package dev.quern.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.plan.QueryContext;
import dev.quern.type.QuernException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
    @TempDir
    Path folder;

    private TestConnection session;

    @BeforeEach
    void open() {
        session = new TestConnection(folder, Map.of("Smart_Scan", "off", "memory_limit", "64MB"));
    }

    @AfterEach
    void close() {
        session.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            runner | 'LOCAL' | local
            column_cache | false | off
            fastscan | on | on
            parallel_degree | 3 | 3
            memory_limit | '1.5 mb' | 1536kB
            statement_timeout | 90000 | 90s
            statement_timeout | '120min' | 2h
            statement_timeout | 0 | 0
            parallel_min_time_threshold | 3600 | 1h
            parallel_min_time_threshold | 0.25 | 250ms
            gc_retention | '2 days' | 2d
            timezone | 'europe/OSLO' | Europe/Oslo
            timezone | 'utc' | UTC
            timezone | -7 | <-07:00>+07:00
            timezone | 'UTC+3' | <-03:00>+03:00
            timezone | '-05:30' | <+05:30>-05:30
            """)
    void showsWhatWasSetInAFormThatCanBeSetAgain(String name, String written, String shown) {
        session.run("SET " + name + " = " + written);
        assertThat(session.column("SHOW " + name)).containsExactly(shown);
        session.run("SET " + name + " TO '" + shown + "'");
        assertThat(session.column("SHOW " + name)).containsExactly(shown);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SET smart_scna = on | UNKNOWN_SETTING at 1:5: there is no setting "smart_scna". Closest match: "smart_scan".
            SHOW timzone | UNKNOWN_SETTING at 1:6
            SET fastscan = maybe | 'maybe' is not a value of fastscan, which takes on or off
            SET runner = spark | one of auto, local, hadoop
            SET parallel_degree = 0 | a whole number from 1 to 1024
            SET chunk_bytes = 64000001 | a size from 1B to 62500kB
            SET memory_limit = '9999TB' | the Java heap
            SET statement_timeout = '999999999d' | a time such as
            SET statement_timeout = -1 | a time such as
            SET timezone = 'Mars/Olympus' | a zone name such as
            SET timezone = 30 | a zone name such as
            SET GLOBAL fastscan = maybe | 'maybe' is not a value of fastscan
            SET GLOBAL dfs.replication = 2 | a Hadoop property cannot be global
            """)
    void refusesMistakesAndKeepsTheSettings(String sql, String message) {
        List<List<String>> before = session.run("SHOW ALL").rows();
        assertThatThrownBy(() -> session.run(sql))
                .isInstanceOfSatisfying(
                        QuernException.class,
                        failure -> assertThat(failure.describe()).contains(message));
        assertThat(session.run("SHOW ALL").rows()).isEqualTo(before);
    }

    @Test
    void resetGoesBackToTheValuesAtStartUp() {
        session.runScript("SET smart_scan = on; SET fastscan = on; RESET smart_scan");
        assertThat(session.column("SHOW smart_scan")).containsExactly("off");
        assertThat(session.column("SHOW fastscan")).containsExactly("on");
        assertThat(session.column("SHOW GLOBAL fastscan")).containsExactly("off");
        session.run("RESET ALL");
        assertThat(session.column("SHOW fastscan")).containsExactly("off");
    }

    @Test
    void connectionsKeepTheirSettingsApart() {
        session.run("SET TIME ZONE 'Asia/Tokyo'");
        assertThat(session.connection().timeZone()).isEqualTo(ZoneId.of("Asia/Tokyo"));
        assertThat(session.engine().connect().timeZone()).isEqualTo(ZoneOffset.UTC);
    }

    @Test
    void saysWhenASettingCannotTakeEffect() {
        assertThat(session.run("SET memory_limit = '65MB'").messages())
                .containsExactly("statements still get at most 64MB, the memory_limit at start-up");
    }

    @Test
    void theDegreeFollowsThePolicyUpToTheLimit() {
        Settings chosen = Settings.DEFAULTS.with(Settings.PARALLEL_DEGREE, "3");
        assertThat(threads(chosen)).isEqualTo(Runtime.getRuntime().availableProcessors());
        Settings manual = chosen.with(Settings.PARALLEL_DEGREE_POLICY, "manual");
        assertThat(threads(manual)).isEqualTo(3);
        assertThat(threads(manual.with(Settings.PARALLEL_DEGREE_LIMIT, "2"))).isEqualTo(2);
    }

    @Test
    void hadoopReadsTheSiteFilesOfItsFolder() throws IOException {
        java.nio.file.Files.writeString(
                folder.resolve("hdfs-site.xml"),
                "<configuration><property><name>dfs.replication</name><value>5</value></property></configuration>");
        assertThat(new HadoopSettings(folder.toString(), Map.of()).get().get("dfs.replication"))
                .isEqualTo("5");
        assertThatThrownBy(new HadoopSettings(folder.resolve("absent").toString(), Map.of())::get)
                .hasMessageContaining("HADOOP_CONF_DIR");
    }

    private static int threads(Settings settings) {
        return settings.plannerOptions(new QueryContext("UTC", 0, 0))
                .execution()
                .threads();
    }
}

package dev.quern.session;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GlobalSettingsTest {
    @TempDir
    Path folder;

    @Test
    void reachNewConnectionsOnly() {
        try (TestConnection first = new TestConnection(folder, Map.of())) {
            assertThat(first.run("SET GLOBAL fastscan = true").messages())
                    .containsExactly("fastscan is 'on' for new connections");
            first.run("RESET fastscan");
            assertThat(first.column("SHOW fastscan")).containsExactly("off");
            assertThat(first.column("SHOW GLOBAL fastscan")).containsExactly("on");
            assertThat(first.column("SHOW SCHEMAS")).containsExactly("public");

            TestConnection second = new TestConnection(first.engine());
            assertThat(shown(Map.of(), Map.of(), "fastscan")).isEqualTo("on");
            first.run("RESET GLOBAL fastscan");

            assertThat(second.column("SHOW fastscan")).containsExactly("on");
            assertThat(second.column("SHOW GLOBAL fastscan")).containsExactly("off");
            assertThat(shown(Map.of(), Map.of(), "fastscan")).isEqualTo("off");
        }
    }

    @Test
    void winOverTheFileButNotOverTheCommandLine() {
        try (TestConnection session = new TestConnection(folder, Map.of())) {
            session.runScript("SET GLOBAL timezone = 'Asia/Tokyo'; SET GLOBAL timezone = 'Europe/Oslo'");
        }
        Map<String, String> other = Map.of("timezone", "Africa/Cairo");

        assertThat(shown(other, Map.of(), "timezone")).isEqualTo("Europe/Oslo");
        assertThat(shown(Map.of(), other, "timezone")).isEqualTo("Africa/Cairo");
        assertThat(shown(Map.of(), other, "GLOBAL timezone")).isEqualTo("Europe/Oslo");
    }

    @Test
    void oneThatThisProcessCannotTakeIsIgnoredAloudAndCanBeReset() {
        try (Engine engine = Engine.open(folder.toString(), Map.of())) {
            engine.warehouse().storeSetting("memory_limit", "9999TB");
            TestConnection session = new TestConnection(engine);

            assertThat(session.run("RESET GLOBAL memory_limit").messages().get(0))
                    .contains("ignored", "'9999TB' is not a value of memory_limit");
            assertThat(new TestConnection(engine).run("SELECT 1").messages()).isEmpty();
        }
    }

    private String shown(Map<String, String> file, Map<String, String> commandLine, String setting) {
        try (TestConnection session = new TestConnection(Engine.open(folder.toString(), file, commandLine))) {
            return session.column("SHOW " + setting).get(0);
        }
    }
}

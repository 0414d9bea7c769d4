package dev.quern.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.distribution.User.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The tarball, unpacked under a path with spaces, and called through links. */
@Timeout(600)
class TarballIT {
    private static final String VERSION = System.getProperty("quern.version");

    @TempDir
    static Path folder;

    private static Path installed;

    private Path home;
    private User user;

    @BeforeAll
    static void unpack() throws Exception {
        User owner = new User(folder);
        owner.environment.put(
                "TARBALL",
                Path.of("target/quern-" + VERSION + ".tar.gz").toAbsolutePath().toString());
        owner.output("mkdir 'my programs'; tar -xzf \"$TARBALL\" -C 'my programs'");
        installed = folder.toRealPath().resolve("my programs/quern-" + VERSION);
    }

    @BeforeEach
    void link() throws Exception {
        home = Files.createTempDirectory(folder, "home");
        user = new User(home);
        user.environment.put("INSTALLED", installed.toString());
        user.output("""
                mkdir bin
                ln -s "$INSTALLED" current
                ln -s ../current/bin/quern ../current/bin/ingest bin""");
    }

    /** A Java that prints its arguments, counts rehearsals, and writes the archive that it is asked for. */
    private void pretendJava(String version) throws IOException {
        Path java = Files.writeString(home.resolve("bin/java"), """
                #!/usr/bin/env bash
                [[ $1 != -fullversion ]] || exec echo 'openjdk full version "%s"'
                [[ $1 != -Xshare:dump ]] || echo classes | tee -a ~/rehearsals >"${3#*=}"
                echo "$@"
                """.formatted(version));
        assertThat(java.toFile().setExecutable(true)).isTrue();
        user.environment.put("JAVA_HOME", home.toString());
    }

    @Test
    void itRunsTheDemoAndWritesOnlyToTheUsersHome() throws Exception {
        user.output("touch before");

        assertThat(user.output("quern --version")).isEqualTo("quern " + VERSION + "\n");
        assertThat(user.output("quern demo --scale 0.001")).contains("What profit came from the Americas");
        assertThat(user.output("""
                mkdir drop; printf 'city,sold\\nTroms\\303\\270,2\\nTroms\\303\\270,3\\n' >drop/sales.csv
                ingest drop --quiet-period 0
                export QUERN_JAVA_OPTS=-Xlog:class+load:file=classes
                quern sql --format csv "SELECT city, sum(sold) AS sold FROM sales GROUP BY 1"
                """)).isEqualTo("city,sold\nTromsø,5\n");

        assertThat(user.output("quern sql --format csv \"SELECT sum(sold) FROM '~/drop/sales.csv'\""))
                .isEqualTo("sum\n5\n");
        assertThat(home.resolve("classes")).content().contains("dev.quern.cli.Start source: shared objects file");
        assertThat(user.output("find \"$INSTALLED\" -newer before")).isEmpty();
    }

    @Test
    void itHoldsTheLibrariesThatTheJarNamesAndTheirLicences() throws Exception {
        List<String> named;
        try (JarFile jar = new JarFile(installed.resolve("quern.jar").toFile())) {
            named = List.of(jar.getManifest()
                    .getMainAttributes()
                    .getValue(Attributes.Name.CLASS_PATH)
                    .split(" ", -1));
        }
        assertThat(user.output("cd current; ls lib/*").lines()).containsExactlyInAnyOrderElementsOf(named);

        List<String> listed = Files.readAllLines(installed.resolve("licenses/THIRD-PARTY.txt"));
        String notices = Files.readString(installed.resolve("licenses/NOTICES.txt"));
        assertThat(named).filteredOn(jar -> !jar.startsWith("lib/quern-")).allSatisfy(jar -> {
            String[] parts = jar.replaceAll("^lib/|\\.jar$", "").split("-(?=\\d)", 2);
            String line = listed.stream()
                    .filter(entry -> entry.endsWith(":" + parts[0] + ":" + parts[1]))
                    .findAny()
                    .orElseThrow();
            assertThat(listed.get(listed.indexOf(line) + 1).contains("Apache")
                            || Files.isDirectory(installed.resolve("licenses/" + parts[0]))
                            || notices.contains("\n  " + parts[0]))
                    .as("the terms of %s are shipped", jar)
                    .isTrue();
        });
        assertThat(user.output("cd current; ls LICENSE licenses/{ace-builds,chartjs,lit-html}/LICENSE*"))
                .hasLineCount(4);
    }

    @Test
    void theJarForHadoopNeedsNothingButHadoop() throws Exception {
        Files.copy(Path.of("target/quern-" + VERSION + "-hadoop.jar"), home.resolve("job.jar"));

        Result result = user.run("""
                hadoop=$(printf '%s:' current/lib/{hadoop,slf4j,commons-logging}-*)
                "$JAVA_HOME/bin/java" -XX:TieredStopAtLevel=1 -cp "$hadoop" org.apache.hadoop.util.RunJar job.jar \\
                  -D runner=hadoop sql --format csv 'CREATE TABLE t AS SELECT 7 AS a; SELECT sum(a) AS a FROM t'
                """);

        assertThat(result.out()).as(result.err()).isEqualTo("a\n7\n");
        assertThat(result.err()).contains("job_local");
    }

    @Test
    void tabCompletesCommandsOptionsAndFormats() throws Exception {
        assertThat(user.output("""
                eval "$(quern completion)"
                set +e
                compopt() { [[ $* != '+o default' ]] || echo 'file names are off'; }
                tab() {
                  COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) COMP_LINE=$* COMPREPLY=()
                  "_complete_$1" 2>/dev/null
                  echo "${COMPREPLY[@]}"
                }
                tab quern rep; tab quern load t --ups; tab quern sql --format mark; tab ingest drop --quiet
                """)).isEqualTo("report\n--upsert\nmarkdown\n--quiet-period\n");
    }

    @Test
    void aMissingOrOldJavaGetsAPlainMessage() throws Exception {
        user.environment.put("JAVA_HOME", "/no/jdk");
        assertThat(user.error("quern demo")).startsWith("quern: JAVA_HOME is /no/jdk, but there is no bin/java there.");

        pretendJava("1.8.0_392-b08");
        assertThat(user.error("quern demo")).contains("is Java 1.8.0_392-b08, but Quern needs 17 or later");
    }

    @Test
    void aPlaceWhereItCannotRunGetsAPlainMessage() throws Exception {
        assertThat(user.error("cp bin/quern copied; ./copied demo")).contains("Link to it instead");
        assertThat(user.error("mkdir a:b; cp -R current/bin a:b; a:b/bin/quern demo"))
                .contains("Move or rename");
        assertThat(user.error("mkdir a!; cp -R current/bin a!; a!/bin/quern demo"))
                .contains("Move or rename");
    }

    @Test
    void aCommandGetsItsFlagsWhateverOptionsComeBeforeIt() throws Exception {
        pretendJava("17.0.1+1");
        String ofServer = "-XX:InitialRAMPercentage";

        assertThat(user.output("quern --warehouse load --verbose -D a=b serve")).contains(ofServer);
        assertThat(user.output("quern --warehouse serve sql serve")).doesNotContain(ofServer);
    }

    @Test
    void anArchiveIsMadeOnceAndAgainForAnotherJarEvenAnOlderOne() throws Exception {
        pretendJava("17.0.1+1");
        user.output("mkdir copy; cp -R current/bin current/quern.jar copy; mkdir copy/lib");

        assertThat(user.output("copy/bin/quern sql --help")).doesNotContain("SharedArchiveFile");
        assertThat(user.output("copy/bin/quern sql; copy/bin/quern sql"))
                .contains("-XX:SharedArchiveFile=" + home.resolve(".cache/quern"));
        assertThat(home.resolve("rehearsals")).content().hasLineCount(1);

        user.output("touch -t 202001010000 copy/quern.jar; copy/bin/quern sql");
        assertThat(home.resolve("rehearsals")).content().hasLineCount(2);
    }

    @Test
    void withoutACacheACommandStillRuns() throws Exception {
        pretendJava("17.0.1+1");

        Result result = user.run("touch file; XDG_CACHE_HOME=~/file quern sql");

        assertThat(result.out()).endsWith("dev.quern.cli.Start sql\n").doesNotContain("SharedArchiveFile");
        assertThat(result.err()).isEmpty();
    }
}

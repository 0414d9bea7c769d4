package dev.quern.reliability;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A kill leaves the kernel's cache alone, so what a power cut would do is worked out from a worker's system calls. */
class SyncTest {
    @TempDir
    Path folder;

    @Test
    void allThatACommitNamesIsSyncedBeforeItIsPublishedAndTheCommitBeforeItIsAcknowledged() throws Exception {
        Path trace = folder.resolve("trace");
        // With -z, each call is one line, printed when it has succeeded.
        List<String> strace = List.of(
                "strace",
                "-f",
                "--seccomp-bpf",
                "-z",
                "-y",
                "-qq",
                "-e",
                "trace=" + PowerCut.CALLS,
                "-o",
                trace.toString());
        assumeTrue(WorkerProcess.canRun(strace), "needs strace");
        Path warehouse = folder.toRealPath().resolve("warehouse");
        Random random = new Random(1);
        List<String> commits = new ArrayList<>(List.of(
                Rows.definition("t"),
                "load t " + Rows.random(LongStream.range(0, 3_000), random).writeTo(folder.resolve("first.csv")),
                "upsert t "
                        + Rows.random(LongStream.range(2_900, 3_100), random).writeTo(folder.resolve("second.csv")),
                "UPDATE t SET v = 0 WHERE id % 9 = 0",
                "DELETE FROM t WHERE id % 11 = 0",
                "CREATE TABLE copy AS SELECT * FROM t",
                "ALTER TABLE t COMPACT",
                "ALTER TABLE t ALTER COLUMN v TYPE VARCHAR",
                "TRUNCATE copy"));
        // Enough commits that metadata files are pruned and snapshots archived.
        commits.addAll(Collections.nCopies(50, "ALTER TABLE t ROLLBACK TO VERSION 5"));
        try (WorkerProcess worker = new WorkerProcess(warehouse, strace)) {
            for (String command : commits) {
                worker.run(command);
            }
            worker.run("SET gc_retention = 0");
            worker.run("VACUUM t");
            worker.finish();
        }

        assertThat(publications(Files.readAllLines(trace), warehouse)).isGreaterThan(commits.size());
    }

    /** Fails at the first step that is not safe. Returns how many commits there were. */
    private static int publications(List<String> trace, Path warehouse) {
        PowerCut cut = new PowerCut(requireNonNull(warehouse.getParent()));
        Path schema = warehouse.resolve("public");
        int publications = 0;
        for (String line : trace) {
            PowerCut.Call call =
                    PowerCut.Call.parse(line.replaceFirst("^\\d+ +", "")).orElse(null);
            if (call == null) {
                continue;
            }
            cut.follow(call);
            Path target = call.target();
            // No version names these three.
            List<Path> atRisk = cut.atRiskIn(schema).stream()
                    .filter(path -> !path.toString().matches(".*/(version-hint\\.text|.*\\.pending|\\.pruned-.*)"))
                    .toList();
            if (call.paths().size() == 2
                    && (schema.equals(target.getParent()) || target.toString().endsWith(".metadata.json"))) {
                publications++;
                assertThat(atRisk).as("at risk at %s", line).containsExactly(target);
                assertThat(cut.hasUnsafeBytes(target)).as(line).isFalse();
            } else if (call.name().equals("write") && call.arguments().startsWith("1<")) {
                assertThat(atRisk).as("at risk when acknowledged").isEmpty();
                assertThat(cut.atRiskIn(warehouse)).doesNotContain(warehouse);
            } else if (call.name().equals("unlink")
                    && target.startsWith(schema)
                    && !target.toString().endsWith(".pending")) {
                assertThat(atRisk)
                        .as("at risk when a replaced file goes: %s", line)
                        .isEmpty();
            }
        }
        return publications;
    }
}

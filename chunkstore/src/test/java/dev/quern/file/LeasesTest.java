package dev.quern.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.file.Leases.Lease;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class LeasesTest {
    @TempDir
    Path folder;

    /** Holds a lease until it is killed, or its input ends. */
    public static void main(String[] arguments) throws IOException {
        try (Lease unused = new FileLocks().take(arguments[0], 1234)) {
            System.out.write('!');
            System.out.flush();
            System.in.read();
        }
    }

    @Test
    void anotherProcessHoldsItsLockUntilItIsKilled() throws Exception {
        Leases leases = new FileLocks();
        String place = folder.toString();
        Process holder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        LeasesTest.class.getName(),
                        place)
                .start();
        try {
            assertThat(holder.getInputStream().read()).isEqualTo('!');
            assertThat(leases.lowest(place, 100_000)).isEqualTo(1234);
            assertThat(leases.lowest(place, 1234)).isEqualTo(1234);
            assertThat(leases.lowest(place, 1000)).isEqualTo(1000);
            leases.take(place, 1234).close();
            assertThat(leases.lowest(place, 1235)).isEqualTo(1234);
        } finally {
            holder.destroyForcibly().waitFor();
        }
        assertThat(leases.lowest(place, 100_000)).isEqualTo(100_000);
    }

    @Test
    void aNumberStaysLeasedUntilItsLastHolderLetsGo() throws IOException {
        String place = folder.toString();
        for (Leases leases : List.of(new FileLocks(), new RenewedLeases(new LocalFolders(), Duration.ofMinutes(1)))) {
            Lease first = leases.take(place, 5);
            try (Lease unused = leases.take(place, 7)) {
                Lease second = leases.take(place, 5);
                first.close();
                first.close();
                assertThat(leases.lowest(place, 9)).isEqualTo(5);
                second.close();
                assertThat(leases.lowest(place, 9)).isEqualTo(7);
            }
            assertThat(leases.lowest(place, 9)).isEqualTo(9);

            leases.take(place + "/dropped", 1).close();
            assertThat(folder.resolve("dropped")).doesNotExist();
        }
    }

    @Test
    void aLeaseThatIsNotRenewedEnds() throws IOException {
        long longAgo = System.currentTimeMillis() - Duration.ofMinutes(11).toMillis();
        Path dead = Files.createDirectories(folder.resolve("leases/3-" + longAgo + "-" + UUID.randomUUID()));

        assertThat(new RenewedLeases(new LocalFolders(), Duration.ofMinutes(1)).lowest(folder.toString(), 9))
                .isEqualTo(9);
        assertThat(dead).doesNotExist();
    }

    @Test
    @Timeout(30)
    void aLongStatementGetsItsLeaseAndRenewsIt() throws Exception {
        Folders folders = new LocalFolders();
        Set<String> marks = new HashSet<>();
        try (Lease unused = new RenewedLeases(folders, Duration.ofMillis(10)).takeSoon(folder.toString(), 3)) {
            while (marks.size() < 3) {
                marks.addAll(folders.list(folder + "/leases"));
                Thread.sleep(2);
            }
        }
        assertThat(marks).allMatch(mark -> mark.startsWith("3-"));
        assertThat(folder.resolve("leases")).isEmptyDirectory();
    }
}

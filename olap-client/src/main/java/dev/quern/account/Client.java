package dev.quern.account;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;

/** The process that ran a statement. */
public record Client(String host, long pid) {
    /** The operating system's figure for the start of a process is rough. */
    private static final Duration START_SLACK = Duration.ofMinutes(1);

    private static final class This {
        static final Client CLIENT =
                new Client(hostName(), ProcessHandle.current().pid());
    }

    static Client current() {
        return This.CLIENT;
    }

    /** Java's own way asks the name service, which can take seconds. */
    private static String hostName() {
        try {
            return Files.readString(Path.of("/proc/sys/kernel/hostname")).strip();
        } catch (IOException notLinux) {
            return "localhost";
        }
    }

    /** Whether it is known to be gone. A process that began after it was seen only has the same number. */
    boolean hasDiedSince(Instant seen) {
        return host.equals(current().host)
                && ProcessHandle.of(pid)
                        .map(process ->
                                process.info().startInstant().orElse(seen).isAfter(seen.plus(START_SLACK)))
                        .orElse(true);
    }
}

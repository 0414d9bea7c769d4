package dev.quern.thin;

import static java.util.Objects.requireNonNull;

import dev.quern.account.UserFolder;
import java.io.IOException;
import java.net.ConnectException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.ThreadLocalRandom;

/** A server's entry in the folder of servers: its socket, or a link to it where that path is too long for one. */
final class SocketFile {
    /** Just under the limit of macOS, which is the lowest. */
    private static final int MAX_PATH_BYTES = 100;

    private static final String SUFFIX = ".sock";

    /** A socket exists a moment before it listens. */
    private static final Duration SETTLING = Duration.ofMinutes(1);

    private SocketFile() {}

    static UnixDomainSocketAddress address(Path entry) throws IOException {
        return UnixDomainSocketAddress.of(Files.isSymbolicLink(entry) ? Files.readSymbolicLink(entry) : entry);
    }

    /** Returns the new entry. */
    static Path bind(ServerSocketChannel channel, Path folder) throws IOException {
        UserFolder.create(requireNonNull(folder.toAbsolutePath().getParent()));
        UserFolder.create(folder);
        removeDead(folder);
        Path entry = folder.toAbsolutePath()
                .resolve(Long.toHexString(ThreadLocalRandom.current().nextLong()) + SUFFIX);
        if (entry.toString().getBytes(StandardCharsets.UTF_8).length <= MAX_PATH_BYTES) {
            channel.bind(UnixDomainSocketAddress.of(entry));
        } else {
            Path socket = Files.createTempDirectory("quern").resolve(entry.getFileName());
            channel.bind(UnixDomainSocketAddress.of(socket));
            Files.createSymbolicLink(entry, socket.toAbsolutePath());
        }
        return entry;
    }

    private static void removeDead(Path folder) throws IOException {
        Instant settled = Instant.now().minus(SETTLING);
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, "*" + SUFFIX)) {
            for (Path entry : entries) {
                try {
                    Instant made = Files.getLastModifiedTime(entry, LinkOption.NOFOLLOW_LINKS)
                            .toInstant();
                    if (made.isBefore(settled) && isDead(entry)) {
                        remove(entry);
                    }
                } catch (IOException taken) {
                    // Another server is removing it.
                }
            }
        }
    }

    private static boolean isDead(Path entry) throws IOException {
        try (SocketChannel probe = SocketChannel.open(StandardProtocolFamily.UNIX)) {
            probe.configureBlocking(false);
            return !Files.exists(entry) || refuses(probe, entry);
        }
    }

    private static boolean refuses(SocketChannel probe, Path entry) throws IOException {
        try {
            probe.connect(address(entry));
            return false;
        } catch (ConnectException refused) {
            return true;
        }
    }

    static void remove(Path entry) throws IOException {
        Path socket = address(entry).getPath();
        Files.deleteIfExists(entry);
        if (!socket.equals(entry) && socket.endsWith(entry.getFileName())) {
            Files.deleteIfExists(socket);
            Files.deleteIfExists(requireNonNull(socket.getParent()));
        }
    }
}

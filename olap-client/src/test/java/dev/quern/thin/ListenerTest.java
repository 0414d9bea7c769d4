package dev.quern.thin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.thin.Link.Kind;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.StandardProtocolFamily;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ToIntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class ListenerTest {
    private static final Offer OFFER = Offer.of(Map.of(), new Properties(), "sql");

    @TempDir
    Path folder;

    private final AtomicInteger runs = new AtomicInteger();
    private final CompletableFuture<Integer> started = new CompletableFuture<>();
    private final CompletableFuture<Integer> stopped = new CompletableFuture<>();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();

    private Host host(ToIntFunction<Caller> work) {
        return (offer, caller) -> new Host.Command() {
            @Override
            public int run() {
                started.complete(runs.incrementAndGet());
                return work.applyAsInt(caller);
            }

            @Override
            public void stop() {
                stopped.complete(9);
            }
        };
    }

    private ThinClient client() {
        return new ThinClient(
                folder,
                InputStream.nullInputStream(),
                OutputStream.nullOutputStream(),
                new PrintStream(err, true, UTF_8));
    }

    /** A client whose offer has been accepted. */
    private Link accepted() throws IOException {
        Link link = new Link(SocketChannel.open(
                SocketFile.address(folder.toFile().listFiles()[0].toPath())));
        byte[] offer = OFFER.encode();
        link.send(Kind.OFFER, offer, 0, offer.length);
        assertThat(link.receive().kind()).isEqualTo(Kind.ACCEPT);
        return link;
    }

    @Test
    void aFolderTooDeepForASocketWorksAndIsPrivate() throws IOException {
        folder = folder.resolve("deep".repeat(40));
        Path socket;
        try (Listener listener = Listener.start(folder, host(caller -> 7))) {
            socket = folder.toFile().listFiles()[0].toPath().toRealPath();

            assertThat(client().run(OFFER)).hasValue(7);
            assertThat(Files.getPosixFilePermissions(folder))
                    .isEqualTo(Files.getPosixFilePermissions(socket.getParent()))
                    .isEqualTo(PosixFilePermissions.fromString("rwx------"));
        }
        assertThat(folder).isEmptyDirectory();
        assertThat(socket.getParent()).doesNotExist();
    }

    @Test
    void anotherUsersCommandIsNotTaken() throws IOException {
        try (Listener listener = Listener.start(folder, host(caller -> 0), () -> "somebody else")) {
            assertThat(client().run(OFFER)).isEmpty();
            assertThat(runs).hasValue(0);
        }
    }

    @Test
    void anotherUsersServerIsNotOfferedTheCommand() throws IOException {
        try (Listener listener = Listener.start(folder, host(caller -> 0))) {
            ThinClient client = client();

            assertThat(client.run(OFFER, () -> "somebody else")).isEmpty();
            assertThat(client.reason()).isEqualTo("a server is another user's");
        }
    }

    @Test
    void aDeadOrSilentServerIsPassedOver() throws IOException {
        Path dead;
        try (ServerSocketChannel killed = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            dead = SocketFile.bind(killed, folder);
        }
        try (ServerSocketChannel silent = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            Path live = SocketFile.bind(silent, folder);
            assertThat(client().run(OFFER)).isEmpty();

            for (File entry : folder.toFile().listFiles()) {
                assertThat(entry.setLastModified(1000)).isTrue();
            }
            Listener.start(folder, host(caller -> 0)).close();

            assertThat(dead).doesNotExist();
            assertThat(live).exists();
            assertThat(err.size()).isZero();
        }
    }

    @Test
    void nothingRunsForAClientThatGaveUp() throws IOException, InterruptedException {
        try (Listener listener = Listener.start(folder, host(caller -> 0))) {
            accepted().close();
            while (listener.running() > 0) {
                Thread.sleep(5);
            }

            assertThat(runs).hasValue(0);
        }
    }

    @Test
    void aCommandWhoseServerStopsFailsAndIsNotRunAgain() throws IOException {
        try (Listener first = Listener.start(folder, host(caller -> stopped.join()));
                Listener second = Listener.start(folder, host(caller -> stopped.join()))) {
            CompletableFuture<OptionalInt> status = CompletableFuture.supplyAsync(() -> client().run(OFFER));
            started.join();
            (first.running() == 0 ? second : first).close();

            assertThat(status.join()).hasValue(1);
            assertThat(runs).hasValue(1);
            assertThat(err.toString(UTF_8)).contains("may or may not have been committed");
        }
    }

    @Test
    void aSignalStopsTheCommandWhichStillAnswers() throws IOException {
        try (Listener listener = Listener.start(folder, host(caller -> stopped.join()));
                Link link = accepted()) {
            link.send(Kind.GO);
            link.send(Kind.SIGNAL);

            assertThat(link.receive().number()).isEqualTo(9);
        }
    }

    @Test
    void theInputOfAVanishedClientFailsRatherThanEnds() throws IOException {
        CompletableFuture<Integer> read = new CompletableFuture<>();
        Host reader = host(caller -> {
            try {
                read.complete(caller.in().read());
            } catch (IOException failure) {
                read.completeExceptionally(failure);
            }
            return stopped.join();
        });
        try (Listener listener = Listener.start(folder, reader)) {
            try (Link link = accepted()) {
                link.send(Kind.GO);
                assertThat(link.receive().kind()).isEqualTo(Kind.READ);
            }

            assertThatThrownBy(read::join).hasMessageContaining("the client has gone");
            stopped.join();
        }
    }

    @Test
    void aProcessWithOtherTraitsIsDeclined() throws IOException {
        Map<String, String> traits = new HashMap<>(OFFER.traits());
        traits.put("HADOOP_USER_NAME", "someone");
        try (Listener listener = Listener.start(folder, host(caller -> 0))) {
            ThinClient client = client();

            assertThat(client.run(new Offer(OFFER.arguments(), "/", 0, Map.of(), Map.of(), traits)))
                    .isEmpty();
            assertThat(client.reason()).isEqualTo("the server differs in HADOOP_USER_NAME");
        }
    }

    @Test
    void onlyTheCallersJvmOptionsMustMatch() {
        Map<String, String> options = Map.of("QUERN_JAVA_OPTS", "-Xmx9g");

        assertThat(Traits.difference(options, Map.of())).isEmpty();
        assertThat(Traits.difference(options, options)).isEmpty();
        assertThat(Traits.difference(Map.of(), options)).isPresent();
        assertThat(Traits.difference(Map.of("HADOOP_CONF_DIR", "/etc"), Map.of()))
                .isPresent();
    }

    @Test
    void aNewBuildOrSiteFileChangesTheClassPathsStamp() throws IOException {
        Path jar = Files.createFile(folder.resolve("quern.jar"));
        String path = jar + File.pathSeparator + folder;
        String first = Traits.classPath(path);
        Files.createFile(folder.resolve("quern.properties"));
        assertThat(Traits.classPath(path)).isEqualTo(first);

        Files.createFile(folder.resolve("core-site.xml"));
        String second = Traits.classPath(path);
        Files.setLastModifiedTime(jar, FileTime.fromMillis(1000));

        assertThat(second).isNotEqualTo(first).isNotEqualTo(Traits.classPath(path));
    }
}

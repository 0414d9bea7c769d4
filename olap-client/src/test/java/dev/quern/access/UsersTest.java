package dev.quern.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.quern.session.Engine;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UsersTest {
    @TempDir
    Path folder;

    private Path warehouse;
    private Engine engine;
    private Users users;

    @BeforeEach
    void open() {
        warehouse = folder.resolve("warehouse");
        engine = Engine.open(warehouse.toString(), Map.of());
        users = engine.users();
    }

    @AfterEach
    void close() {
        engine.close();
    }

    /** It shares nothing with the others but the files, as in another process. */
    private Users elsewhere() {
        return new Users(warehouse.toString(), engine.store());
    }

    private static void create(Users in, String name, Role role) {
        in.change(edits -> edits.create(name, role, Verifier.of("pencil")));
    }

    private static List<Path> files(Path root) throws IOException {
        try (Stream<Path> all = Files.walk(root)) {
            return all.filter(Files::isRegularFile).toList();
        }
    }

    private static String mode(Path path) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
    }

    private static <T> List<T> race(int threads, IntFunction<T> work) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try {
            List<T> results = new ArrayList<>();
            for (Future<T> result : pool.invokeAll(IntStream.range(0, threads)
                    .<Callable<T>>mapToObj(i -> () -> work.apply(i))
                    .toList())) {
                results.add(result.get());
            }
            return results;
        } finally {
            pool.shutdown();
        }
    }

    @Test
    void onlyTheOwnerCanReadVerifiersAndNoFileHasThePassword() throws IOException {
        Files.createDirectories(warehouse.resolve("quern.users"));
        create(users, "ann", Role.READER);

        assertThat(mode(warehouse.resolve("quern.users"))).isEqualTo("rwx------");
        assertThat(files(warehouse)).singleElement().satisfies(file -> {
            assertThat(mode(file)).isEqualTo("rw-------");
            assertThat(file).content().contains("SCRAM-SHA-256$4096:").doesNotContain("pencil");
        });
    }

    @Test
    void aChangeByRootLeavesTheUsersReadableByTheirOwner() throws IOException {
        assumeTrue(Files.getOwner(folder).getName().equals("root"));
        Path stored = Files.createDirectories(warehouse.resolve("quern.users"));
        Files.setAttribute(stored, "unix:uid", 4242);

        create(users, "ann", Role.READER);

        assertThat(Files.getAttribute(files(stored).get(0), "unix:uid")).isEqualTo(4242);
    }

    @Test
    void readingWritesNothing() {
        assertThat(users.all()).isEmpty();
        assertThat(users.login("ann").accept("pencil")).isEmpty();
        assertThat(warehouse).doesNotExist();
    }

    /** The exchange is the example of RFC 7677, and the verifier is that of its password and salt. */
    @Test
    void aProofIsCheckedAgainstAVerifierThatAClientMade() {
        Base64.Decoder base64 = Base64.getDecoder();
        users.change(edits -> edits.create(
                "user",
                Role.READER,
                Verifier.of("SCRAM-SHA-256$4096:W22ZaJ0SNY7soEsUEjb6gQ==$WG5d8oPm3OtcPnkdi4Uo7BkeZkBFzpcXkuLmtbsT4qY="
                        + ":wfPLwcE6nTWhTAmQ7tl2KeoiWGPlZqQxSrmfPwDl2dU=")));
        String nonce = "rOprNGfwEbeRWgbNEkqO%hvYDpWUa2RaTCAfuxFIlj)hNlF$k0";
        String exchange =
                "n=user,r=rOprNGfwEbeRWgbNEkqO,r=" + nonce + ",s=W22ZaJ0SNY7soEsUEjb6gQ==,i=4096,c=biws,r=" + nonce;
        byte[] proof = base64.decode("dHzbZapWIk4jUhN+Ute9ytag9zjfMHgsqmmiz7AndVQ=");
        Login login = users.login("USER");

        assertThat(login.accept(exchange, proof)).map(User::name).contains("user");
        assertThat(login.serverSignature(exchange))
                .isEqualTo(base64.decode("6rriTRBi23WpRR/wtup+mMhUZUn/dB5nLTJRsjl95G4="));
        assertThat(login.accept("pencil")).isPresent();
        assertThat(login.accept(exchange + "x", proof)).isEmpty();
        assertThat(login.accept(exchange, new byte[3])).isEmpty();
    }

    @Test
    void anUnknownNameLooksLikeAKnownOne() {
        create(users, "ann", Role.READER);
        Login unknown = users.login("nobody");
        create(users, "bob", Role.READER);

        assertThat(unknown.salt())
                .hasSameSizeAs(users.login("ann").salt())
                .isEqualTo(elsewhere().login("NOBODY").salt())
                .isNotEqualTo(users.login("nobody2").salt());
        assertThat(unknown.iterations()).isEqualTo(users.login("ann").iterations());
        assertThat(unknown.accept("pencil")).isEmpty();
    }

    @Test
    void racingChangesAreAllKeptAndOldVersionsGo() throws Exception {
        race(4, thread -> {
            Users own = elsewhere();
            for (int i = 0; i < 10; i++) {
                String name = "u" + thread + "_" + i;
                own.change(edits -> edits.create(name, Role.READER, null));
            }
            return thread;
        });

        assertThat(users.all()).hasSize(40).extracting(User::oid).doesNotHaveDuplicates();
        assertThat(files(warehouse)).hasSize(32);
    }

    @Test
    void aProcessThatSleptThroughManyChangesNeitherMissesNorUndoesThem() {
        create(users, "ann", Role.READER);
        Users idle = elsewhere();
        assertThat(idle.all()).hasSize(1);

        AtomicBoolean stalled = new AtomicBoolean();
        elsewhere().change(edits -> {
            if (!stalled.getAndSet(true)) {
                IntStream.range(0, 35).forEach(i -> users.change(other -> other.create("u" + i, Role.READER, null)));
            }
            edits.create("late", Role.READER, null);
        });

        assertThat(idle.all()).hasSize(37);
    }

    @Test
    void twoAdminsCannotDropEachOther() {
        create(users, "ann", Role.ADMIN);
        create(users, "bob", Role.ADMIN);

        assertThatThrownBy(() -> elsewhere().change(edits -> {
                    edits.drop("ann");
                    if (edits.exists("bob")) {
                        users.change(other -> other.drop("bob"));
                    }
                }))
                .hasMessageContaining("no admin who can log in");
        assertThat(users.all()).extracting(User::name).containsExactly("ann");
    }

    @Test
    void aDamagedFileLetsNobodyInAndShowsNoVerifier() throws IOException {
        create(users, "ann", Role.READER);
        Path file = files(warehouse).get(0);
        String text = Files.readString(file);

        for (String damaged :
                List.of("", "null", text.substring(0, text.length() - 20), text.replace("\"limited\":false,", ""))) {
            Files.writeString(file, damaged);
            assertThatThrownBy(() -> elsewhere().login("ann"))
                    .isInstanceOfSatisfying(
                            QuernException.class,
                            failure -> assertThat(failure.code()).isEqualTo(ErrorCode.DAMAGED_DATA))
                    .hasMessageNotContaining("SCRAM");
        }
        Files.writeString(file, text.replace("\"format\":1", "\"format\":2"));
        assertThatThrownBy(() -> elsewhere().all()).hasMessageContaining("newer version");
    }

    @Test
    void onlyTheFirstStartTakesThePasswordFromTheEnvironment() {
        Path passwords = folder.resolve("passwords");

        assertThat(FirstUser.ensure(users, "first", passwords)).contains("Created");
        assertThat(FirstUser.ensure(users, "first", passwords)).isEmpty();
        assertThat(FirstUser.ensure(users, "second", passwords)).contains("ignored");
        assertThat(users.login("quern").accept("first")).map(User::role).contains(Role.ADMIN);

        create(users, "ann", Role.ADMIN);
        users.change(edits -> edits.drop("quern"));
        assertThat(FirstUser.ensure(users, null, passwords)).isEmpty();
        assertThat(users.find("quern")).isEmpty();
        assertThat(passwords).doesNotExist();
    }

    @Test
    void serversThatStartTogetherLeaveOneRandomPasswordThatWorks() throws Exception {
        Path passwords = folder.resolve("passwords");
        List<String> told = race(4, thread -> FirstUser.ensure(elsewhere(), "", passwords));

        assertThat(files(passwords)).hasSize(1);
        Path file = files(passwords).get(0);
        String password = Files.readString(file).strip();
        assertThat(mode(file)).isEqualTo("rw-------");
        assertThat(users.login("quern").accept(password)).isPresent();
        assertThat(told).filteredOn(text -> text.startsWith("Created")).hasSize(1);
        assertThat(FirstUser.ensure(users, null, passwords))
                .endsWith(file.toString())
                .doesNotContain(password);

        users.change(edits -> edits.setPassword("quern", Verifier.of("another")));
        assertThat(FirstUser.ensure(users, null, passwords)).isEmpty();
    }

    @Test
    void noUserIsMadeWhosePasswordCouldNotBeKept() throws IOException {
        Path blocked = Files.createFile(folder.resolve("file")).resolve("passwords");

        assertThatThrownBy(() -> FirstUser.ensure(users, null, blocked)).hasMessageContaining("set QUERN_PASSWORD");
        assertThat(users.all()).isEmpty();
    }
}

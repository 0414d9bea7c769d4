package dev.quern.access;

import dev.quern.account.UserFolder;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import dev.quern.type.Reasons;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The admin that a server's first start creates. */
public final class FirstUser {
    private static final String NAME = User.OWNER.name();
    private static final int PASSWORD_BYTES = 16;

    private FirstUser() {}

    /**
     * Creates the user, unless a server has started on this warehouse before.
     *
     * @param password QUERN_PASSWORD; if it is null or empty, a random one is kept in a file
     * @return a sentence for whoever starts the server, or nothing
     */
    public static String ensure(Users users, @Nullable String password) {
        return ensure(users, password, UserFolder.path().resolve("passwords"));
    }

    /** The folder is not in the warehouse, so that no copy or backup of that holds a password. */
    static String ensure(Users users, @Nullable String password, Path folder) {
        boolean first = !users.roster().served;
        if (password != null && !password.isEmpty()) {
            if (first && create(users, password)) {
                return "Created the user \"%s\", with the password in QUERN_PASSWORD.".formatted(NAME);
            }
            return users.login(NAME).accept(password).isPresent()
                    ? ""
                    : "QUERN_PASSWORD is ignored, since it counts only when the first start creates the user \"%s\". ALTER USER changes a password."
                            .formatted(NAME);
        }
        Path file = folder.resolve(
                UUID.nameUUIDFromBytes(users.warehouse().getBytes(StandardCharsets.UTF_8)) + ".password");
        try {
            if (first && createAtRandom(users, file)) {
                return "Created the user \"%s\". Its password is in %s".formatted(NAME, file);
            }
            return Files.isReadable(file)
                            && users.login(NAME)
                                    .accept(Files.readString(file).strip())
                                    .isPresent()
                    ? "The password of the user \"%s\" is in %s".formatted(NAME, file)
                    : "";
        } catch (IOException e) {
            throw new QuernException(
                    ErrorCode.IO_ERROR,
                    "cannot keep a password in %s (%s); set QUERN_PASSWORD or QUERN_STATE_DIR"
                            .formatted(folder, Reasons.of(e)),
                    e);
        }
    }

    /** The password is on the disk before it counts, and of servers that race only the winner's stays. */
    private static boolean createAtRandom(Users users, Path file) throws IOException {
        String password = HexFormat.of().formatHex(Verifier.random(PASSWORD_BYTES));
        return UserFolder.writeSecret(file, password + "\n", () -> create(users, password));
    }

    private static boolean create(Users users, String password) {
        Verifier verifier = Verifier.of(password);
        AtomicBoolean created = new AtomicBoolean();
        users.change(edits -> {
            created.set(edits.markServed() && !edits.exists(NAME));
            if (created.get()) {
                edits.create(NAME, Role.ADMIN, verifier);
            }
        });
        return created.get();
    }
}

package dev.quern.access;

import dev.quern.type.ErrorCode;
import dev.quern.type.Names;
import dev.quern.type.QuernException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The changes that {@link Users#change} offers, and the rules that they keep. */
public final class UserEdits {
    /** PostgreSQL's, to which clients may cut a name. */
    private static final int MAX_NAME_BYTES = 63;

    /** GRANT and ALTER USER read these as something else. */
    private static final Set<String> RESERVED =
            Set.of("public", "all", "none", "current_user", "current_role", "session_user");

    private final Roster roster;

    UserEdits(Roster roster) {
        this.roster = roster;
    }

    public boolean exists(String name) {
        return roster.entries.containsKey(Names.fold(name));
    }

    /** A user without a password cannot log in. */
    public void create(String name, Role role, @Nullable Verifier password) {
        checkName(name);
        if (exists(name)) {
            throw new QuernException(ErrorCode.DUPLICATE_USER, "user \"%s\" already exists".formatted(name));
        }
        int oid = isOwners(name) ? User.OWNER.oid() : roster.nextOid++;
        long now = ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());
        put(new Roster.Entry(oid, name, role, Grants.ALL, now, text(password)));
    }

    /** Changes a role or grants, and returns the user as changed. */
    public User alter(String name, UnaryOperator<User> change) {
        Roster.Entry entry = entry(name);
        User changed = change.apply(entry.user());
        put(new Roster.Entry(changed, entry.verifier()));
        return changed;
    }

    public void setPassword(String name, @Nullable Verifier password) {
        put(new Roster.Entry(entry(name).user(), text(password)));
    }

    public void drop(String name) {
        roster.entries.remove(Names.fold(entry(name).name()));
    }

    /** Notes that a server has started, and says whether it is the first. */
    boolean markServed() {
        boolean first = !roster.served;
        roster.served = true;
        return first;
    }

    private void put(Roster.Entry entry) {
        // The owner's statements are logged under this name, and a user may read the log of its own.
        if (isOwners(entry.name()) && entry.role() != Role.ADMIN) {
            throw new QuernException(
                    ErrorCode.INVALID_PARAMETER,
                    "\"%s\" is the name of the warehouse's owner, so that user can only be an admin"
                            .formatted(entry.name()));
        }
        roster.put(entry);
    }

    private Roster.Entry entry(String name) {
        Roster.Entry entry = roster.entries.get(Names.fold(name));
        if (entry == null) {
            throw new QuernException(
                    ErrorCode.UNKNOWN_USER,
                    "there is no user \"%s\".%s".formatted(name, Names.suggestion(name, roster.entries.keySet())));
        }
        return entry;
    }

    private static void checkName(String name) {
        if (name.isBlank()
                || name.getBytes(StandardCharsets.UTF_8).length > MAX_NAME_BYTES
                || name.chars().anyMatch(Character::isISOControl)) {
            throw new QuernException(
                    ErrorCode.INVALID_NAME,
                    "a user's name is 1 to %d bytes of UTF-8, with no control characters".formatted(MAX_NAME_BYTES));
        } else if (RESERVED.contains(Names.fold(name))) {
            throw new QuernException(
                    ErrorCode.INVALID_NAME, "\"%s\" is reserved, and cannot name a user".formatted(name));
        }
    }

    private static boolean isOwners(String name) {
        return Names.same(name, User.OWNER.name());
    }

    private static String text(@Nullable Verifier password) {
        return password == null ? "" : password.text();
    }
}

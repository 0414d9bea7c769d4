package dev.quern.sql;

import dev.quern.access.Grants;
import dev.quern.access.Role;
import dev.quern.access.Verifier;
import dev.quern.sql.Statement.Located;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A change to the users. No name in it has been looked for. */
public sealed interface UserCommand {
    /** A user without a password cannot log in. */
    record Create(
            Located<String> user,
            boolean ifNotExists,
            Role role,
            @Nullable Verifier password) implements UserCommand {}

    /** A null role stays as it is. A password that is set to null is taken away. */
    record Alter(
            Located<String> user,
            @Nullable Role role,
            boolean setsPassword,
            @Nullable Verifier password) implements UserCommand {}

    record Drop(List<Located<String>> users, boolean ifExists) implements UserCommand {}

    /** An empty list stands for ALL SCHEMAS. */
    record Grant(List<Located<String>> schemas, Grants.Level level, List<Located<String>> users)
            implements UserCommand {}

    /** An empty list stands for ALL SCHEMAS. */
    record Revoke(List<Located<String>> schemas, List<Located<String>> users) implements UserCommand {}
}

package dev.quern.catalog;

import dev.quern.access.Role;
import dev.quern.access.User;
import dev.quern.catalog.SystemTable.Column;
import dev.quern.type.DataType;
import dev.quern.type.Value;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** {@code sys.users}: all users for an admin, and for anyone else that user alone. */
final class UserRows {
    static final SystemTable TABLE = new SystemTable(
            "users",
            List.of(
                    new Column("name", DataType.VARCHAR),
                    new Column("role", DataType.VARCHAR),
                    new Column("can_log_in", DataType.BOOLEAN),
                    new Column("reads", DataType.VARCHAR),
                    new Column("writes", DataType.VARCHAR),
                    new Column("created_at", DataType.TIMESTAMPTZ)),
            UserRows::gather);

    private UserRows() {}

    private static void gather(Catalog catalog, Consumer<List<Value>> rows) {
        for (User user : catalog.users()) {
            if (!user.isOwner()) {
                rows.accept(List.of(
                        Value.of(user.name()),
                        Value.of(user.role().word()),
                        Value.of(user.canLogIn() ? 1L : 0L),
                        schemas(user, user::mayRead),
                        user.role() == Role.READER ? Value.of("") : schemas(user, user::mayWrite),
                        Value.of(user.createdMicros())));
            }
        }
    }

    private static Value schemas(User user, Predicate<String> allowed) {
        return Value.of(
                user.isLimited()
                        ? user.grants().schemas().keySet().stream()
                                .filter(allowed)
                                .collect(Collectors.joining(", "))
                        : "*");
    }
}

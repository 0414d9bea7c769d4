package dev.quern.statement;

import dev.quern.access.User;
import dev.quern.access.UserEdits;
import dev.quern.access.Users;
import dev.quern.sql.UserCommand;
import dev.quern.table.Warehouse;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A transaction's changes to users and grants. Each is tried at once, and all are made again, as one, at the commit. */
public final class PendingUsers {
    private final Warehouse warehouse;
    private final List<UserCommand> commands = new ArrayList<>();
    private @Nullable Users changed;

    PendingUsers(Warehouse warehouse) {
        this.warehouse = warehouse;
    }

    public Outcome add(UserCommand command, Users users, ResultSink sink) {
        UserChanges latest = new UserChanges(warehouse);
        users.preview(edits -> {
            apply(edits);
            latest.apply(command, edits);
        });
        commands.add(command);
        changed = users;
        return latest.report(sink);
    }

    /** The users as the transaction sees them. */
    public List<User> all(Users users) {
        return isEmpty() ? users.all() : users.preview(this::apply);
    }

    boolean isEmpty() {
        return commands.isEmpty();
    }

    /** The result takes back what is added after now. */
    Runnable mark() {
        int size = commands.size();
        return () -> commands.subList(size, commands.size()).clear();
    }

    void commit() {
        if (changed != null && !isEmpty()) {
            changed.change(this::apply);
        }
    }

    private void apply(UserEdits edits) {
        commands.forEach(command -> new UserChanges(warehouse).apply(command, edits));
    }
}

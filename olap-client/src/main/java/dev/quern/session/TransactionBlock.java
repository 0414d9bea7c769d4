package dev.quern.session;

import dev.quern.access.User;
import dev.quern.statement.Execution;
import dev.quern.statement.OpenTransaction;
import dev.quern.table.CommittedWarehouse;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One transaction of a connection, from its start to its end: its modes, savepoints and work. */
final class TransactionBlock {
    private static final int MAX_SAVEPOINTS = 100_000;

    private final CommittedWarehouse warehouse;
    private final TransactionListener listener;
    private final Runnable undo;
    private final List<Savepoint> savepoints = new ArrayList<>();

    /** What {@code now()} gives. */
    final long startMicros = ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());

    /** Whether BEGIN has made it last beyond the client's message. */
    boolean explicit;

    boolean failed;

    /** Whether the running statement of an implicit one commits by itself. */
    boolean suspended;

    /** The rights under which it first wrote, which its commit needs too. */
    @Nullable
    User writer;

    /** In words, what an implicit one has had to commit already. */
    final Set<String> committed = new LinkedHashSet<>();

    private OpenTransaction work;
    private TransactionModes modes;
    private boolean queried;

    private record Savepoint(String name, TransactionModes modes, Runnable work, Runnable undo) {}

    TransactionBlock(CommittedWarehouse warehouse, TransactionModes modes, TransactionListener listener) {
        this.warehouse = warehouse;
        this.modes = modes;
        this.listener = listener;
        this.undo = listener.mark();
        this.work = newWork();
    }

    private OpenTransaction newWork() {
        OpenTransaction fresh = new OpenTransaction(warehouse);
        fresh.stored().isolate(modes.level());
        return fresh;
    }

    OpenTransaction work() {
        return work;
    }

    TransactionModes modes() {
        return modes;
    }

    /** Notes that a statement looks at tables. */
    void query() {
        queried = true;
        work.stored().start();
    }

    void set(Map<String, String> changed) {
        TransactionModes next = modes.with(changed);
        boolean late = queried || !savepoints.isEmpty();
        if (late && !next.isolation().equals(modes.isolation())) {
            throw tooLate("the isolation level can be set");
        } else if (late && modes.readOnly() && !next.readOnly()) {
            throw tooLate("a transaction can be made READ WRITE");
        }
        modes = next;
        work.stored().isolate(next.level());
    }

    private static QuernException tooLate(String what) {
        return new QuernException(ErrorCode.IN_TRANSACTION, what + " only before the first query or savepoint.");
    }

    void save(String name) {
        if (savepoints.size() == MAX_SAVEPOINTS) {
            throw new QuernException(
                    ErrorCode.LIMIT_EXCEEDED, "a transaction keeps at most 100,000 savepoints. RELEASE some.");
        }
        savepoints.add(new Savepoint(name, modes, work.mark(), listener.mark()));
    }

    void release(String name) {
        savepoints.subList(find(name), savepoints.size()).clear();
    }

    void rollBackTo(String name) {
        int position = find(name);
        Savepoint savepoint = savepoints.get(position);
        savepoints.subList(position + 1, savepoints.size()).clear();
        savepoint.undo.run();
        savepoint.work.run();
        modes = savepoint.modes;
        failed = false;
    }

    private int find(String name) {
        for (int position = savepoints.size() - 1; position >= 0; position--) {
            if (savepoints.get(position).name.equals(name)) {
                return position;
            }
        }
        throw new QuernException(ErrorCode.UNKNOWN_SAVEPOINT, "savepoint \"%s\" does not exist.".formatted(name));
    }

    /** Commits the work so far, says so, and goes on with none. */
    void commitSoFar(User user, Execution execution, Consumer<String> notices) {
        Optional<String> changed = work.changed();
        listener.committingPart();
        publish(user, execution, notices);
        work = newWork();
        changed.ifPresent(what -> {
            committed.add("the changes to " + what);
            notices.accept(
                    "the changes to %s were committed before this statement, and a later error will not undo them"
                            .formatted(what));
        });
    }

    /** Drivers report a whole batch as failed, and scripts read no notices, so the error names what a retry would repeat. */
    QuernException withWhatStays(QuernException failure) {
        if (committed.isEmpty()) {
            return failure;
        }
        QuernException told = new QuernException(
                failure.code(),
                "%s (Already committed: %s. Start with BEGIN for all or nothing.)"
                        .formatted(failure.getMessage(), String.join("; ", committed)),
                failure);
        return failure.position() == null ? told : told.at(failure.position());
    }

    /** Ends it. A commit that fails has rolled it back, unless the failure is COMMIT_UNKNOWN. */
    void commit(User user, Execution execution, Consumer<String> notices) {
        try {
            listener.ending();
            publish(user, execution, notices);
        } catch (RuntimeException | Error failure) {
            rollBack();
            throw failure;
        }
    }

    private void publish(User user, Execution execution, Consumer<String> notices) {
        try (OpenTransaction ending = work) {
            if (writer != null && ending.changed().isPresent()) {
                user.checkKeeps(writer);
            }
            ending.commit(execution, notices);
        }
    }

    /** Ends it. The cursors are closed before the files that they read are deleted. */
    void rollBack() {
        try {
            undo.run();
            listener.ending();
        } finally {
            work.close();
        }
    }
}

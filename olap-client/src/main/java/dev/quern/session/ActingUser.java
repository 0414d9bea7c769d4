package dev.quern.session;

import dev.quern.access.User;
import java.util.function.Supplier;

/** A connection's user, with the rights that were found when its latest statement began. Thread-safe. */
final class ActingUser implements Supplier<User> {
    private final Engine engine;
    private final User loggedIn;
    private volatile User acting;

    ActingUser(Engine engine, User loggedIn) {
        this.engine = engine;
        this.loggedIn = loggedIn;
        this.acting = loggedIn;
    }

    @Override
    public User get() {
        return acting;
    }

    /** With the rights of this moment. Fails with LOGIN_FAILED once the user has been dropped. */
    User latest() {
        return loggedIn.isOwner() ? loggedIn : engine.users().current(loggedIn);
    }

    void refresh() {
        acting = latest();
    }
}

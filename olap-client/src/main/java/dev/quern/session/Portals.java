package dev.quern.session;

import dev.quern.plan.Expr;
import dev.quern.sql.Prepared;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One connection's portals and cursors, which share their names. Names are compared exactly. */
public final class Portals {
    private static final int MOST = 1_000;

    /** Each has a thread. */
    private static final int MOST_PAUSED = 64;

    private final Connection connection;
    private final Map<String, Portal> byName = new HashMap<>();

    Portals(Connection connection) {
        this.connection = connection;
    }

    /** Nothing runs before the first fetch. The portal with the empty name is replaced. */
    public Portal bind(String name, Prepared statement, List<Expr.Literal> values) {
        if (name.isEmpty()) {
            close(name);
        } else if (byName.containsKey(name)) {
            throw new QuernException(ErrorCode.DUPLICATE_CURSOR, "cursor \"%s\" already exists.".formatted(name));
        } else if (byName.size() >= MOST) {
            throw new QuernException(ErrorCode.LIMIT_EXCEEDED, "a connection keeps at most 1,000 portals. Close some.");
        }
        Portal portal = new Portal(connection, statement.with(values), statement.result());
        byName.put(name, portal);
        return portal;
    }

    public Portal get(String name) {
        Portal portal = byName.get(name);
        if (portal == null) {
            throw new QuernException(ErrorCode.UNKNOWN_CURSOR, "cursor \"%s\" does not exist.".formatted(name));
        }
        return portal;
    }

    /** Does nothing if there is none. */
    public void close(String name) {
        Portal portal = byName.remove(name);
        if (portal != null) {
            portal.close();
        }
    }

    /** Closes those that end with their transaction. */
    public void closeUnheld() {
        closeAll();
    }

    void closeAll() {
        List.copyOf(byName.keySet()).forEach(this::close);
    }

    void checkRoomToPause() {
        if (byName.values().stream().filter(Portal::isPaused).count() >= MOST_PAUSED) {
            throw new QuernException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "a connection has at most %d cursors with rows left to fetch. Close some.".formatted(MOST_PAUSED));
        }
    }
}

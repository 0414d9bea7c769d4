package dev.quern.session;

import dev.quern.sql.Prepared;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** One connection's prepared statements, whether PREPARE or the protocol made them. Names are compared exactly. */
public final class PreparedStatements {
    private static final int MOST = 10_000;
    private static final long MOST_CHARACTERS = 64L << 20;

    private final Map<String, Prepared> byName = new HashMap<>();
    private final KeptText kept;
    private long characters;
    private Consumer<String> removal = name -> {};

    PreparedStatements(KeptText kept) {
        this.kept = kept;
    }

    /** For a front end that keeps more about each statement. The listener gets the name. */
    public void onRemoval(Consumer<String> listener) {
        removal = listener;
    }

    /** The one with the empty name is replaced. */
    public void add(String name, Prepared statement) {
        if (name.isEmpty()) {
            remove(name);
        } else if (byName.containsKey(name)) {
            throw new QuernException(
                    ErrorCode.DUPLICATE_STATEMENT, "prepared statement \"%s\" already exists.".formatted(name));
        } else if (byName.size() >= MOST || characters + size(name, statement) > MOST_CHARACTERS) {
            throw new QuernException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "a connection keeps at most 10,000 prepared statements, of 64 MB together. DEALLOCATE some.");
        }
        kept.add(size(name, statement));
        byName.put(name, statement);
        characters += size(name, statement);
    }

    public Prepared get(String name) {
        Prepared statement = byName.get(name);
        if (statement == null) {
            throw new QuernException(
                    ErrorCode.UNKNOWN_STATEMENT, "prepared statement \"%s\" does not exist.".formatted(name));
        }
        return statement;
    }

    /** Does nothing if there is none. */
    public void remove(String name) {
        Prepared removed = byName.remove(name);
        removal.accept(name);
        if (removed != null) {
            characters -= size(name, removed);
            kept.remove(size(name, removed));
        }
    }

    /** Of those that have names, in their order. */
    Map<String, String> texts() {
        Map<String, String> texts = new TreeMap<>();
        byName.forEach((name, statement) -> texts.put(name, statement.text().text()));
        texts.remove("");
        return texts;
    }

    /** The unnamed one is the protocol's own, and stays. */
    void removeNamed() {
        List.copyOf(byName.keySet()).stream().filter(name -> !name.isEmpty()).forEach(this::remove);
    }

    private static long size(String name, Prepared statement) {
        return (long) name.length()
                + statement.text().text().length()
                + statement.parameterTypes().size();
    }
}

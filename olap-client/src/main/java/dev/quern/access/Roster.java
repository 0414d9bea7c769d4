package dev.quern.access;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.quern.type.ErrorCode;
import dev.quern.type.Names;
import dev.quern.type.QuernException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** All users as they are stored, in JSON. One that has been shared between threads is not changed. */
final class Roster {
    private static final int FORMAT = 1;

    /** Above the oids of PostgreSQL's own objects. */
    private static final int FIRST_OID = 16384;

    /** A field that is missing must not come to mean "no limit". */
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .build();

    /** The verifier is empty if there is no password. */
    record Entry(int oid, String name, Role role, Grants grants, long createdMicros, String verifier) {
        Entry(User user, String verifier) {
            this(user.oid(), user.name(), user.role(), user.grants(), user.createdMicros(), verifier);
        }

        User user() {
            return new User(oid, name, role, grants, createdMicros, !verifier.isEmpty());
        }
    }

    record Stored(int format, byte[] secret, int nextOid, boolean served, List<Entry> users) {}

    /** By folded name. */
    final SortedMap<String, Entry> entries = new TreeMap<>();

    /** From which the salts of unknown users are made. */
    final byte[] secret;

    int nextOid;

    /** Whether a server has ever started. */
    boolean served;

    private Roster(Stored stored) {
        stored.users().forEach(this::put);
        this.secret = stored.secret();
        this.nextOid = stored.nextOid();
        this.served = stored.served();
    }

    static Roster parse(String text, String folder) {
        if (text.isEmpty()) {
            return new Roster(new Stored(FORMAT, Verifier.random(Verifier.KEY_BYTES), FIRST_OID, false, List.of()));
        }
        try {
            JsonNode tree = JSON.readTree(text);
            if (tree.path("format").asInt() > FORMAT) {
                throw new QuernException(
                        ErrorCode.NOT_SUPPORTED, "the users in %s need a newer version of Quern".formatted(folder));
            }
            if (tree.isObject()) {
                return new Roster(JSON.treeToValue(tree, Stored.class));
            }
        } catch (JsonProcessingException | IllegalArgumentException damaged) {
            // Reported below without this cause, which may quote a verifier.
        }
        throw new QuernException(
                ErrorCode.DAMAGED_DATA,
                "the newest file in %s is damaged; delete it to go back to the users before the last change"
                        .formatted(folder));
    }

    void put(Entry entry) {
        entries.put(Names.fold(entry.name()), entry);
    }

    List<User> users() {
        return entries.values().stream().map(Entry::user).toList();
    }

    boolean hasAdmin() {
        return users().stream().anyMatch(user -> user.isAdmin() && user.canLogIn());
    }

    String text() {
        try {
            return JSON.writeValueAsString(new Stored(FORMAT, secret, nextOid, served, List.copyOf(entries.values())));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}

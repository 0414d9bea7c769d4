package dev.quern.pgwire;

import dev.quern.type.ErrorCode;
import dev.quern.type.Names;
import java.security.cert.X509Certificate;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * What a client asks for before it logs in.
 *
 * @param settings its other start-up parameters, with those in {@code options}
 * @param certificate the server's, if the connection is under TLS
 */
record Startup(
        String user,
        String database,
        Map<String, String> settings,
        @Nullable X509Certificate certificate) {
    private static final int MAJOR_VERSION = 3;
    private static final int CANCEL_REQUEST = 1234 << 16 | 5678;
    private static final int TLS_REQUEST = 1234 << 16 | 5679;
    private static final int GSS_REQUEST = 1234 << 16 | 5680;
    private static final String EXTENSION_PREFIX = "_pq_.";

    /** Empty for a request to cancel, which is all that its connection is for. */
    static Optional<Startup> negotiate(Protocol protocol, Link link, MessageReader in, MessageWriter out) {
        X509Certificate certificate = null;
        Set<Integer> asked = new HashSet<>();
        while (true) {
            if (link.peek() != 0) {
                throw Hangup.violation("this port speaks the PostgreSQL protocol, and the client does not");
            }
            Message message = in.untyped();
            int code = message.int32();
            if (code == CANCEL_REQUEST) {
                protocol.cancel(message.int32(), message.int32());
                return Optional.empty();
            } else if ((code != TLS_REQUEST && code != GSS_REQUEST) || certificate != null || !asked.add(code)) {
                if (certificate == null && protocol.tlsRequired()) {
                    throw new Hangup(ErrorCode.LOGIN_FAILED, "this server needs TLS; connect with sslmode=require");
                }
                return Optional.of(read(code, message, certificate, out));
            }
            SSLContext tls = code == TLS_REQUEST ? protocol.tls() : null;
            if (tls != null && link.hasInput()) {
                // Anybody on the way could have put it there, to be taken as if it had come under TLS.
                throw Hangup.violation("the client sent plain data after asking for TLS");
            }
            link.write(new byte[] {(byte) (tls == null ? 'N' : 'S')}, 1);
            if (tls != null) {
                certificate = link.startTls(tls);
            }
        }
    }

    private static Startup read(
            int version, Message message, @Nullable X509Certificate certificate, MessageWriter out) {
        int minor = version & 0xFFFF;
        if (version >>> 16 != MAJOR_VERSION) {
            throw new Hangup(
                    ErrorCode.NOT_SUPPORTED,
                    "unsupported frontend protocol %d.%d: the server supports 3.0".formatted(version >>> 16, minor));
        }
        Map<String, String> given = new LinkedHashMap<>();
        for (String name = message.string(); !name.isEmpty(); name = message.string()) {
            given.put(name, message.string());
        }
        message.end();

        List<String> extensions = given.keySet().stream()
                .filter(name -> name.startsWith(EXTENSION_PREFIX))
                .toList();
        if (minor > 0 || !extensions.isEmpty()) {
            out.begin('v').int32(MAJOR_VERSION << 16).int32(extensions.size());
            extensions.forEach(out::string);
            out.end();
            extensions.forEach(given::remove);
        }

        String user = take(given, "user");
        if (user.isEmpty()) {
            throw new Hangup(ErrorCode.LOGIN_FAILED, "the client named no user");
        }
        if (!Set.of("", "0", "off", "false", "no").contains(Names.fold(take(given, "replication")))) {
            throw new Hangup(ErrorCode.NOT_SUPPORTED, "replication connections are not supported");
        }
        String database = take(given, "database");
        Map<String, String> settings = StartupOptions.parse(take(given, "options"));
        given.forEach((name, value) -> settings.put(Names.fold(name), value));
        return new Startup(user, database, settings, certificate);
    }

    private static String take(Map<String, String> given, String name) {
        return Objects.requireNonNullElse(given.remove(name), "");
    }
}

package dev.quern.cli;

import com.google.common.net.InetAddresses;
import dev.quern.table.TableName;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What {@code --connect} names.
 *
 * @param host in brackets if it is an IPv6 address
 */
record RemoteAddress(
        String user,
        String host,
        int port,
        String database,
        String sslMode,
        @Nullable String rootCertificate) {
    static final String FORM = "postgresql://[USER@]HOST[:PORT][/quern][?sslmode=MODE&sslrootcert=FILE]";

    private static final int DEFAULT_PORT = 5439;
    private static final int MAX_PORT = 65_535;

    /** Not {@link java.net.URI}, which has no host with an underscore, as containers do. */
    private static final Pattern URL = Pattern.compile(
            "(?:(?:jdbc:)?postgres(?:ql)?://)?(?:(?<user>[^@/?]+)@)?"
                    + "(?<host>[\\w.-]+|\\[[\\p{XDigit}:.]+])(?::(?<port>\\d{1,5}))?(?:/(?<database>\\w*))?(?:\\?(?<query>.*))?");

    private static final Pattern PASSWORD = Pattern.compile("(?i)[?&]password=");
    private static final List<String> PARAMETERS = List.of("user", "sslmode", "sslrootcert");
    private static final List<String> SSL_MODES = List.of("verify-full", "verify-ca", "require", "prefer", "disable");

    /** The message of its {@link IllegalArgumentException} never quotes the URL, which may hold a password. */
    static RemoteAddress parse(String url) {
        Matcher parts = URL.matcher(url);
        boolean matches = parts.matches();
        if (PASSWORD.matcher(url).find()
                || (matches
                        && parts.group("user") != null
                        && parts.group("user").contains(":"))) {
            throw new IllegalArgumentException(
                    "--connect takes no password, which other users could see; put it in QUERN_PASSWORD or ~/.pgpass");
        } else if (!matches) {
            throw new IllegalArgumentException("--connect takes " + FORM);
        }
        int port = parts.group("port") == null ? DEFAULT_PORT : Integer.parseInt(parts.group("port"));
        if (port < 1 || port > MAX_PORT) {
            throw new IllegalArgumentException("the port of --connect is from 1 to " + MAX_PORT);
        }
        Map<String, String> parameters = parameters(Objects.requireNonNullElse(parts.group("query"), ""));
        String host = parts.group("host");
        String root = parameters.get("sslrootcert");
        String mode = parameters.getOrDefault("sslmode", isLoopback(host) && root == null ? "prefer" : "verify-full");
        if (!SSL_MODES.contains(mode)) {
            throw new IllegalArgumentException("sslmode is one of " + String.join(", ", SSL_MODES));
        }
        String database = Objects.requireNonNullElse(parts.group("database"), "");
        return new RemoteAddress(
                parts.group("user") == null ? parameters.getOrDefault("user", "quern") : decode(parts.group("user")),
                host,
                port,
                database.isEmpty() ? TableName.DATABASE : database,
                // A certificate that is named must be checked, as libpq does.
                root != null && mode.equals("require") ? "verify-ca" : mode,
                root);
    }

    private static Map<String, String> parameters(String query) {
        Map<String, String> parameters = new HashMap<>();
        for (String parameter : query.isEmpty() ? new String[0] : query.split("&", -1)) {
            String[] parts = parameter.split("=", 2);
            if (parts.length < 2 || !PARAMETERS.contains(parts[0])) {
                throw new IllegalArgumentException("the parameters of --connect are " + String.join(", ", PARAMETERS));
            }
            parameters.put(parts[0], decode(parts[1]));
        }
        return parameters;
    }

    private static String decode(String text) {
        try {
            return URLDecoder.decode(text.replace("+", "%2B"), StandardCharsets.UTF_8);
        } catch (IllegalArgumentException malformed) {
            throw new IllegalArgumentException("in --connect, write % as %25", malformed);
        }
    }

    /** By its spelling alone, since a name service could be made to say so of any name. */
    private static boolean isLoopback(String host) {
        return host.toLowerCase(Locale.ROOT).equals("localhost")
                || (InetAddresses.isUriInetAddress(host)
                        && InetAddresses.forUriString(host).isLoopbackAddress());
    }

    String jdbcUrl() {
        return "jdbc:postgresql://" + host + ":" + port + "/" + database;
    }

    /** The driver's properties for who logs in, and for how the server must prove itself. */
    Properties login() {
        Properties properties = new Properties();
        properties.setProperty("user", user);
        properties.setProperty("sslmode", sslMode);
        // No other method keeps the password from a server that is not what it claims.
        properties.setProperty("requireAuth", "scram-sha-256");
        if (rootCertificate != null) {
            properties.setProperty("sslrootcert", rootCertificate);
        } else if (sslMode.equals("require")) {
            // With no certificate checked, this is what keeps anyone from sitting between.
            properties.setProperty("channelBinding", "require");
        } else if (sslMode.startsWith("verify")
                && !Files.exists(Path.of(System.getProperty("user.home"), ".postgresql", "root.crt"))) {
            properties.setProperty("sslfactory", "org.postgresql.ssl.DefaultJavaSSLFactory");
        }
        return properties;
    }

    @Override
    public String toString() {
        return "postgresql://" + user + "@" + host + ":" + port + "/" + database;
    }
}

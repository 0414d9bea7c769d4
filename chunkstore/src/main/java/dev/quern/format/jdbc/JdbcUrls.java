package dev.quern.format.jdbc;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Keeps the secrets of a JDBC URL out of what the user is shown. */
public final class JdbcUrls {
    /** Drivers take settings after one of these, or with an equals sign in some other way. */
    private static final Pattern SETTINGS = Pattern.compile("(?s)(?:[?;&(]|\\w*=).*");

    private static final Pattern SECRET_SETTING =
            Pattern.compile("(?i)(?:pass\\w*|pwd|secret\\w*|token|key)\\s*=\\s*(?:\\{([^}]*)}|([^&;]*))");

    /** As in //user:password@host, and in Oracle's user/password@host. A port and a path are no password. */
    private static final Pattern LOGIN = Pattern.compile(
            "(?s)^(jdbc:oracle:\\w+:(?=[^@])|[^/@]*//(?![^:/]*:\\d+[/?;,])(?=[^:/?;=]*:))[^:/]*[:/](.*)@");

    private JdbcUrls() {}

    /** The URL without its settings. Where it may hold a login, whose form each driver chooses, only the scheme is safe. */
    public static String shown(String url) {
        return url.contains("@")
                ? url.replaceFirst("(?s)^(jdbc:\\w+)?.*", "$1:...")
                : SETTINGS.matcher(url).replaceFirst("");
    }

    /** A driver's message without the URL's secrets, or the password that was given apart from it. */
    static String withoutSecrets(String message, String url, @Nullable String password) {
        List<String> secrets = new ArrayList<>();
        if (password != null) {
            secrets.add(password);
        }
        SECRET_SETTING
                .matcher(url)
                .results()
                .forEach(found -> secrets.add(found.group(found.group(1) == null ? 2 : 1)));
        LOGIN.matcher(url).results().forEach(found -> secrets.add(found.group(2)));
        String safe = message.replace(url, shown(url));
        for (String secret : secrets) {
            safe = secret.isEmpty() ? safe : safe.replace(secret, "***").replace(decoded(secret), "***");
        }
        return safe;
    }

    private static String decoded(String text) {
        try {
            return URLDecoder.decode(text, StandardCharsets.UTF_8);
        } catch (IllegalArgumentException notEncoded) {
            return text;
        }
    }
}

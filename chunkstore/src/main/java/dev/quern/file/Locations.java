package dev.quern.file;

import java.nio.file.Path;
import java.util.regex.Pattern;

/**
 * Locations of files, as Iceberg and Hadoop write them: a plain path, or a scheme and then a path that is taken as it
 * stands. Nothing is percent-decoded, and neither {@code #} nor {@code ?} is special.
 */
public final class Locations {
    private static final Pattern SCHEME = Pattern.compile("[a-zA-Z][a-zA-Z0-9+.-]+:/");
    private static final Pattern LOCAL_SCHEME = Pattern.compile("(?i)^file:(//(localhost)?)?(?=/)");

    private Locations() {}

    public static boolean isLocal(String location) {
        return !SCHEME.matcher(location).lookingAt()
                || LOCAL_SCHEME.matcher(location).lookingAt();
    }

    /** What a shell means by {@code ~}. Java's own property ignores {@code HOME}, which containers and services set. */
    public static String home() {
        String home = System.getenv("HOME");
        return home == null || home.isEmpty() ? System.getProperty("user.home") : home;
    }

    /** The path of a location that {@link #isLocal}. */
    public static Path localPath(String location) {
        // No shell expands a path in SQL or in a configuration file.
        return location.startsWith("~/")
                ? Path.of(home(), location.substring(2))
                : Path.of(LOCAL_SCHEME.matcher(location).replaceFirst(""));
    }
}

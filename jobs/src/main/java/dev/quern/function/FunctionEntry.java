package dev.quern.function;

import java.util.Set;

/**
 * One form of a function, as {@code sys.functions} and the manual list it.
 *
 * @param signature the call with the types of its arguments, such as {@code sqrt(double)}
 * @param kind {@code scalar}, {@code aggregate}, {@code window} or {@code table}
 */
public record FunctionEntry(String name, String signature, String kind, String description) {
    private static final Set<String> VOLATILE = Set.of("random", "pg_sleep", "set_config");

    /** Whether a scan can test a condition that calls it: so it can if the result depends on one row alone. */
    public boolean isOffloadable() {
        return kind.equals("scalar") && !VOLATILE.contains(name);
    }
}

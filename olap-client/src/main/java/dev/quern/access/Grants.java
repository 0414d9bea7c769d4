package dev.quern.access;

import dev.quern.type.Names;
import java.util.Collection;
import java.util.Collections;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The schemas that a user may use, as far as the role allows.
 *
 * @param limited false until the first grant: every schema may be used
 * @param schemas by folded name
 */
public record Grants(boolean limited, SortedMap<String, Level> schemas) {
    public static final Grants ALL = new Grants(false, new TreeMap<>());
    public static final Grants NONE = new Grants(true, new TreeMap<>());

    public enum Level {
        READ,
        WRITE
    }

    public Grants {
        schemas = Collections.unmodifiableSortedMap(new TreeMap<>(schemas));
    }

    boolean allow(String schema, Level level) {
        Level granted = limited ? schemas.get(Names.fold(schema)) : Level.WRITE;
        return granted != null && granted.compareTo(level) >= 0;
    }

    boolean cover(Grants others) {
        return !limited
                || (others.limited
                        && others.schemas.entrySet().stream()
                                .allMatch(grant -> allow(grant.getKey(), grant.getValue())));
    }

    /** Limited to the schemas granted so far, and these. No level is lowered. */
    public Grants with(Collection<String> more, Level level) {
        SortedMap<String, Level> changed = new TreeMap<>(schemas);
        more.forEach(schema -> changed.compute(Names.fold(schema), (name, old) -> old == Level.WRITE ? old : level));
        return new Grants(true, changed);
    }

    /** Limited to the schemas granted so far, less these. */
    public Grants without(Collection<String> fewer) {
        SortedMap<String, Level> changed = new TreeMap<>(schemas);
        fewer.forEach(schema -> changed.remove(Names.fold(schema)));
        return new Grants(true, changed);
    }
}

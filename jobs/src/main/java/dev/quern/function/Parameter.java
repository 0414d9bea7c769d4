package dev.quern.function;

import dev.quern.type.DataType;
import dev.quern.type.DataType.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a function takes at one position, or returns. */
public enum Parameter {
    BOOLEAN,
    /** Takes an INTEGER as it is. */
    BIGINT,
    /** Of any precision and scale. */
    DECIMAL,
    REAL,
    DOUBLE,
    VARCHAR,
    BYTEA,
    DATE,
    TIME,
    TIMESTAMP,
    TIMESTAMPTZ,
    INTERVAL,
    /** Any type, cast to VARCHAR. */
    PRINTABLE,
    /** Any type, as it is. */
    VALUE,
    /** Any type: all the arguments are cast to the one that they have in common. */
    ANY,
    /** An array. The arrays and elements of a call are cast to have one type of element. */
    ARRAY,
    ELEMENT;

    static final int NO_MATCH = 1000;

    /** The type that arguments are cast to, or null if it depends on them. */
    public @Nullable DataType type() {
        return switch (this) {
            case DECIMAL, VALUE, ANY, ARRAY, ELEMENT -> null;
            case PRINTABLE -> DataType.VARCHAR;
            default -> new DataType(Kind.valueOf(name()), 0, 0);
        };
    }

    /** How far an argument is from this parameter. The overload with the lowest sum is called. */
    int distanceFrom(Kind kind) {
        if (this == ANY || this == VALUE || name().equals(kind.name())) {
            return 0;
        } else if (this == ELEMENT) {
            return kind == Kind.ARRAY ? NO_MATCH : 0;
        } else if (this == ARRAY) {
            // Farther than text, so that 'a' || 1 stays text.
            return kind == Kind.UNKNOWN ? 8 : NO_MATCH;
        } else if (this == PRINTABLE) {
            return 4;
        }
        // Each list holds the implicit conversions, from the most to the least preferred.
        List<Parameter> targets = switch (kind) {
            case INTEGER -> List.of(BIGINT, DECIMAL, DOUBLE);
            case BIGINT -> List.of(DECIMAL, DOUBLE);
            case DECIMAL, REAL -> List.of(DOUBLE);
            case DATE -> List.of(TIMESTAMP, TIMESTAMPTZ);
            case TIMESTAMP -> List.of(TIMESTAMPTZ);
            case UNKNOWN -> List.of(VARCHAR, DOUBLE, INTERVAL);
            default -> List.of();
        };
        int rank = targets.indexOf(this);
        return rank >= 0 ? rank + 1 : kind == Kind.UNKNOWN ? 4 : NO_MATCH;
    }
}

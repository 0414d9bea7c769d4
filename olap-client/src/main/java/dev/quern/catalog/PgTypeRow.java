package dev.quern.catalog;

import dev.quern.type.DataType;
import java.util.List;
import java.util.stream.Stream;

/** A row of {@code pg_type}: a type, or the type of its arrays. */
record PgTypeRow(PgType base, boolean isArray) {
    static final List<PgTypeRow> ALL = Stream.of(PgType.values())
            .flatMap(type -> type.arrayOid() == 0
                    ? Stream.of(new PgTypeRow(type, false))
                    : Stream.of(new PgTypeRow(type, false), new PgTypeRow(type, true)))
            .toList();

    static PgTypeRow of(DataType type) {
        int oid = PgType.oidOf(type);
        return PgType.withArrayOid(oid)
                .map(element -> new PgTypeRow(element, true))
                .orElseGet(() -> new PgTypeRow(PgType.withOid(oid).orElseThrow(), false));
    }

    long oid() {
        return isArray ? base.arrayOid() : base.oid();
    }

    String name() {
        return (isArray ? "_" : "") + base.typeName();
    }

    String sqlName() {
        return base.sqlName() + (isArray ? "[]" : "");
    }

    int length() {
        return isArray ? -1 : base.length();
    }

    boolean isByValue() {
        return length() > 0 && length() <= Long.BYTES;
    }

    boolean isPseudo() {
        return base.category() == 'P' || base == PgType.UNKNOWN;
    }

    char category() {
        return isArray && !isPseudo() ? 'A' : base.category();
    }

    boolean isPreferred() {
        return !isArray
                && switch (base) {
                    case BOOL, TEXT, OID, FLOAT8, TIMESTAMPTZ, INTERVAL -> true;
                    default -> false;
                };
    }

    long elementOid() {
        return isArray
                ? base.oid()
                : switch (base) {
                    case NAME -> PgType.CHAR.oid();
                    case INT2VECTOR -> PgType.INT2.oid();
                    case OIDVECTOR -> PgType.OID.oid();
                    default -> 0;
                };
    }

    long collation() {
        return base == PgType.NAME ? Oids.C_COLLATION : base.category() == 'S' ? Oids.DEFAULT_COLLATION : 0;
    }

    char alignment() {
        return switch (base) {
            case INT8, FLOAT8, TIME, TIMETZ, TIMESTAMP, TIMESTAMPTZ, INTERVAL, RECORD, ANYARRAY -> 'd';
            case BOOL, CHAR, NAME, UNKNOWN, UUID -> isArray ? 'i' : 'c';
            case INT2 -> isArray ? 'i' : 's';
            default -> 'i';
        };
    }

    char storage() {
        if (!isArray && base == PgType.NUMERIC) {
            return 'm';
        }
        return isArray || (length() == -1 && base.category() != 'A') ? 'x' : 'p';
    }
}

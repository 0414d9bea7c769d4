package dev.quern.catalog;

import dev.quern.function.CatalogKernels;
import dev.quern.type.DataType;
import dev.quern.type.Names;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * PostgreSQL's built-in types, under the oids that clients have compiled in. It has those that Quern's values travel as,
 * those that a client may declare for a parameter, and those that clients look up by name.
 */
public enum PgType {
    BOOL(16, 1000, 1, 'B', "boolean", DataType.BOOLEAN),
    BYTEA(17, 1001, -1, 'U', "bytea", DataType.BYTEA),
    CHAR(18, 1002, 1, 'Z', "\"char\"", DataType.VARCHAR),
    NAME(19, 1003, 64, 'S', "name", DataType.VARCHAR),
    INT8(20, 1016, 8, 'N', "bigint", DataType.BIGINT),
    INT2(21, 1005, 2, 'N', "smallint", DataType.INTEGER),
    INT2VECTOR(22, 1006, -1, 'A', "int2vector", DataType.INT2VECTOR),
    INT4(23, 1007, 4, 'N', "integer", DataType.INTEGER),
    REGPROC(24, 1008, 4, 'N', "regproc", null),
    TEXT(25, 1009, -1, 'S', "text", DataType.VARCHAR),
    OID(26, 1028, 4, 'N', "oid", DataType.OID),
    XID(28, 1011, 4, 'U', "xid", null),
    OIDVECTOR(30, 1013, -1, 'A', "oidvector", DataType.OIDVECTOR),
    JSON(114, 199, -1, 'U', "json", null),
    FLOAT4(700, 1021, 4, 'N', "real", DataType.REAL),
    FLOAT8(701, 1022, 8, 'N', "double precision", DataType.DOUBLE),
    UNKNOWN(705, 0, -2, 'X', "unknown", DataType.UNKNOWN),
    BPCHAR(1042, 1014, -1, 'S', "character", DataType.VARCHAR),
    VARCHAR(1043, 1015, -1, 'S', "character varying", DataType.VARCHAR),
    DATE(1082, 1182, 4, 'D', "date", DataType.DATE),
    TIME(1083, 1183, 8, 'D', "time without time zone", DataType.TIME),
    TIMESTAMP(1114, 1115, 8, 'D', "timestamp without time zone", DataType.TIMESTAMP),
    TIMESTAMPTZ(1184, 1185, 8, 'D', "timestamp with time zone", DataType.TIMESTAMPTZ),
    INTERVAL(1186, 1187, 16, 'T', "interval", DataType.INTERVAL),
    TIMETZ(1266, 1270, 12, 'D', "time with time zone", null),
    NUMERIC(1700, 1231, -1, 'N', "numeric", DataType.decimal(DataType.MAX_PRECISION, 9)),
    REGPROCEDURE(2202, 2207, 4, 'N', "regprocedure", null),
    REGCLASS(2205, 2210, 4, 'N', "regclass", null),
    REGTYPE(2206, 2211, 4, 'N', "regtype", null),
    RECORD(2249, 2287, -1, 'P', "record", null),
    ANY(2276, 0, 4, 'P', "\"any\"", null),
    ANYARRAY(2277, 0, -1, 'P', "anyarray", null),
    VOID(2278, 0, 4, 'P', "void", null),
    ANYELEMENT(2283, 0, 4, 'P', "anyelement", null),
    UUID(2950, 2951, 16, 'U', "uuid", null),
    JSONB(3802, 3807, -1, 'U', "jsonb", null),
    REGNAMESPACE(4089, 4090, 4, 'N', "regnamespace", null),
    REGROLE(4096, 4097, 4, 'N', "regrole", null);

    private static final Map<Long, PgType> BY_OID = new HashMap<>();
    private static final Map<Long, PgType> BY_ARRAY_OID = new HashMap<>();

    static {
        for (PgType type : values()) {
            BY_OID.put((long) type.oid, type);
            if (type.arrayOid != 0) {
                BY_ARRAY_OID.put((long) type.arrayOid, type);
            }
        }
    }

    private final int oid;
    private final int arrayOid;
    private final int length;
    private final char category;
    private final String sqlName;

    @SuppressWarnings("ImmutableEnumChecker") // A record of immutable parts.
    private final @Nullable DataType dataType;

    PgType(int oid, int arrayOid, int length, char category, String sqlName, @Nullable DataType dataType) {
        this.oid = oid;
        this.arrayOid = arrayOid;
        this.length = length;
        this.category = category;
        this.sqlName = sqlName;
        this.dataType = dataType;
    }

    /** What values of a type travel as. For an array other than a vector, it is the type of the elements. */
    public static PgType of(DataType type) {
        if (type.alias() != DataType.Alias.NONE) {
            return switch (type.alias()) {
                case SMALLINT -> INT2;
                case NUMBERED_ELEMENT -> TEXT;
                default -> valueOf(type.alias().name());
            };
        }
        return switch (type.kind()) {
            case ARRAY -> of(type.elementType());
            case BOOLEAN -> BOOL;
            case INTEGER -> INT4;
            case BIGINT -> INT8;
            case REAL -> FLOAT4;
            case DOUBLE -> FLOAT8;
            case DECIMAL -> NUMERIC;
            case VARCHAR, UNKNOWN -> TEXT;
            default -> valueOf(type.kind().name());
        };
    }

    /** The oid that describes a column of the type. */
    public static int oidOf(DataType type) {
        return type.isArray() && !type.isVector() ? of(type).arrayOid : of(type).oid;
    }

    /** The bytes of each value, or -1 if that varies. */
    public static int lengthOf(DataType type) {
        return type.isArray() ? -1 : of(type).length;
    }

    /** PostgreSQL's typmod: a decimal's precision and scale, and otherwise -1. */
    public static int modifierOf(DataType column) {
        DataType type = column.elementType();
        return type.kind() == DataType.Kind.DECIMAL
                ? ((type.precision() << 16) | type.scale()) + CatalogKernels.MODIFIER_OFFSET
                : -1;
    }

    /** Empty for the oid of an array type too. */
    public static Optional<PgType> withOid(long oid) {
        return Optional.ofNullable(BY_OID.get(oid));
    }

    /** The type of the elements of the array type that has this oid. */
    public static Optional<PgType> withArrayOid(long oid) {
        return Optional.ofNullable(BY_ARRAY_OID.get(oid));
    }

    public int oid() {
        return oid;
    }

    /** 0 if there are no arrays of it. */
    public int arrayOid() {
        return arrayOid;
    }

    /** The bytes of each value, or a negative number if that varies. */
    int length() {
        return length;
    }

    /** As {@code pg_type} has it: {@code int4}. */
    String typeName() {
        return Names.fold(name());
    }

    /** As SQL spells it: {@code integer}. */
    public String sqlName() {
        return sqlName;
    }

    char category() {
        return category;
    }

    /** The type that Quern holds its values in, if it has one. That of NUMERIC is a default, for want of a scale. */
    public Optional<DataType> dataType() {
        return Optional.ofNullable(dataType);
    }
}

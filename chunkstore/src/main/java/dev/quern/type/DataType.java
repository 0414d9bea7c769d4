package dev.quern.type;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A SQL type. Precision and scale are zero except in decimals.
 *
 * @param element the type of an array's elements, or of the element in an {@link Alias#NUMBERED_ELEMENT}
 */
public record DataType(
        Kind kind,
        int precision,
        int scale,
        Alias alias,
        @Nullable DataType element) {
    public static final int MAX_PRECISION = 38;
    public static final int MAX_SHORT_PRECISION = 18;

    public static final DataType BOOLEAN = of(Kind.BOOLEAN);
    public static final DataType INTEGER = of(Kind.INTEGER);
    public static final DataType BIGINT = of(Kind.BIGINT);
    public static final DataType REAL = of(Kind.REAL);
    public static final DataType DOUBLE = of(Kind.DOUBLE);
    public static final DataType VARCHAR = of(Kind.VARCHAR);
    public static final DataType DATE = of(Kind.DATE);
    public static final DataType TIME = of(Kind.TIME);
    public static final DataType TIMESTAMP = of(Kind.TIMESTAMP);
    public static final DataType TIMESTAMPTZ = of(Kind.TIMESTAMPTZ);
    public static final DataType BYTEA = of(Kind.BYTEA);
    public static final DataType INTERVAL = of(Kind.INTERVAL);
    public static final DataType UNKNOWN = of(Kind.UNKNOWN);

    public static final DataType SMALLINT = INTEGER.as(Alias.SMALLINT);
    public static final DataType OID = BIGINT.as(Alias.OID);
    public static final DataType NAME = VARCHAR.as(Alias.NAME);
    public static final DataType CHAR = VARCHAR.as(Alias.CHAR);
    public static final DataType INT2VECTOR = arrayOf(SMALLINT).as(Alias.INT2VECTOR);
    public static final DataType OIDVECTOR = arrayOf(OID).as(Alias.OIDVECTOR);

    /** The name that PostgreSQL's catalogs give a type. It computes as its kind does, and is stored as that. */
    public enum Alias {
        NONE,
        SMALLINT,
        OID,
        NAME,
        /** {@code "char"}, which has one character. */
        CHAR,
        REGCLASS,
        REGTYPE,
        REGPROC,
        REGNAMESPACE,
        REGROLE,
        /** An array that counts from 0 and is written with spaces. So is OIDVECTOR. */
        INT2VECTOR,
        OIDVECTOR,
        /** The text {@code (x,n)} of a row of {@code _pg_expandarray}. */
        NUMBERED_ELEMENT
    }

    /** The families of types, and how each holds its values. */
    public enum Kind {
        /** 0 or 1. */
        BOOLEAN,
        INTEGER,
        BIGINT,
        /** A double that a float can hold exactly. */
        REAL,
        DOUBLE,
        /** The unscaled value: a long up to 18 digits, else 128 bits. */
        DECIMAL,
        /** UTF-8. */
        VARCHAR,
        /** Days since 1970-01-01. */
        DATE,
        /** Microseconds since midnight. */
        TIME,
        /** Microseconds since 1970-01-01 00:00 on the wall clock. */
        TIMESTAMP,
        /** Microseconds since 1970-01-01 00:00 UTC. */
        TIMESTAMPTZ,
        BYTEA,
        /**
         * 128 bits. The high half is the whole span in microseconds at 30 days a month, by which intervals compare. The
         * low half holds the months (upper 32 bits) and days (lower 32) that are part of that span.
         */
        INTERVAL,
        /** Of one dimension, in the bytes that {@link ArrayWriter} describes. */
        ARRAY,
        /** A NULL or quoted literal that has yet to take a type from its context. Never in a job plan. */
        UNKNOWN
    }

    public DataType(Kind kind, int precision, int scale) {
        this(kind, precision, scale, Alias.NONE, null);
    }

    public static DataType arrayOf(DataType element) {
        if (element.isArray()) {
            throw tooManyDimensions();
        }
        return new DataType(Kind.ARRAY, 0, 0, Alias.NONE, element);
    }

    public static QuernException tooManyDimensions() {
        return new QuernException(ErrorCode.NOT_SUPPORTED, "an array of more than one dimension is not supported");
    }

    public DataType as(Alias other) {
        return new DataType(kind, precision, scale, other, element);
    }

    /** The type without its alias, or its elements'. */
    public DataType plain() {
        if (isArray()) {
            return arrayOf(elementType().plain());
        }
        return alias == Alias.NONE ? this : new DataType(kind, precision, scale);
    }

    public boolean isArray() {
        return kind == Kind.ARRAY;
    }

    /** Whether it is OID, or one of the types that show an oid as a name. */
    public boolean isOid() {
        return kind == Kind.BIGINT && alias != Alias.NONE;
    }

    /** Whether values compare by less than they hold: '1 month' equals '30 days'. */
    public boolean hasIntervals() {
        return elementType().kind == Kind.INTERVAL;
    }

    /** Whether an integer of this type's kind is in the narrower range of its alias, if it has one. */
    public boolean admits(long value) {
        return isOid() ? value >>> Integer.SIZE == 0 : alias != Alias.SMALLINT || value == (short) value;
    }

    public boolean isVector() {
        return alias == Alias.INT2VECTOR || alias == Alias.OIDVECTOR;
    }

    /** The type of an array's elements. Any other type is its own. */
    public DataType elementType() {
        return isArray() ? Objects.requireNonNull(element) : this;
    }

    // Written out, as binding compares types all the time and a record's own method is slow to start.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DataType type
                && kind == type.kind
                && precision == type.precision
                && scale == type.scale
                && alias == type.alias
                && Objects.equals(element, type.element);
    }

    @Override
    public int hashCode() {
        return (kind.hashCode() * 31 + precision) * 31 + scale;
    }

    private static DataType of(Kind kind) {
        return new DataType(kind, 0, 0);
    }

    public static DataType decimal(int precision, int scale) {
        if (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision) {
            throw new QuernException(
                    ErrorCode.INVALID_PARAMETER,
                    "DECIMAL(%d,%d) is not a type: the precision must be 1 to %d, and the scale 0 to the precision"
                            .formatted(precision, scale, MAX_PRECISION));
        }
        return new DataType(Kind.DECIMAL, precision, scale);
    }

    public PhysicalType physical() {
        return switch (kind) {
            case BOOLEAN, INTEGER, BIGINT, DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> PhysicalType.LONG;
            case REAL, DOUBLE -> PhysicalType.DOUBLE;
            case DECIMAL -> precision <= MAX_SHORT_PRECISION ? PhysicalType.LONG : PhysicalType.INT128;
            case INTERVAL -> PhysicalType.INT128;
            case VARCHAR, BYTEA, ARRAY, UNKNOWN -> PhysicalType.BYTES;
        };
    }

    public boolean isInteger() {
        return kind == Kind.INTEGER || kind == Kind.BIGINT;
    }

    /** With or without a time zone. */
    public boolean isTimestamp() {
        return kind == Kind.TIMESTAMP || kind == Kind.TIMESTAMPTZ;
    }

    /** Whether its values are dates, with or without a time. */
    public boolean hasDate() {
        return kind == Kind.DATE || isTimestamp();
    }

    public boolean isNumeric() {
        return isInteger() || kind == Kind.DECIMAL || physical() == PhysicalType.DOUBLE;
    }

    @Override
    public String toString() {
        if (alias != Alias.NONE) {
            return alias == Alias.CHAR ? "\"char\"" : alias == Alias.NUMBERED_ELEMENT ? "RECORD" : alias.name();
        } else if (isArray()) {
            return element + "[]";
        }
        return kind == Kind.DECIMAL ? "DECIMAL(" + precision + "," + scale + ")" : kind.name();
    }
}

package dev.quern.pgwire;

import dev.quern.catalog.PgType;
import dev.quern.sql.Prepared;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/**
 * A parameter's type as the client knows it, which decides how its bytes are read.
 *
 * @param element the type itself, unless that is an array
 */
record ParameterType(PgType element, boolean isArray) {
    /** Quern has no such types, and holds their values as text. */
    private static final Set<PgType> AS_TEXT = Set.of(PgType.UUID, PgType.JSON, PgType.JSONB);

    /** Zero leaves the type to be inferred. */
    static ParameterType withOid(int oid) {
        long unsigned = oid == 0 ? PgType.UNKNOWN.oid() : Integer.toUnsignedLong(oid);
        return PgType.withOid(unsigned)
                .map(type -> new ParameterType(type, false))
                .or(() -> PgType.withArrayOid(unsigned).map(type -> new ParameterType(type, true)))
                .orElseThrow(() -> new QuernException(
                        ErrorCode.UNKNOWN_TYPE,
                        "a parameter is of type %d, and no type has that oid".formatted(unsigned)));
    }

    /** Of each parameter: what the client declared, or else what the statement needs. */
    static List<ParameterType> of(Prepared statement, List<ParameterType> declared) {
        List<DataType> inferred = statement.parameterTypes();
        ParameterType[] types = new ParameterType[inferred.size()];
        Arrays.setAll(
                types,
                i -> i < declared.size() && declared.get(i).element != PgType.UNKNOWN
                        ? declared.get(i)
                        : withOid(PgType.oidOf(inferred.get(i))));
        return List.of(types);
    }

    int oid() {
        return isArray ? element.arrayOid() : element.oid();
    }

    DataType dataType() {
        DataType type = AS_TEXT.contains(element)
                ? DataType.VARCHAR
                : element.dataType()
                        .orElseThrow(() -> new QuernException(
                                ErrorCode.NOT_SUPPORTED, "a parameter of type %s is not supported".formatted(this)));
        return isArray ? DataType.arrayOf(type) : type;
    }

    @Override
    public String toString() {
        return element.sqlName() + (isArray ? "[]" : "");
    }
}

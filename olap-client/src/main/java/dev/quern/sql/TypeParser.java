package dev.quern.sql;

import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.Names;
import dev.quern.type.QuernException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlNode;

/** Parses PostgreSQL's names of types, and the literals that start with one. */
final class TypeParser {
    /** What NUMERIC means with no precision, where no value suggests a better one. */
    private static final DataType PLAIN_NUMERIC = DataType.decimal(DataType.MAX_PRECISION, 9);

    private static final int REAL_BITS = 24;
    private static final Map<String, TypeName> TYPES = types();
    private static final Set<String> MISSING = Keywords.words("""
            b x bit varbit box cidr circle inet json jsonb line lseg macaddr money path point polygon
            regprocedure serial serial2 serial4 serial8 smallserial bigserial timetz tsquery tsvector uuid xml""");
    private static final Set<String> UNITS = Keywords.words("year month day hour minute second");
    private static final Set<String> LOOSE_UNITS = Keywords.words("years months week weeks days hours minutes seconds");
    private static final Pattern WHOLE_NUMBER = Pattern.compile("\\s*[+-]?\\d+\\s*");
    private static final Pattern NUMBER = Pattern.compile("\\s*[+-]?\\d*\\.?\\d+\\s*");

    private final Cursor cursor;

    TypeParser(Cursor cursor) {
        this.cursor = cursor;
    }

    private static Map<String, TypeName> types() {
        Map<String, TypeName> types = new TreeMap<>();
        define(types, DataType.BOOLEAN, "bool", "boolean");
        define(types, DataType.INTEGER, "int2", "smallint", "tinyint");
        define(types, DataType.INTEGER, "int4", "int", "integer");
        define(types, DataType.BIGINT, "int8", "bigint");
        define(types, DataType.REAL, "float4", "real");
        define(types, DataType.DOUBLE, "float8", "double", "float");
        define(types, PLAIN_NUMERIC, "numeric", "decimal", "dec");
        define(types, DataType.VARCHAR, "text");
        define(types, DataType.VARCHAR, "varchar");
        define(types, DataType.VARCHAR, "bpchar", "char", "character", "nchar");
        define(types, DataType.DATE, "date");
        define(types, DataType.TIME, "time");
        define(types, DataType.TIMESTAMP, "timestamp");
        define(types, DataType.TIMESTAMPTZ, "timestamptz");
        define(types, DataType.BYTEA, "bytea");
        define(types, DataType.INTERVAL, "interval");
        define(types, DataType.OID, "oid");
        define(types, DataType.NAME, "name");
        define(types, DataType.INT2VECTOR, "int2vector");
        define(types, DataType.OIDVECTOR, "oidvector");
        for (DataType.Alias alias : List.of(
                DataType.Alias.REGCLASS,
                DataType.Alias.REGTYPE,
                DataType.Alias.REGPROC,
                DataType.Alias.REGNAMESPACE,
                DataType.Alias.REGROLE)) {
            define(types, DataType.BIGINT.as(alias), Names.fold(alias.name()));
        }
        return types;
    }

    private static void define(Map<String, TypeName> types, DataType type, String... names) {
        for (String name : names) {
            types.put(name, new TypeName(names[0], type, null));
        }
    }

    static boolean isType(String name) {
        return TYPES.containsKey(name) || MISSING.contains(name);
    }

    TypeName type() throws ParseException {
        cursor.accept("pg_catalog", ".");
        if (!cursor.peek(1).isName()) {
            throw new Cursor.Mismatch("a type");
        }
        TypeName type = rest(cursor.take());

        if (type.type().equals(DataType.INTERVAL) && UNITS.contains(cursor.peek(1).keyword)) {
            throw Errors.unsupported(cursor.peek(1).position(), "an INTERVAL type with fields");
        }
        boolean array = cursor.accept("array");
        // As in PostgreSQL, a length in the brackets means nothing.
        if (cursor.accept("[")) {
            array = true;
            if (!cursor.sees("]")) {
                size();
            }
            cursor.expect("]");
        }
        if (cursor.sees("[") || (array && type.type().isArray())) {
            throw DataType.tooManyDimensions().at(cursor.peek(0).position());
        }
        return array ? new TypeName(type.label(), DataType.arrayOf(type.type()), type.size()) : type;
    }

    /** The type of a table's column. */
    DataType columnType() throws ParseException {
        Lexeme first = cursor.peek(1);
        DataType type = type().type();
        if (type.isArray()) {
            throw Errors.unsupported(first.position(), "storing an array");
        }
        return type.plain();
    }

    boolean seesLiteral() {
        String word = cursor.peek(1).keyword;
        if (cursor.sees("pg_catalog", ".")) {
            return isType(cursor.peek(3).keyword) && cursor.peek(4).kind == QueryParserConstants.STRING;
        } else if (!isType(word) && !word.equals("n")) {
            return false;
        }
        return cursor.peek(2).kind == QueryParserConstants.STRING
                || cursor.sees(word, "with", "time")
                || cursor.sees(word, "without", "time")
                || cursor.sees("double", "precision")
                || cursor.sees("character", "varying");
    }

    /** The literal whose first word has just been taken, as a cast of its text. */
    SqlNode literal() throws ParseException {
        Lexeme first = cursor.accept(".") ? cursor.take() : cursor.peek(0);
        TypeName type = first.keyword.equals("n") ? named("text") : rest(first);
        if (cursor.peek(1).kind != QueryParserConstants.STRING) {
            throw new Cursor.Mismatch("a string");
        }
        Lexeme text = cursor.take();
        String value = type.type().equals(DataType.INTERVAL) ? withUnit(text.image) : text.image;
        // The length of a bare CHAR is 1 in a cast, but not in a literal.
        TypeName unlimited = type.type().equals(DataType.VARCHAR) ? named(type.label()) : type;
        return Calls.cast(Calls.string(value, text.place()), unlimited, first.place());
    }

    /** Turns {@code '3' MONTH} into {@code '3 month'}. PostgreSQL would take MONTHS for an alias, which nobody means. */
    private String withUnit(String amount) {
        String unit = cursor.peek(1).keyword;
        boolean whole = WHOLE_NUMBER.matcher(amount).matches();
        if (!UNITS.contains(unit)
                && !(LOOSE_UNITS.contains(unit) && NUMBER.matcher(amount).matches())) {
            return amount;
        }
        Lexeme field = cursor.take();
        if (cursor.sees("to")
                || !(whole
                        || (unit.startsWith("second") && NUMBER.matcher(amount).matches()))) {
            throw new QuernException(
                            ErrorCode.NOT_SUPPORTED,
                            "only a whole number may come before an interval's field. Put the units in the string, as in INTERVAL '1 day 2 hours'.")
                    .at(field.position());
        }
        return amount + " " + unit;
    }

    private TypeName rest(Lexeme first) throws ParseException {
        try {
            String name = Names.fold(first.image);
            if (name.equals("char") && first.kind == QueryParserConstants.QUOTED_IDENTIFIER) {
                return new TypeName(name, DataType.CHAR, null);
            }
            TypeName plain = named(name);
            if (name.equals("double")) {
                cursor.accept("precision");
            } else if (plain.label().equals("bpchar") && cursor.accept("varying")) {
                plain = named("varchar");
            }
            TypeName type = cursor.accept("(") ? sized(name, plain) : plain;
            if (type.label().equals("bpchar") && type.size() == null && !name.equals("bpchar")) {
                return new TypeName(type.label(), type.type(), 1);
            }
            return name.equals("time") || name.equals("timestamp") ? zoned(type) : type;
        } catch (QuernException failure) {
            throw failure.at(first.position());
        }
    }

    private static TypeName named(String name) {
        TypeName element = name.startsWith("_") ? TYPES.get(name.substring(1)) : null;
        if (element != null) {
            return new TypeName(name, DataType.arrayOf(element.type()), null);
        }
        TypeName type = TYPES.get(name);
        if (type != null) {
            return type;
        } else if (MISSING.contains(name)) {
            String feature = name.length() == 1 ? "a bit string" : "the type " + name.toUpperCase(Locale.ROOT);
            throw Errors.unsupported(feature);
        }
        throw new QuernException(
                ErrorCode.UNKNOWN_TYPE,
                "there is no type \"%s\".%s".formatted(name, Names.suggestion(name, TYPES.keySet())));
    }

    private TypeName sized(String name, TypeName plain) throws ParseException {
        int size = size();
        DataType type = plain.type();
        if (type.kind() == DataType.Kind.DECIMAL) {
            type = DataType.decimal(size, cursor.accept(",") ? size() : 0);
        }
        cursor.expect(")");
        if (name.equals("float")) {
            return size <= REAL_BITS ? named("real") : plain;
        }
        boolean fits = switch (type.kind()) {
            case VARCHAR -> size > 0 && !name.equals("text") && !name.equals("name");
            case DECIMAL, TIME, TIMESTAMP, TIMESTAMPTZ, INTERVAL -> true;
            default -> false;
        };
        if (!fits) {
            throw new QuernException(
                    ErrorCode.INVALID_PARAMETER,
                    "the type %s cannot have the size %d.".formatted(name.toUpperCase(Locale.ROOT), size));
        }
        return new TypeName(plain.label(), type, size);
    }

    private int size() throws ParseException {
        Lexeme number = cursor.peek(1);
        if (number.kind != QueryParserConstants.NUMBER || !number.image.matches("\\d{1,9}")) {
            throw new Cursor.Mismatch("a size");
        }
        return Integer.parseInt(cursor.take().image);
    }

    private TypeName zoned(TypeName type) {
        if (cursor.accept("with", "time", "zone")) {
            TypeName zoned = named(type.label() + "tz");
            return new TypeName(zoned.label(), zoned.type(), type.size());
        }
        cursor.accept("without", "time", "zone");
        return type;
    }
}

package dev.quern.expression;

import dev.quern.plan.Expr;
import dev.quern.plan.QueryContext;
import dev.quern.type.DataType;
import dev.quern.type.DataType.Kind;
import dev.quern.type.Decimals;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import dev.quern.type.TextParser;
import dev.quern.type.Value;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the type that values have in common, and converts expressions to it. */
final class Coercions {
    /** For converting literals where the time zone plays no part. */
    private static final QueryContext NO_CONTEXT = new QueryContext("UTC", 0, 0);

    /** Within each family, a type converts without being asked to those after it. */
    private static final List<List<Kind>> FAMILIES = List.of(
            List.of(Kind.INTEGER, Kind.BIGINT, Kind.DECIMAL, Kind.REAL, Kind.DOUBLE),
            List.of(Kind.DATE, Kind.TIMESTAMP, Kind.TIMESTAMPTZ));

    private Coercions() {}

    static boolean isUnknown(Expr expr) {
        return expr.type().kind() == Kind.UNKNOWN;
    }

    static Expr.Literal number(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        TextParser integers = new TextParser(DataType.BIGINT, ZoneOffset.UTC);
        return integers.fits(bytes, 0, bytes.length) ? Expressions.integer(integers.longValue()) : decimal(bytes);
    }

    /** A literal of the narrowest decimal type that holds the text's digits, or a DOUBLE if there is none. */
    private static Expr.Literal decimal(byte[] text) {
        TextParser parser = new TextParser(DataType.DOUBLE, ZoneOffset.UTC);
        parser.parse(text, 0, text.length);
        if (!Double.isFinite(parser.doubleValue())
                || parser.wholeDigits() + parser.fractionDigits() > DataType.MAX_PRECISION) {
            return new Expr.Literal(parser.value(), DataType.DOUBLE);
        }
        DataType type = Decimals.typeWith(parser.wholeDigits(), parser.fractionDigits());
        TextParser exact = new TextParser(type, ZoneOffset.UTC);
        exact.parse(text, 0, text.length);
        return new Expr.Literal(exact.value(), type);
    }

    /** Types an UNKNOWN literal that meets a value of another type. Unlike a cast, it keeps all of a number's digits. */
    static Expr adapt(Expr expr, DataType other) {
        if (!(expr instanceof Expr.Literal literal) || !isUnknown(expr)) {
            return expr;
        } else if (other.kind() == Kind.DECIMAL && literal.value() instanceof Value.OfBytes text) {
            return decimal(text.value());
        } else if (other.elementType().kind() == Kind.DECIMAL && literal.value() instanceof Value.OfBytes text) {
            return convert(expr, ArrayExpressions.decimalType(text));
        }
        return convert(expr, other.kind() == Kind.UNKNOWN ? DataType.VARCHAR : other);
    }

    /** The narrowest decimal type for an exact expression, which for an integer literal is by its digits. */
    static DataType decimalType(Expr expr) {
        if (expr.type().isInteger()
                && expr instanceof Expr.Literal literal
                && literal.value() instanceof Value.OfLong number) {
            return DataType.decimal(BigDecimal.valueOf(number.value()).precision(), 0);
        }
        return Decimals.asDecimal(expr.type());
    }

    /** Casts between types that have a cast. A literal is converted now, unless that fails or needs the time zone. */
    static Expr convert(Expr expr, DataType type) {
        if (expr.type().equals(type)) {
            return expr;
        } else if (!(expr instanceof Expr.Literal literal)) {
            return new Expr.Cast(expr, type);
        } else if (literal.value().isNull()) {
            if (literal.value() instanceof Value.Awaited parameter) {
                parameter.convertedTo(type);
            }
            return new Expr.Literal(Value.NULL, type);
        } else if (isUnknown(expr) && !type.isVector() && !type.plain().equals(type)) {
            return convert(convert(expr, type.plain()), type);
        } else if (isUnknown(expr)) {
            Value value = TextParser.parse(((Value.OfBytes) literal.value()).text(), type, ZoneOffset.UTC);
            return isZoned(type)
                    ? new Expr.Cast(new Expr.Literal(literal.value(), DataType.VARCHAR), type)
                    : new Expr.Literal(value, type);
        }
        Expr cast = new Expr.Cast(expr, type);
        return isZoned(type) || isZoned(expr.type()) ? cast : Simplifier.fold(cast, NO_CONTEXT);
    }

    private static boolean isZoned(DataType type) {
        return type.elementType().kind() == Kind.TIMESTAMPTZ;
    }

    static List<Expr> unify(List<Expr> exprs, String construct) {
        DataType common = commonType(exprs.stream().map(Expr::type).toList(), construct);
        List<Expr> adapted = exprs.stream().map(expr -> adapt(expr, common)).toList();
        // Literals count by their digits, so that a 0 beside a decimal does not widen it, and '1.005' is not rounded.
        DataType type = common.kind() != Kind.DECIMAL
                ? commonType(adapted.stream().map(Expr::type).toList(), construct)
                : commonType(
                        exprs.stream()
                                .filter(expr -> !expr.equals(Expressions.NULL))
                                .map(expr -> decimalType(adapt(expr, common)))
                                .toList(),
                        construct);
        return adapted.stream().map(expr -> convert(expr, type)).toList();
    }

    static boolean isNullLiteral(Expr expr) {
        return expr instanceof Expr.Literal literal && literal.value().isNull();
    }

    static DataType commonType(List<DataType> types, String construct) {
        DataType common = DataType.UNKNOWN;
        for (DataType type : types) {
            DataType both = commonType(common, type);
            if (both == null) {
                throw new QuernException(
                        ErrorCode.TYPE_MISMATCH,
                        construct + " cannot mix " + common + " and " + type + "; cast one of them");
            }
            common = both;
        }
        return common.kind() == Kind.UNKNOWN ? DataType.VARCHAR : common;
    }

    static @Nullable DataType commonType(DataType left, DataType right) {
        if (left.equals(right) || right.kind() == Kind.UNKNOWN) {
            return left;
        } else if (left.kind() == Kind.UNKNOWN) {
            return right;
        } else if (left.isArray() && right.isArray()) {
            DataType element = commonType(left.elementType(), right.elementType());
            return element == null ? null : DataType.arrayOf(element);
        } else if (left.isOid() && right.isOid()) {
            return DataType.OID;
        } else if (left.isOid() ? right.kind() == Kind.INTEGER : right.isOid() && left.kind() == Kind.INTEGER) {
            return left.isOid() ? left : right;
        } else if (left.alias() != DataType.Alias.NONE || right.alias() != DataType.Alias.NONE) {
            return commonType(left.plain(), right.plain());
        }
        for (List<Kind> family : FAMILIES) {
            if (family.contains(left.kind()) && family.contains(right.kind())) {
                DataType wider = family.indexOf(left.kind()) > family.indexOf(right.kind()) ? left : right;
                return wider.kind() != Kind.DECIMAL
                        ? wider
                        : Decimals.typeWith(
                                Math.max(Decimals.wholeDigits(left), Decimals.wholeDigits(right)),
                                Math.max(left.scale(), right.scale()));
            }
        }
        return null;
    }
}

package dev.quern.sql;

import dev.quern.expression.Expressions;
import dev.quern.plan.Expr;
import dev.quern.type.DataType;
import dev.quern.type.Decimals;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import org.jspecify.annotations.Nullable;

/** Divides a decimal by a constant such as 100 or 0.5 without loss, by multiplying with the reciprocal. */
final class ExactQuotient {
    private static final MathContext RECIPROCAL_DIGITS = new MathContext(7);

    /** Leaves room for the product of two quotients. */
    private static final int MAX_SCALE = 18;

    private ExactQuotient() {}

    /** A DECIMAL where that is exact and cannot overflow, and otherwise the ordinary quotient. */
    static Expr of(Expr dividend, Expr divisor) {
        Expr reciprocal = reciprocal(dividend.type(), divisor);
        return reciprocal == null
                ? Expressions.call("/", dividend, divisor)
                : Expressions.call("*", dividend, reciprocal);
    }

    private static @Nullable Expr reciprocal(DataType dividend, Expr divisor) {
        if (!Decimals.isExact(dividend)
                || !Decimals.isExact(divisor.type())
                || (dividend.isInteger() && divisor.type().isInteger())
                || !(divisor instanceof Expr.Literal literal)
                || literal.value().isNull()) {
            return null;
        }
        BigDecimal value = Decimals.toBigDecimal(literal.value(), literal.type().scale());
        if (value.signum() == 0) {
            return null;
        }
        BigDecimal shortest = BigDecimal.ONE.divide(value, RECIPROCAL_DIGITS).stripTrailingZeros();
        BigDecimal factor = shortest.setScale(Math.max(0, shortest.scale()));
        // A factor such as 0.01 only moves the point.
        int addedDigits = factor.unscaledValue().abs().equals(BigInteger.ONE) ? 0 : factor.precision();
        if (factor.multiply(value).compareTo(BigDecimal.ONE) != 0
                || dividend.scale() + factor.scale() > MAX_SCALE
                || Decimals.asDecimal(dividend).precision() + addedDigits > DataType.MAX_PRECISION) {
            return null;
        }
        DataType type = DataType.decimal(Math.max(factor.precision(), factor.scale()), factor.scale());
        return new Expr.Literal(Decimals.toValue(factor.unscaledValue(), type), type);
    }
}

package dev.quern.expression;

import dev.quern.function.Casts;
import dev.quern.plan.Expr;
import dev.quern.plan.Expr.Compare.Operator;
import dev.quern.type.DataType;
import dev.quern.type.Decimals;
import dev.quern.type.ErrorCode;
import dev.quern.type.Names;
import dev.quern.type.QuernException;
import dev.quern.type.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * Builds expressions, deriving types and inserting casts as PostgreSQL does. A NULL or quoted literal is UNKNOWN until
 * it is used: pass whatever becomes an output, key or aggregate argument through {@link #typed}. Errors have no position.
 */
public final class Expressions {
    public static final Expr.Literal NULL = new Expr.Literal(Value.NULL, DataType.UNKNOWN);

    public static final Expr.Literal NO_TEXT = new Expr.Literal(Value.NULL, DataType.VARCHAR);

    private Expressions() {}

    /** A quoted literal, which takes its type from where it is used. */
    public static Expr.Literal quoted(String text) {
        return new Expr.Literal(Value.of(text), DataType.UNKNOWN);
    }

    public static Expr.Literal text(String value) {
        return new Expr.Literal(Value.of(value), DataType.VARCHAR);
    }

    public static Expr.Literal bool(boolean value) {
        return value ? Expr.Literal.TRUE : Expr.Literal.FALSE;
    }

    /** An INTEGER, or a BIGINT if it needs one. */
    public static Expr.Literal integer(long value) {
        return new Expr.Literal(Value.of(value), value == (int) value ? DataType.INTEGER : DataType.BIGINT);
    }

    /** A numeric literal: an integer if it has only digits and fits one, else a DECIMAL, or past 38 digits a DOUBLE. */
    public static Expr.Literal number(String text) {
        return Coercions.number(text);
    }

    /** The expression, as VARCHAR if it is still UNKNOWN. */
    public static Expr typed(Expr expr) {
        return Coercions.isUnknown(expr) ? Coercions.convert(expr, DataType.VARCHAR) : expr;
    }

    /** The expression as a BOOLEAN, or an error that names the clause, such as WHERE. */
    public static Expr condition(Expr expr, String clause) {
        if (!Coercions.isUnknown(expr) && !expr.type().equals(DataType.BOOLEAN)) {
            throw new QuernException(ErrorCode.TYPE_MISMATCH, clause + " needs a BOOLEAN, not " + expr.type());
        }
        return Coercions.convert(expr, DataType.BOOLEAN);
    }

    /** A function by its name in either case, or one of {@code + - * / % ||}. */
    public static Expr call(String name, List<Expr> arguments) {
        if (Names.same(name, "coalesce") && !arguments.isEmpty()) {
            return coalesce(arguments);
        } else if (Names.same(name, "nullif") && arguments.size() == 2) {
            return nullIf(arguments.get(0), arguments.get(1));
        }
        return Calls.call(name, arguments);
    }

    /** One of the functions that SQL cannot name. */
    public static Expr internalCall(String name, Expr... arguments) {
        return Calls.internal(name, List.of(arguments));
    }

    public static Expr call(String name, Expr... arguments) {
        return call(name, List.of(arguments));
    }

    /** One of {@code = <> != < <= > >=}. */
    public static Expr compare(String operator, Expr left, Expr right) {
        return switch (operator) {
            case "=" -> compare(Operator.EQUAL, left, right);
            case "<>", "!=" -> compare(Operator.NOT_EQUAL, left, right);
            case "<" -> compare(Operator.LESS, left, right);
            case "<=" -> compare(Operator.LESS_OR_EQUAL, left, right);
            case ">" -> compare(Operator.LESS, right, left);
            case ">=" -> compare(Operator.LESS_OR_EQUAL, right, left);
            default -> throw new IllegalArgumentException(operator + " is not a comparison");
        };
    }

    public static Expr compare(Operator operator, Expr left, Expr right) {
        return Comparisons.compare(operator, left, right);
    }

    public static Expr between(Expr operand, Expr low, Expr high) {
        return and(List.of(compare(">=", operand, low), compare("<=", operand, high)));
    }

    public static Expr in(Expr operand, List<Expr> candidates) {
        List<Expr> equalities = new ArrayList<>();
        for (Expr candidate : candidates) {
            equalities.add(
                    compare(Operator.EQUAL, operand, candidates.size() > 1 ? listed(operand, candidate) : candidate));
        }
        return Junctions.or(equalities);
    }

    /** One of several values in an IN list. Beside a REAL, PostgreSQL rounds the list's exact constants to REAL. */
    public static Expr listed(Expr operand, Expr candidate) {
        return operand.type().equals(DataType.REAL)
                        && candidate instanceof Expr.Literal
                        && Decimals.isExact(candidate.type())
                ? Coercions.convert(candidate, DataType.REAL)
                : candidate;
    }

    /** A searched CASE, with a result for each condition. Without an ELSE, pass {@link #NULL}. */
    public static Expr caseWhen(List<Expr> conditions, List<Expr> results, Expr otherwise) {
        List<Expr> outcomes = new ArrayList<>(results);
        outcomes.add(otherwise);
        outcomes = unify(outcomes, "CASE");
        List<Expr> children = new ArrayList<>();
        for (int i = 0; i < conditions.size(); i++) {
            children.add(condition(conditions.get(i), "WHEN"));
            children.add(outcomes.get(i));
        }
        children.add(outcomes.get(conditions.size()));
        return new Expr.Case(List.copyOf(children), outcomes.get(0).type());
    }

    public static Expr coalesce(List<Expr> arguments) {
        List<Expr> unified = unify(arguments, "COALESCE");
        return new Expr.Coalesce(unified, unified.get(0).type());
    }

    private static Expr nullIf(Expr value, Expr unwanted) {
        Expr kept = Coercions.adapt(value, unwanted.type());
        return caseWhen(List.of(compare(Operator.EQUAL, kept, unwanted)), List.of(NULL), kept);
    }

    /** TRUE if there are no operands. */
    public static Expr and(List<Expr> operands) {
        return Junctions.and(conditions(operands, "AND"));
    }

    /** FALSE if there are no operands. */
    public static Expr or(List<Expr> operands) {
        return Junctions.or(conditions(operands, "OR"));
    }

    private static List<Expr> conditions(List<Expr> operands, String clause) {
        return operands.stream().map(operand -> condition(operand, clause)).toList();
    }

    /** Also makes the negative forms, such as IS NOT NULL, NOT IN and IS DISTINCT FROM. */
    public static Expr not(Expr operand) {
        return new Expr.Not(condition(operand, "NOT"));
    }

    public static Expr isNull(Expr operand) {
        return new Expr.IsNull(typed(operand));
    }

    public static Expr isTrue(Expr operand) {
        return isNotDistinct(condition(operand, "IS TRUE"), Expr.Literal.TRUE);
    }

    public static Expr isFalse(Expr operand) {
        return isNotDistinct(condition(operand, "IS FALSE"), Expr.Literal.FALSE);
    }

    public static Expr isNotDistinct(Expr left, Expr right) {
        return compare(Operator.NOT_DISTINCT, left, right);
    }

    /** CAST, and typed literals such as {@code DATE '2024-01-01'}. */
    public static Expr cast(Expr operand, DataType type) {
        if (!Casts.isExplicit(operand.type(), type)) {
            throw new QuernException(ErrorCode.TYPE_MISMATCH, operand.type() + " cannot be cast to " + type);
        }
        return Coercions.convert(operand, type);
    }

    /** The value that INSERT stores in a column. */
    public static Expr assign(Expr value, DataType type, String column) {
        if (!Casts.isAssignable(value.type(), type)) {
            throw new QuernException(
                    ErrorCode.TYPE_MISMATCH,
                    "column \"%s\" is %s, but the value is %s%s"
                            .formatted(
                                    column,
                                    type,
                                    value.type(),
                                    Casts.isExplicit(value.type(), type) ? "; cast it" : ""));
        }
        return Coercions.convert(value, type);
    }

    /** The type that values of all these types convert to, or an error that names the construct, such as VALUES. */
    public static DataType commonType(List<DataType> types, String construct) {
        return Coercions.commonType(types, construct);
    }

    /** The expressions, each converted to their common type. */
    public static List<Expr> unify(List<Expr> exprs, String construct) {
        return Coercions.unify(exprs, construct);
    }

    /** What a value is grouped and sorted by: itself or, for an interval, its span. */
    public static Expr comparedForm(Expr value) {
        return value.type().hasIntervals() ? Comparisons.span(value) : value;
    }
}

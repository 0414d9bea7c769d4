package dev.quern.function;

import static java.util.Objects.requireNonNull;

import dev.quern.plan.Expr;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.Names;
import dev.quern.type.QuernException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every scalar function and operator. */
public final class Functions {
    /** In the order of search, the most used first. A family is loaded only once those before it have had no exact match. */
    private enum Family {
        ARITHMETIC("+-*/%"),
        DATE_ARITHMETIC("+-*/"),
        TEXT("|"),
        DATES(""),
        MATH(""),
        ORDER(""),
        INTERNAL(""),
        CALENDAR(""),
        FORMATTING(""),
        STRINGS(""),
        REGEX(""),
        TRIGONOMETRY(""),
        INTEGERS("&|#<>~"),
        ENCODING(""),
        SESSION(""),
        ARRAYS("|@<&"),
        ARRAY_TEXT(""),
        ARRAY_SYNTAX(""),
        REPORTING(""),
        CATALOG(""),
        SAMPLING("");

        /** The first characters of its operators. */
        private final String operators;

        Family(String operators) {
            this.operators = operators;
        }

        boolean isInternal() {
            return this == INTERNAL || this == SAMPLING || this == ARRAY_SYNTAX || this == CATALOG;
        }

        List<ScalarFunction> members() {
            return switch (this) {
                case ARITHMETIC -> Arithmetic.FUNCTIONS;
                case DATE_ARITHMETIC -> DateArithmetic.FUNCTIONS;
                case TEXT -> TextFunctions.FUNCTIONS;
                case DATES -> DateFunctions.FUNCTIONS;
                case MATH -> MathFunctions.FUNCTIONS;
                case ORDER -> OrderFunctions.FUNCTIONS;
                case INTERNAL -> InternalFunctions.FUNCTIONS;
                case SAMPLING -> SampleFunctions.FUNCTIONS;
                case CALENDAR -> CalendarFunctions.FUNCTIONS;
                case FORMATTING -> FormattingFunctions.FUNCTIONS;
                case STRINGS -> StringFunctions.FUNCTIONS;
                case REGEX -> RegexFunctions.FUNCTIONS;
                case TRIGONOMETRY -> Trigonometry.FUNCTIONS;
                case INTEGERS -> IntegerFunctions.FUNCTIONS;
                case ENCODING -> EncodingFunctions.FUNCTIONS;
                case ARRAYS -> ArrayFunctions.FUNCTIONS;
                case ARRAY_TEXT -> ArrayTextFunctions.FUNCTIONS;
                case ARRAY_SYNTAX -> ArraySyntaxFunctions.FUNCTIONS;
                case REPORTING -> ReportingFunctions.FUNCTIONS;
                case CATALOG -> CatalogKernels.FUNCTIONS;
                case SESSION -> SessionFunctions.FUNCTIONS;
            };
        }
    }

    private Functions() {}

    /** Those that SQL can name. */
    public static List<ScalarFunction> all() {
        return Stream.of(Family.values())
                .filter(family -> !family.isInternal())
                .flatMap(family -> family.members().stream())
                .toList();
    }

    /** An entry for each name of each overload that SQL can name. */
    public static List<FunctionEntry> entries() {
        return all().stream()
                .flatMap(function -> function.names().stream()
                        .map(name ->
                                new FunctionEntry(name, function.signature(name), "scalar", function.description())))
                .toList();
    }

    /** One of those that SQL cannot name. */
    public static ScalarFunction internal(String name, List<DataType> arguments) {
        return requireNonNull(nearest(name, arguments, Family::isInternal), name);
    }

    /** The overload that a call in a plan was made from. */
    public static ScalarFunction of(Expr.Call call) {
        List<DataType> types = new ArrayList<>();
        for (Expr argument : call.children()) {
            types.add(argument.type());
        }
        return requireNonNull(nearest(call.function(), types, family -> true), call.function());
    }

    /** The overload that needs the least conversion of these arguments, or an error that says what there is. */
    public static ScalarFunction resolve(String name, List<DataType> arguments) {
        String folded = Names.fold(name);
        ScalarFunction found = null;
        if (ScalarFunction.isOperator(name) && arguments.size() == 2) {
            // As in PostgreSQL, an untyped operand is first tried as the other one's type.
            int unknown = arguments.indexOf(DataType.UNKNOWN);
            if (unknown >= 0) {
                DataType other = arguments.get(1 - unknown);
                found = nearest(folded, List.of(other, other));
            }
        }
        found = found != null ? found : nearest(folded, arguments);
        if (found == null) {
            throw unknown(name, arguments);
        }
        return found;
    }

    private static @Nullable ScalarFunction nearest(String name, List<DataType> arguments) {
        return nearest(name, arguments, family -> !family.isInternal());
    }

    private static @Nullable ScalarFunction nearest(String name, List<DataType> arguments, Predicate<Family> searched) {
        // No parameter is nearer to an INTEGER than BIGINT, at a distance of one.
        int leastPossible = Collections.frequency(arguments, DataType.INTEGER);
        ScalarFunction nearest = null;
        int least = Integer.MAX_VALUE;
        for (Family family : Family.values()) {
            if (!searched.test(family)
                    || (ScalarFunction.isOperator(name) && family.operators.indexOf(name.charAt(0)) < 0)) {
                continue;
            }
            for (ScalarFunction function : family.members()) {
                int distance = function.names().contains(name) ? function.distanceFrom(arguments) : Integer.MAX_VALUE;
                if (distance < least) {
                    least = distance;
                    nearest = function;
                }
            }
            // Only operators have overloads in more than one family.
            if (least <= leastPossible || (nearest != null && !ScalarFunction.isOperator(name))) {
                break;
            }
        }
        return nearest;
    }

    private static QuernException unknown(String name, List<DataType> arguments) {
        String call = ScalarFunction.spell(
                name, arguments.stream().map(DataType::toString).toList());
        if (ScalarFunction.isOperator(name)) {
            return new QuernException(ErrorCode.TYPE_MISMATCH, "there is no operator " + call + "; cast an operand");
        }
        List<String> overloads = all().stream()
                .filter(function -> function.names().contains(Names.fold(name)))
                .map(ScalarFunction::signature)
                .toList();
        if (!overloads.isEmpty()) {
            return new QuernException(
                    ErrorCode.UNKNOWN_FUNCTION,
                    "there is no function " + call + ", only " + String.join("; ", overloads));
        }
        List<String> names = all().stream()
                .flatMap(function -> function.names().stream())
                .filter(candidate -> !ScalarFunction.isOperator(candidate))
                .toList();
        return new QuernException(
                ErrorCode.UNKNOWN_FUNCTION, "there is no function \"" + name + "\"." + Names.suggestion(name, names));
    }
}

package dev.quern.catalog;

import static dev.quern.expression.Expressions.NO_TEXT;

import dev.quern.expression.Evaluator;
import dev.quern.expression.Expressions;
import dev.quern.function.CatalogKernels;
import dev.quern.plan.Expr;
import dev.quern.plan.QueryContext;
import dev.quern.type.DataType;
import dev.quern.type.Value;
import dev.quern.vector.Batch;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Builds the expressions that look something up in the catalog. What they may find is fixed as they are bound. */
final class Directories {
    private Directories() {}

    /** The text of a property of the object that has the key, or NULL. For a constant key, no other's is computed. */
    static <T> Expr text(Expr key, Stream<T> objects, Function<T, Object> keyOf, PgTable.Property<T> property) {
        Expr wanted = settled(asText(key));
        Map<String, String> entries = new LinkedHashMap<>();
        if (wanted.equals(NO_TEXT)) {
            return NO_TEXT;
        }
        objects.forEach(object -> {
            String own = keyOf.apply(object).toString();
            if (!(wanted instanceof Expr.Literal only) || only.value().equals(Value.of(own))) {
                Object value = property.of(object);
                if (value != null) {
                    entries.put(own, value.toString());
                }
            }
        });
        return settled(Expressions.internalCall("catalog_value", wanted, CatalogKernels.directory(entries)));
    }

    /** The same for a property that is true or false. */
    static <T> Expr truth(Expr key, Stream<T> objects, Function<T, Object> keyOf, Predicate<T> property) {
        return Expressions.compare("=", text(key, objects, keyOf, property::test), Expressions.text("true"));
    }

    /** A key of two parts, to match {@link #pair(Object, Object)}. */
    static Expr pair(Expr first, Expr second) {
        return concat(asText(first), Expressions.text(":"), asText(second));
    }

    static String pair(Object first, Object second) {
        return first + ":" + second;
    }

    static Expr concat(Expr... texts) {
        return Stream.of(texts)
                .reduce((left, right) -> settled(Expressions.call("||", left, right)))
                .orElseThrow();
    }

    /** An oid of any type gives its digits. */
    static Expr asText(Expr value) {
        return Expressions.cast(
                value.type().isInteger() ? Expressions.cast(value, DataType.BIGINT) : value, DataType.VARCHAR);
    }

    /** The value of a call on constants, which fails now if it is to fail. Any other expression stays as it is. */
    static Expr settled(Expr call) {
        if (!(call instanceof Expr.Call) || !call.children().stream().allMatch(Expr.Literal.class::isInstance)) {
            return call;
        }
        Value value = Evaluator.of(call, new QueryContext("UTC", 0, 0))
                .evaluate(Batch.of(1))
                .value(0);
        return new Expr.Literal(value, call.type());
    }
}

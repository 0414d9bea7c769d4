package dev.quern.function;

import dev.quern.plan.Expr;
import dev.quern.type.QuernException;
import dev.quern.type.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What text arguments such as a pattern, unit or zone compile to: once if they are constant, else once for each recent value. */
final class Compiled<T> {
    private static final int MAX_REMEMBERED = 64;

    private final Function<List<String>, T> compiler;
    private final int[] positions;
    private final boolean constant;
    private final Map<List<String>, T> remembered = new HashMap<>();
    private @Nullable T only;

    /** The compiler gets the texts at these positions, and the empty text for a position that the call lacks. */
    Compiled(Invocation call, Function<List<String>, T> compiler, int... positions) {
        this.compiler = compiler;
        this.positions = positions;
        List<Expr> arguments = call.expr().children();
        constant = IntStream.of(positions)
                .allMatch(position -> position >= arguments.size() || arguments.get(position) instanceof Expr.Literal);
    }

    static <T> Compiled<T> of(Invocation call, int position, Function<String, T> compiler) {
        return new Compiled<>(call, texts -> compiler.apply(texts.get(0)), position);
    }

    /** The text of an argument, if it is a literal and not NULL. */
    static Optional<String> constant(List<Expr> arguments, int position) {
        return arguments.get(position) instanceof Expr.Literal literal && literal.value() instanceof Value.OfBytes text
                ? Optional.of(text.text())
                : Optional.empty();
    }

    static boolean isValidConstant(Expr.Call call, int position, Consumer<String> compiler) {
        Optional<String> text = constant(call.children(), position);
        try {
            text.ifPresent(compiler);
            return text.isPresent();
        } catch (QuernException invalid) {
            return false;
        }
    }

    /** What every row shares, once a row has been seen and if the texts are constant. */
    @Nullable
    T shared() {
        return only;
    }

    /** For a row where the texts are not NULL. */
    T at(Invocation in, int row) {
        return only != null ? only : find(in, row);
    }

    private T find(Invocation in, int row) {
        List<String> texts = new ArrayList<>(positions.length);
        for (int position : positions) {
            texts.add(position < in.argumentCount() ? in.textAt(position, row) : "");
        }
        if (remembered.size() > MAX_REMEMBERED) {
            remembered.clear();
        }
        T compiled = remembered.computeIfAbsent(texts, compiler);
        only = constant ? compiled : null;
        return compiled;
    }
}

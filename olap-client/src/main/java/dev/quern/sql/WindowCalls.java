package dev.quern.sql;

import static java.util.Objects.requireNonNull;

import dev.quern.expression.Expressions;
import dev.quern.expression.Fallibility;
import dev.quern.function.FunctionEntry;
import dev.quern.plan.Expr;
import dev.quern.plan.WindowFrame;
import dev.quern.plan.WindowFunction;
import dev.quern.plan.WindowFunction.Ranking;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.Names;
import dev.quern.type.QuernException;
import dev.quern.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.calcite.sql.SqlNode;

/** The functions that exist only over a window, and the binding of one call's arguments. */
final class WindowCalls {
    private static final Expr ONE = new Expr.Literal(Value.of(1L), DataType.BIGINT);

    /** Parameters in brackets are optional. */
    private enum Kind {
        ROW_NUMBER("", "The row's number in its partition, from 1."),
        RANK("", "The row number of the row's first peer."),
        DENSE_RANK("", "The number of the row's group of peers, from 1."),
        PERCENT_RANK("", "(rank - 1) / (rows in the partition - 1), or 0 for a row alone."),
        CUME_DIST("", "The share of the partition's rows that are peers of the row or come before it."),
        NTILE("tiles", "The row's tile, from 1, when the partition is cut as evenly as can be."),
        LAG("value [, offset [, default]]", "The value that many rows earlier (1 if not given), or else the default."),
        LEAD("value [, offset [, default]]", "The value that many rows later (1 if not given), or else the default."),
        FIRST_VALUE("value", "The value at the first row of the frame."),
        LAST_VALUE("value", "The value at the last row of the frame."),
        NTH_VALUE("value, n", "The value at that row of the frame, from 1.");

        private final String parameters;
        private final String description;

        Kind(String parameters, String description) {
            this.parameters = parameters;
            this.description = description;
        }

        String signature() {
            return Names.fold(name()) + "(" + parameters + ")";
        }

        boolean takes(int count) {
            int most = parameters.isEmpty() ? 0 : 1 + occurrences(',');
            return count <= most && count >= most - occurrences('[');
        }

        private int occurrences(char symbol) {
            return (int) parameters.chars().filter(other -> other == symbol).count();
        }
    }

    private static final Map<String, Kind> KINDS = kinds();

    private final Binder binder;
    private final CallSyntax call;
    private final List<Expr> written;
    private final List<Expr> arguments = new ArrayList<>();

    WindowCalls(Binder binder, CallSyntax call, ExpressionBinder expressions) {
        this.binder = binder;
        this.call = call;
        if (call.isDistinct()
                || call.takesStar()
                || call.filter() != null
                || !call.order().isEmpty()) {
            throw new QuernException(
                    ErrorCode.GROUPING_ERROR,
                    call.name() + " is not an aggregate, so it takes no DISTINCT, ORDER BY, FILTER or \"*\".");
        }
        written = expressions.bindAll(call.call().getOperandList());
    }

    private static Map<String, Kind> kinds() {
        Map<String, Kind> kinds = new TreeMap<>();
        for (Kind kind : Kind.values()) {
            kinds.put(Names.fold(kind.name()), kind);
        }
        return kinds;
    }

    static boolean exists(String name) {
        return KINDS.containsKey(name);
    }

    static List<FunctionEntry> entries() {
        return KINDS.entrySet().stream()
                .map(named -> new FunctionEntry(
                        named.getKey(), named.getValue().signature(), "window", named.getValue().description))
                .toList();
    }

    /** What varies by row, once {@link #function} has run. */
    List<Expr> arguments() {
        return List.copyOf(arguments);
    }

    WindowFunction function(WindowFrame frame) {
        Kind kind = requireNonNull(KINDS.get(call.name()));
        if (!kind.takes(written.size())) {
            throw new QuernException(
                    ErrorCode.UNKNOWN_FUNCTION,
                    "%s has the wrong number of arguments. Write %s.".formatted(call.name(), kind.signature()));
        }
        return switch (kind) {
            case ROW_NUMBER, RANK, DENSE_RANK, PERCENT_RANK, CUME_DIST ->
                new Ranking(Ranking.Kind.valueOf(kind.name()));
            case NTILE -> new WindowFunction.Tile(integer(0));
            case LAG, LEAD -> shift(kind == Kind.LEAD);
            case FIRST_VALUE, LAST_VALUE, NTH_VALUE -> {
                arguments.add(Expressions.typed(written.get(0)));
                yield new WindowFunction.Pick(kind == Kind.LAST_VALUE, integer(1), call.ignoreNulls(), frame);
            }
        };
    }

    private WindowFunction shift(boolean forward) {
        List<Expr> values = Expressions.unify(
                List.of(written.get(0), written.size() > 2 ? written.get(2) : Expressions.NULL), call.name());
        arguments.add(values.get(0));
        return new WindowFunction.Shift(forward, integer(1), operand(values.get(1)), call.ignoreNulls());
    }

    /** An argument that counts rows, or 1 if it was left out. */
    private Expr integer(int index) {
        if (index >= written.size()) {
            return ONE;
        }
        SqlNode node = call.call().operand(index);
        Expr value = Binder.typed(written.get(index), DataType.BIGINT, node);
        if (!value.type().isInteger()) {
            throw Errors.at(
                    node,
                    ErrorCode.TYPE_MISMATCH,
                    "%s takes an integer here, not %s.".formatted(call.name(), value.type()));
        }
        return operand(value);
    }

    private Expr operand(Expr value) {
        if (value.columns().isEmpty() && !Fallibility.canFail(value)) {
            return new Expr.Literal(binder.evaluate(value), value.type());
        }
        arguments.add(value);
        return new Expr.Column(arguments.size() - 1, value.type());
    }
}

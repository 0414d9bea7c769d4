package dev.quern.sql;

import dev.quern.expression.Expressions;
import dev.quern.plan.AggregateFunction;
import dev.quern.plan.Expr;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.Names;
import dev.quern.type.Value;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;

/** Binds the call of an aggregate to a measure. */
final class AggregateBinder {
    private static final Map<String, AggregateFunction> FUNCTIONS = functions();

    /** Known to PostgreSQL, or to the tools that write SQL. */
    private static final Set<String> MISSING = Keywords.words("""
            any_value approx_count_distinct array_agg bit_and bit_or bit_xor bool_and bool_or corr covar_pop covar_samp
            every json_agg json_object_agg jsonb_agg jsonb_object_agg median mode percentile_cont
            percentile_disc regr_avgx regr_avgy regr_count regr_intercept regr_r2 regr_slope regr_sxx regr_sxy regr_syy
            stddev stddev_pop stddev_samp string_agg var_pop var_samp variance""");

    private AggregateBinder() {}

    private static Map<String, AggregateFunction> functions() {
        Map<String, AggregateFunction> functions = new TreeMap<>();
        for (AggregateFunction function : AggregateFunction.values()) {
            functions.put(Names.fold(function.name()), function);
        }
        return functions;
    }

    static Set<String> names() {
        return FUNCTIONS.keySet();
    }

    static boolean isAggregate(String name) {
        return FUNCTIONS.containsKey(name) || MISSING.contains(name);
    }

    /** {@code define} gives the column that holds a measure's result, for a group or a window's frame. */
    static Expr bind(CallSyntax syntax, ExpressionBinder arguments, Function<Relation.Measure, Expr> define) {
        return define.apply(measure(syntax, arguments));
    }

    private static Relation.Measure measure(CallSyntax syntax, ExpressionBinder arguments) {
        String name = syntax.name();
        SqlCall call = syntax.call();
        SqlNode filter = syntax.filter();
        AggregateFunction function = FUNCTIONS.get(name);
        if (function == null) {
            throw Errors.unsupported(call, "the aggregate " + name);
        } else if (call.operandCount() != 1) {
            throw Errors.at(
                    call,
                    ErrorCode.UNKNOWN_FUNCTION,
                    "%s takes one argument, not %d.".formatted(name, call.operandCount()));
        }
        boolean star = syntax.takesStar();
        if (star && function != AggregateFunction.COUNT) {
            throw Errors.at(
                    call, ErrorCode.UNKNOWN_FUNCTION, "only count takes \"*\". Give %s a column.".formatted(name));
        } else if (star && filter == null) {
            return Relation.Measure.COUNT_ROWS;
        }
        Expr argument = star ? Expr.Literal.TRUE : argument(function, name, call, arguments);
        if (filter != null) {
            Expr condition = arguments.in(FunctionBinder.Clause.plain("FILTER")).condition(filter, "FILTER");
            argument = new Expr.Case(
                    List.of(condition, argument, new Expr.Literal(Value.NULL, argument.type())), argument.type());
        }
        boolean duplicatesMatter = function != AggregateFunction.MIN && function != AggregateFunction.MAX;
        boolean distinct = duplicatesMatter && syntax.isDistinct();
        return new Relation.Measure(
                function, List.of(), List.of(distinct ? Expressions.comparedForm(argument) : argument), distinct);
    }

    private static Expr argument(AggregateFunction function, String name, SqlCall call, ExpressionBinder arguments) {
        boolean numeric = function == AggregateFunction.SUM || function == AggregateFunction.AVG;
        Expr written = arguments.bind(call.operand(0));
        Expr argument = Binder.typed(written, numeric ? DataType.DOUBLE : DataType.VARCHAR, call.operand(0));
        if (numeric && argument.type().equals(DataType.INTERVAL)) {
            throw Errors.unsupported(call, name + " of intervals");
        } else if (numeric && !argument.type().isNumeric()) {
            throw Errors.at(
                    call, ErrorCode.TYPE_MISMATCH, "%s takes a number, not %s.".formatted(name, argument.type()));
        }
        return argument;
    }
}

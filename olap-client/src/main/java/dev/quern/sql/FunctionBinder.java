package dev.quern.sql;

import dev.quern.expression.Expressions;
import dev.quern.plan.Expr;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Binds the calls of one clause, each as the kind of function that it names. */
final class FunctionBinder {
    private final Binder binder;
    private final ExpressionBinder expressions;
    private final Clause clause;

    /**
     * What a clause allows.
     *
     * @param name as errors call it
     * @param aggregation absent if it allows no aggregates
     * @param windows absent if it allows no window functions
     */
    record Clause(
            String name,
            @Nullable Aggregation aggregation,
            @Nullable WindowBinder windows) {
        static Clause plain(String name) {
            return new Clause(name, null, null);
        }
    }

    FunctionBinder(Binder binder, ExpressionBinder expressions, Clause clause) {
        this.binder = binder;
        this.expressions = expressions;
        this.clause = clause;
    }

    Expr bind(CallSyntax call) {
        String name = call.name();
        if (call.withinGroup()
                && Set.of("rank", "dense_rank", "percent_rank", "cume_dist").contains(name)) {
            throw Errors.unsupported(name + " of a hypothetical row, with WITHIN GROUP,");
        } else if (call.over() != null) {
            return window(call);
        } else if (WindowBinder.needsWindow(name)) {
            throw new QuernException(ErrorCode.SYNTAX_ERROR, name + " is a window function, so it needs OVER.");
        } else if (AggregateBinder.isAggregate(name) || name.equals("grouping")) {
            return aggregate(call);
        } else if (call.hasClauses() || call.isDistinct() || call.takesStar()) {
            ScalarCalls.checkExists(name);
            throw new QuernException(
                    ErrorCode.GROUPING_ERROR,
                    name + " is not an aggregate, so it takes no DISTINCT, ORDER BY, FILTER or \"*\".");
        } else if (TableFunctions.returnsRows(name)) {
            return TableFunctions.output(expressions, call, clause.name());
        } else if (name.equals("coalesce")) {
            return ScalarCalls.function(
                    name,
                    expressions.guards().inTurn(call.call().getOperandList(), expressions::bind, Expressions::isNull));
        } else if (SessionCalls.has(name)) {
            return new SessionCalls(expressions)
                    .bind(name, expressions.bindAll(call.call().getOperandList()));
        } else if (name.equals("random") && call.call().operandCount() == 0) {
            return expressions.attachments().random();
        }
        ScalarCalls.refuseForeign(name);
        List<Expr> arguments = new ArrayList<>();
        for (SqlNode operand : call.call().getOperandList()) {
            long before = binder.terms();
            arguments.add(expressions.bind(operand));
            if (name.equals("nullif") && arguments.size() == 1) {
                binder.countTerms(binder.terms() - before, operand);
            }
        }
        return binder.catalogs.call(name, arguments);
    }

    private Expr window(CallSyntax call) {
        WindowBinder windows = clause.windows();
        if (windows == null) {
            String remedy = clause.name().equals("WHERE") || clause.name().equals("HAVING") ? " Use QUALIFY." : "";
            throw new QuernException(
                    ErrorCode.GROUPING_ERROR, "a window function cannot be in " + clause.name() + "." + remedy);
        }
        return windows.bind(
                call,
                expressions.in(new Clause("another window function", clause.aggregation(), null)),
                expressions.attachments()::window);
    }

    private Expr aggregate(CallSyntax call) {
        Aggregation aggregation = clause.aggregation();
        if (expressions.belongsOutside(call.names())) {
            return expressions.outer().value(call.node());
        } else if (aggregation == null) {
            String remedy = clause.name().equals("WHERE") ? " Use HAVING." : "";
            throw new QuernException(
                    ErrorCode.GROUPING_ERROR, "an aggregate cannot be in " + clause.name() + "." + remedy);
        }
        ExpressionBinder arguments = expressions.in(Clause.plain("another aggregate"));
        return call.name().equals("grouping")
                ? aggregation.grouping(arguments.bindAll(call.call().getOperandList()), call.call())
                : AggregateBinder.bind(call, arguments, aggregation::measure);
    }
}

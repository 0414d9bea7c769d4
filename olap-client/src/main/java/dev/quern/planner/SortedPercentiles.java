package dev.quern.planner;

import dev.quern.expression.Expressions;
import dev.quern.plan.AggregateCall;
import dev.quern.plan.AggregateFunction;
import dev.quern.plan.Expr;
import dev.quern.plan.Expr.Column;
import dev.quern.plan.WindowFrame;
import dev.quern.plan.WindowFunction;
import dev.quern.sql.Relation;
import dev.quern.sql.Relation.Measure;
import dev.quern.sql.Relation.WindowUse;
import dev.quern.type.DataType;
import dev.quern.type.PhysicalType;
import dev.quern.type.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A percentile holds its group's values, and one group cannot be spilled. Where that might not fit, the rows are sorted
 * and numbered instead, and the aggregate only picks the one at the percentile.
 */
final class SortedPercentiles {
    private static final int BYTES_PER_VALUE = 24;
    private static final int BYTES_PER_TEXT = 200;

    private final Subplans subplans;
    private final List<Expr> partition;
    private Node input;

    private SortedPercentiles(Node.Aggregate aggregate, Subplans subplans) {
        this.subplans = subplans;
        this.partition = aggregate.keys();
        this.input = aggregate.input();
    }

    static Node.Aggregate within(double bytes, Node.Aggregate aggregate, Estimator estimator, Subplans subplans) {
        if (!aggregate.sets().isEmpty() || aggregate.measures().stream().noneMatch(SortedPercentiles::suits)) {
            return aggregate;
        }
        double roomPerRow = bytes / estimator.estimate(aggregate.input()).cautiousRows();
        Set<Expr> held = new HashSet<>();
        SortedPercentiles rewriter = new SortedPercentiles(aggregate, subplans);
        List<Measure> measures = new ArrayList<>();
        for (Measure measure : aggregate.measures()) {
            Expr value = suits(measure) ? measure.arguments().get(0) : null;
            if (value != null && !held.contains(value) && bytesOf(value) <= roomPerRow) {
                roomPerRow -= bytesOf(value);
                held.add(value);
            }
            measures.add(value == null || held.contains(value) ? measure : rewriter.picked(measure));
        }
        return measures.equals(aggregate.measures())
                ? aggregate
                : new Node.Aggregate(rewriter.input, aggregate.keys(), measures, List.of(), aggregate.columns());
    }

    private static int bytesOf(Expr value) {
        return value.type().physical() == PhysicalType.BYTES ? BYTES_PER_TEXT : BYTES_PER_VALUE;
    }

    private static boolean suits(Measure measure) {
        return !measure.distinct()
                && (measure.function() == AggregateFunction.PERCENTILE_CONT
                        || measure.function() == AggregateFunction.PERCENTILE_DISC)
                && !measure.type().hasIntervals();
    }

    /** The rank and the interpolation are those of the accumulator for percentiles, written as expressions. */
    private Measure picked(Measure measure) {
        AggregateCall call = new AggregateCall(measure.function(), measure.parameters(), List.of(), List.of(), false);
        Expr value = measure.arguments().get(0);
        Expr none = new Expr.Literal(Value.NULL, value.type());
        List<Relation.Ordering> order =
                List.of(new Relation.Ordering(value, call.order().get(0).descending(), false));
        Column number = subplans.newColumn(DataType.BIGINT);
        Column count = subplans.newColumn(DataType.BIGINT);
        Column next = subplans.newColumn(value.type());
        input = new Node.Window(
                input,
                List.of(
                        new WindowUse(partition, order, WindowFunction.ROW_NUMBER, List.of()),
                        new WindowUse(
                                partition,
                                order,
                                new WindowFunction.Aggregate(AggregateFunction.COUNT, List.of(), WindowFrame.WHOLE),
                                List.of(value)),
                        new WindowUse(
                                partition,
                                order,
                                new WindowFunction.Shift(true, Expressions.integer(1), none, false),
                                List.of(value))),
                List.of(number, count, next));
        Expr fraction = new Expr.Literal(Value.of(call.fraction()), DataType.DOUBLE);
        Expr one = Expressions.integer(1);
        if (measure.function() == AggregateFunction.PERCENTILE_DISC) {
            return at(
                    number,
                    Expressions.call("greatest", one, Expressions.call("ceil", Expressions.call("*", fraction, count))),
                    value);
        }
        Expr position = Expressions.call("*", fraction, Expressions.call("-", count, one));
        Expr before = Expressions.call("floor", position);
        Expr between = Expressions.call(
                "+",
                value,
                Expressions.call("*", Expressions.call("-", position, before), Expressions.call("-", next, value)));
        return at(
                number,
                Expressions.call("+", before, one),
                Expressions.caseWhen(List.of(Expressions.compare("=", position, before)), List.of(value), between));
    }

    private static Measure at(Column number, Expr wanted, Expr value) {
        return Measure.of(
                AggregateFunction.MIN,
                Expressions.caseWhen(
                        List.of(Expressions.compare("=", number, wanted)), List.of(value), Expressions.NULL));
    }
}

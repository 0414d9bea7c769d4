package dev.quern.cost;

import dev.quern.plan.AggregateCall;
import dev.quern.plan.Expr;
import dev.quern.plan.Output;
import dev.quern.plan.Step;
import dev.quern.type.DataType;
import dev.quern.type.PhysicalType;
import java.util.List;

/** The built-in rates of expressions and operators, in nanoseconds on one thread. */
public final class StepCosts {
    private static final double TEXT_CALL = 35;
    private static final double TEXT_COMPARISON = 4;
    private static final double CALL = 1.5;
    private static final double TEST = 0.6;
    private static final int TEXT_BYTES = 32;

    /** A table of this many rows no longer stays in the processor's cache. */
    private static final double CACHED_ROWS = 100_000;

    private StepCosts() {}

    static boolean isText(DataType type) {
        return type.physical() == PhysicalType.BYTES;
    }

    /** About what a row of these types takes in memory. */
    public static double rowBytes(List<DataType> types) {
        double bytes = 0;
        for (DataType type : types) {
            bytes += isText(type) ? TEXT_BYTES : Long.BYTES;
        }
        return bytes;
    }

    /** For each row. */
    static double of(Expr expression) {
        double nanos = 0;
        boolean text = false;
        for (Expr child : expression.children()) {
            nanos += of(child);
            text |= isText(child.type());
        }
        if (expression instanceof Expr.Leaf) {
            return 0;
        } else if (expression instanceof Expr.Condition) {
            return nanos + (text ? TEXT_COMPARISON : TEST);
        }
        return nanos + (text || isText(expression.type()) ? TEXT_CALL : CALL);
    }

    /** {@code built} is the rows of a join's build side. */
    static double of(Step step, double in, double out, double built) {
        double words = rowBytes(step.types()) / Long.BYTES;
        double evaluating = 0;
        for (Expr expression : step.expressions()) {
            evaluating += of(expression);
        }
        if (step instanceof Step.Join join) {
            double pairs = join.testsEveryPair() ? in * built : out;
            double keys =
                    Math.max(1, join.lookups().stream().mapToInt(List::size).sum());
            return built * keys * (8 + 4 * join.payload().size() + 10 * missShare(built))
                    + in * keys * (2 + 8 * missShare(built))
                    + pairs * evaluating
                    + out * step.types().size();
        } else if (step instanceof Step.Aggregate aggregate) {
            return aggregating(aggregate, in, out) + out * (10 + 3 * words);
        } else if (step instanceof Step.Sort sort) {
            double sorted = Math.min(in, 10.0 * (double) sort.limit());
            return in * 2 + sorted * (25 + 10 * sort.keys().size() + 4 * words);
        } else if (step instanceof Step.Window window) {
            return in * (words + 12 * window.calls().size());
        } else if (step instanceof Step.Filter) {
            return in * evaluating + out * step.types().size() * 0.7;
        } else if (step instanceof Step.Project || step instanceof Step.Expand) {
            return in * evaluating;
        }
        return step instanceof Step.Limit ? 0 : Math.max(in, out) * 5;
    }

    private static double aggregating(Step.Aggregate step, double in, double groups) {
        double perRow = 1.5 * step.keyTypes().size();
        for (AggregateCall call : step.calls()) {
            perRow += call.function().isHolistic()
                    ? 25
                    : call.inputs().isEmpty() && step.keyTypes().isEmpty() ? 0 : 1.2;
        }
        return in * (perRow + missShare(groups) * (12 + 2 * perRow));
    }

    /** The share of the lookups in a table of so many rows that wait for memory. */
    private static double missShare(double rows) {
        return rows / (rows + CACHED_ROWS);
    }

    /** For each row that a stage passes to a later one. */
    static double passing(Output output, List<DataType> types) {
        double words = rowBytes(types) / Long.BYTES;
        return output instanceof Output.Gather
                ? 0.2 * words
                : output instanceof Output.Broadcast ? words : 6 + 2 * words;
    }

    /** For each row that is encoded and stored. */
    static double writing(List<DataType> types) {
        return 1.5 * rowBytes(types);
    }
}

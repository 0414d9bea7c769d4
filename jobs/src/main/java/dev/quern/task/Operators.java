package dev.quern.task;

import dev.quern.aggregate.AggregateOperator;
import dev.quern.aggregate.FirstKeysOperator;
import dev.quern.join.BuildSide;
import dev.quern.operator.Cutoff;
import dev.quern.operator.FilterOperator;
import dev.quern.operator.LimitOperator;
import dev.quern.operator.Operator;
import dev.quern.operator.OperatorContext;
import dev.quern.operator.ProjectOperator;
import dev.quern.operator.RandomOperator;
import dev.quern.operator.SeriesOperator;
import dev.quern.operator.SleepOperator;
import dev.quern.operator.StageMetrics;
import dev.quern.operator.UnnestOperator;
import dev.quern.operator.WidthLimiter;
import dev.quern.plan.Stage;
import dev.quern.plan.Step;
import dev.quern.sort.ContendersOperator;
import dev.quern.sort.SortOperator;
import dev.quern.type.DataType;
import dev.quern.window.RowNumbering;
import dev.quern.window.WindowOperator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the chain of operators for a stage's steps, once for each thread or partition. */
final class Operators {
    private final Stage stage;
    private final Lookups lookups;
    private final OperatorContext context;
    private final Cutoff cutoff;
    private final boolean measured;
    private final AtomicInteger[] usualGroups;

    Operators(Stage stage, Lookups lookups, Cutoff cutoff, boolean measured, OperatorContext context) {
        this.measured = measured;
        this.stage = stage;
        this.lookups = lookups;
        this.cutoff = cutoff;
        this.context = context;
        this.usualGroups =
                Stream.generate(AtomicInteger::new).limit(stage.steps().size()).toArray(AtomicInteger[]::new);
    }

    /** The build side is that of the first step, if that joins one partition. */
    Operator before(Operator last, @Nullable BuildSide partition) {
        Operator next = last;
        for (int i = stage.steps().size() - 1; i >= 0; i--) {
            next = operator(i, i == 0 ? partition : null, metered(i, limited(i + 1, next)));
        }
        return metered(-1, limited(0, next));
    }

    /** For the input of a step, or the stage's output if that is past the last. */
    private Operator limited(int step, Operator next) {
        return WidthLimiter.before(
                next, step < stage.steps().size() ? stage.steps().get(step) : null, inputTypes(step), context);
    }

    /** For what follows a step, or the input if that is -1. */
    private Operator metered(int step, Operator next) {
        StageMetrics metrics = context.metrics();
        return measured
                ? new StepMeter(
                        step < 0 ? null : metrics.step(step),
                        step + 1 < stage.steps().size() ? metrics.step(step + 1) : null,
                        next)
                : next;
    }

    private Operator operator(int index, @Nullable BuildSide partition, Operator next) {
        Step step = stage.steps().get(index);
        if (step instanceof Step.Filter filter) {
            return new FilterOperator(filter, context, next);
        } else if (step instanceof Step.Project project) {
            return new ProjectOperator(List.of(project), context, next);
        } else if (step instanceof Step.Expand expand) {
            return new ProjectOperator(expand.projections(), context, next);
        } else if (step instanceof Step.Join) {
            return (partition == null ? lookups.build(index) : partition).probe(inputTypes(index), context, next);
        } else if (step instanceof Step.Generate generate) {
            return switch (generate.kind()) {
                case RANDOM -> new RandomOperator(next);
                case SLEEP -> new SleepOperator(generate.arguments().get(0), context.cancellation(), next);
                case SERIES -> new SeriesOperator(generate, inputTypes(index).size(), context, next);
                case UNNEST -> new UnnestOperator(generate, inputTypes(index).size(), context, next);
            };
        } else if (step instanceof Step.Window window) {
            return RowNumbering.serves(window)
                    ? new RowNumbering(window, next)
                    : new WindowOperator(window, context, next);
        } else if (step instanceof Step.Aggregate aggregate) {
            return AggregateOperator.of(aggregate, usualGroups[index], context, next);
        } else if (step instanceof Step.Contenders contenders) {
            return new ContendersOperator(contenders, context, next);
        } else if (step instanceof Step.FirstKeys first) {
            return new FirstKeysOperator(first, context, next);
        } else if (step instanceof Step.Sort sort) {
            return new SortOperator(sort, cutoff, context, next);
        }
        return new LimitOperator((Step.Limit) step, next);
    }

    private List<DataType> inputTypes(int index) {
        return index == 0 ? stage.input().types() : stage.steps().get(index - 1).types();
    }
}

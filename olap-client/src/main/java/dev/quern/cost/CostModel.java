package dev.quern.cost;

import dev.quern.plan.Input;
import dev.quern.plan.JobPlan;
import dev.quern.plan.Output;
import dev.quern.plan.Stage;
import dev.quern.plan.Step;
import dev.quern.table.TableSource;
import dev.quern.table.Zone;
import dev.quern.type.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Estimates the rows, time and spill of each stage of a plan. */
public final class CostModel {
    private static final double STAGE_NANOS = 80_000;
    private static final double LOOKUP_NANOS = 120_000;
    private static final double STATEMENT_PLANNING_NANOS = 450_000;
    private static final double STAGE_PLANNING_NANOS = 170_000;
    private static final double SPILL_BYTE_NANOS = 1.5;
    private static final double USUAL_ROUNDS = 10;

    /** A DISTINCT under a limit reads about this many rows for each that it finds. */
    private static final double ROWS_PER_NEW_KEY = 10;

    private final JobPlan plan;
    private final List<TableSource> sources;
    private final List<List<Double>> expected;
    private final Surroundings around;
    private final @Nullable StageEstimate[] stages;
    private final Map<Integer, JobEstimate.Scan> scans = new HashMap<>();
    private final Work total = new Work();

    private CostModel(JobPlan plan, List<TableSource> sources, List<List<Double>> expected, Surroundings around) {
        this.plan = plan;
        this.sources = sources;
        this.expected = expected;
        this.around = around;
        this.stages = new StageEstimate[plan.stages().size()];
    }

    /**
     * Estimates a whole job.
     *
     * @param expected by stage, the planner's rows for its input and after each step. They know nothing of pruning, join
     *     filters or limits that end a stage early
     */
    public static JobEstimate estimate(
            JobPlan plan, List<TableSource> sources, List<List<Double>> expected, Surroundings around) {
        CostModel model = new CostModel(plan, sources, expected, around);
        List<StageEstimate> stages = new ArrayList<>();
        for (Stage stage : plan.stages()) {
            stages.add(model.stage(stage.id()));
        }
        double nanos = around.rates().nanos(model.total);
        double mostRead = 0;
        for (JobEstimate.Scan scan : model.scans.values()) {
            mostRead = Math.max(mostRead, scan.rowsRead());
        }
        // What the first zone costs a new process is part of its start, which no thread can share.
        double pastFirstZone = mostRead > Zone.DEFAULT_ROWS ? 1 - Zone.DEFAULT_ROWS / mostRead : 0;
        return new JobEstimate(
                List.copyOf(stages),
                model.total,
                nanos,
                Rates.coldNanos(nanos * pastFirstZone),
                STATEMENT_PLANNING_NANOS + STAGE_PLANNING_NANOS * stages.size(),
                model.scans);
    }

    private StageEstimate stage(int id) {
        StageEstimate known = stages[id];
        if (known == null) {
            known = compute(plan.stage(id));
            stages[id] = known;
        }
        return known;
    }

    private StageEstimate compute(Stage stage) {
        Work work = new Work();
        work.add(
                Work.Kind.COMPUTE,
                STAGE_NANOS + LOOKUP_NANOS * stage.buildInputs().size());
        double input = input(stage, work);
        double[] rows = flow(stage, input);
        double spilled = 0;
        List<Long> stepRows = new ArrayList<>();
        for (int i = 0; i < stage.steps().size(); i++) {
            Step step = stage.steps().get(i);
            double built = step instanceof Step.Join join
                    ? (double) stage(join.buildStage()).rows()
                    : 0;
            work.add(Work.Kind.COMPUTE, StepCosts.of(step, rows[i], rows[i + 1], built));
            spilled += spilledBy(step, stage, rows[i + 1]);
            stepRows.add(whole(rows[i + 1]));
        }
        double emitted = rows[rows.length - 1];
        List<DataType> types = stage.outputTypes();
        if (stage.output() instanceof Output.Write) {
            work.add(Work.Kind.WRITE, emitted * StepCosts.writing(types));
        } else {
            work.add(Work.Kind.COMPUTE, emitted * StepCosts.passing(stage.output(), types));
            spilled += stage.output() instanceof Output.Gather
                    ? 0
                    : Math.max(0, emitted * StepCosts.rowBytes(types) - room(2));
        }
        work.add(Work.Kind.COMPUTE, spilled * SPILL_BYTE_NANOS);
        total.add(work);
        return new StageEstimate(
                whole(input), List.copyOf(stepRows), Math.round(around.rates().nanos(work)), Math.round(spilled));
    }

    private static long whole(double rows) {
        return rows > 0 ? Math.max(1, Math.round(rows)) : 0;
    }

    /** The rows that reach the first step. */
    private double input(Stage stage, Work work) {
        double rows = expected.get(stage.id()).get(0);
        if (stage.input() instanceof Input.Scan scan) {
            return scan.onlyCounts() ? 1 : scan(stage, scan, rows, work);
        } else if (stage.input() instanceof Input.FromStages from) {
            rows = 0;
            for (int producer : from.stages()) {
                rows += (double) stage(producer).rows();
            }
        } else if (stage.input() instanceof Input.Shared shared) {
            rows = (double) stage(shared.stage()).rows();
        } else if (stage.input() instanceof Input.Recursion recursion) {
            work.add(Work.Kind.COMPUTE, (double) stage(recursion.step()).nanos() * (USUAL_ROUNDS - 1));
        }
        return rows * wantedShare(stage, rows);
    }

    private double scan(Stage stage, Input.Scan scan, double filteredRows, Work work) {
        ScanCost cost = new ScanCost(scan, sources.get(scan.source()), filteredRows, plan, around);
        for (Input.JoinFilter filter : scan.joinFilters()) {
            cost.addJoinFilter(
                    filter, (double) stage(filter.buildStage()).rows(), new DimensionKeys(plan, sources, around));
        }
        double top = Double.POSITIVE_INFINITY;
        for (Step step : stage.steps()) {
            if (step instanceof Step.Sort sort && !scan.top().isEmpty()) {
                top = (double) sort.limit();
                break;
            }
        }
        double rows = cost.addTo(work, wantedShare(stage, cost.passingRows()), top);
        scans.put(stage.id(), cost.summary());
        return rows;
    }

    /** The share of its input after which a limit ends the stage. */
    private double wantedShare(Stage stage, double input) {
        double[] rows = flow(stage, input);
        for (int i = 0; i < stage.steps().size(); i++) {
            Step step = stage.steps().get(i);
            if (step instanceof Step.Limit limit) {
                return Math.min(1, ((double) limit.offset() + (double) limit.count()) / Math.max(1, rows[i]));
            } else if (step instanceof Step.FirstKeys first
                    && i + 2 < rows.length
                    && rows[i + 2] >= (double) first.count()) {
                return Math.min(1, (double) first.count() * ROWS_PER_NEW_KEY / Math.max(1, rows[i]));
            } else if (step instanceof Step.Aggregate || step instanceof Step.Sort || step instanceof Step.Window) {
                break;
            }
        }
        return 1;
    }

    /** The rows of the input, and after each step. */
    private double[] flow(Stage stage, double input) {
        List<Double> planned = expected.get(stage.id());
        double[] rows = new double[planned.size()];
        rows[0] = input;
        for (int i = 0; i < stage.steps().size(); i++) {
            Step step = stage.steps().get(i);
            double in = rows[i];
            double after = planned.get(i + 1);
            double ratio = planned.get(i) > 0 ? after / planned.get(i) : 1;
            if (step instanceof Step.Aggregate aggregate) {
                rows[i + 1] = aggregate.keyTypes().isEmpty() ? 1 : Math.min(in, after);
            } else if (step instanceof Step.Join join) {
                // A join filter may already have taken out the rows that the join would.
                rows[i + 1] = join.kind() == Step.Join.Kind.FULL ? after : Math.min(after, in * Math.max(1, ratio));
            } else if (step instanceof Step.Sort sort) {
                rows[i + 1] = Math.min(in, (double) sort.limit());
            } else if (step instanceof Step.Limit limit) {
                rows[i + 1] = Math.max(0, Math.min(in - (double) limit.offset(), (double) limit.count()));
            } else if (step instanceof Step.Expand expand) {
                rows[i + 1] = in * expand.projections().size();
            } else {
                rows[i + 1] = step instanceof Step.Filter || step instanceof Step.Generate ? in * ratio : in;
            }
        }
        return rows;
    }

    /** An operator that outgrows its share spills all that it holds. One partition of a shuffle seldom does. */
    private double spilledBy(Step step, Stage stage, double rows) {
        boolean holds = step instanceof Step.Sort
                || (step instanceof Step.Aggregate aggregate && aggregate.phase() != Step.Aggregate.Phase.PARTIAL);
        double bytes = holds ? rows * StepCosts.rowBytes(step.types()) : 0;
        return bytes > room(10) && !plan.isReduce(stage) ? bytes : 0;
    }

    private double room(int parts) {
        return (double) Math.min(plan.options().spillBytes(), around.memory().limit() / parts);
    }
}

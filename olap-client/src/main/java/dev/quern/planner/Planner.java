package dev.quern.planner;

import dev.quern.cost.Chooser;
import dev.quern.cost.CostModel;
import dev.quern.cost.Decision;
import dev.quern.cost.JobEstimate;
import dev.quern.cost.Surroundings;
import dev.quern.plan.Expr;
import dev.quern.plan.Output;
import dev.quern.sql.Relation;
import java.util.List;

/** Plans queries. It reads row counts and bounds from their sources, and no data but that of a small dimension. */
public final class Planner {
    private Planner() {}

    /** Plans a job whose last stage sends the relation's columns to {@code output}, which gathers or writes. */
    public static PlannedJob plan(Relation relation, Output output, PlannerOptions options, Surroundings around) {
        Estimator estimator = new Estimator();
        Conditions conditions = new Conditions(options.context());
        Pushdown pushdown = new Pushdown(conditions, estimator);
        Subplans subplans = new Subplans(estimator, pushdown);
        Translator translator = new Translator(options.context(), estimator, subplans);
        Node written = translator.translate(relation, true);
        Node optimized = pushdown.push(written, List.of());
        List<Expr> results = translator.rewrite(relation.columns());
        return choose(
                (limits, serial) ->
                        new StageBuilder(limits, estimator, subplans, serial).job(optimized, results, output),
                estimator.largestSourceRows(),
                options,
                around);
    }

    private interface Shapes {
        StageList.Built build(PlannerOptions options, boolean serial);
    }

    /** Builds the shape that is likely to be wanted, and another only if the estimate says so, which a short job's never does. */
    private static PlannedJob choose(
            Shapes shapes, long largestSourceRows, PlannerOptions options, Surroundings around) {
        Chooser chooser = new Chooser(options.parallelism(), around);
        boolean serial = !chooser.needsExchanges(largestSourceRows);
        StageList.Built built = shapes.build(options, serial);
        JobEstimate estimate = estimate(built, around);
        Decision decision = chooser.choose(built.plan(), estimate);
        // A plan without exchanges is right only on one thread of this process.
        if (serial && (decision.degree() > 1 || decision.onHadoop())) {
            serial = false;
            built = shapes.build(options, false);
            estimate = estimate(built, around);
            decision = chooser.choose(built.plan(), estimate);
        }
        if (decision.onHadoop() && !options.forTasks().equals(options)) {
            built = shapes.build(options.forTasks(), false);
            estimate = estimate(built, around);
        }
        // A serial job whose plan has exchanges keeps the other threads in reserve.
        boolean reserves = !serial && decision.degree() == 1 && !decision.onHadoop();
        int threads = reserves ? options.parallelism().mostThreads() : decision.degree();
        return new PlannedJob(built.plan().withThreads(threads), built.sources(), estimate, decision);
    }

    private static JobEstimate estimate(StageList.Built built, Surroundings around) {
        return CostModel.estimate(built.plan(), built.sources(), built.rows(), around);
    }
}

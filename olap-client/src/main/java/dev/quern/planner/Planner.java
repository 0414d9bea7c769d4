package dev.quern.planner;

import dev.quern.plan.Output;
import dev.quern.sql.Relation;
import java.util.List;

/** Plans queries. It reads row counts and bounds from their sources, and no data. */
public final class Planner {
    private Planner() {}

    /** Plans a job whose last stage sends the relation's columns to {@code output}, which gathers or writes. */
    public static PlannedJob plan(Relation relation, Output output, PlannerOptions options) {
        Estimator estimator = new Estimator();
        Conditions conditions = new Conditions(options.context());
        Pushdown pushdown = new Pushdown(conditions, estimator);
        Subplans subplans = new Subplans(estimator, pushdown);
        Translator translator = new Translator(options.context(), estimator, subplans);
        Node written = translator.translate(relation, true);
        Node optimized = pushdown.push(written, List.of());
        return new StageBuilder(options, estimator, subplans)
                .job(optimized, translator.rewrite(relation.columns()), output);
    }
}

package dev.quern.statement;

import dev.quern.explain.Explainer;
import dev.quern.operator.JobMetrics;
import dev.quern.planner.PlannedJob;
import dev.quern.sql.ExplainOptions;
import dev.quern.sql.Relation;
import dev.quern.sql.Statement;
import dev.quern.table.StagedWrite;
import dev.quern.table.Warehouse;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Runs EXPLAIN. As in PostgreSQL, analysing a write carries it out. */
final class Explanations {
    /** A statement's job, and the counts of its run if it had one. */
    record Subject(PlannedJob planned, JobMetrics metrics) {}

    private final Warehouse warehouse;
    private final Execution execution;
    private final FastScan fastScan;
    private final ResultSink sink;

    Explanations(Warehouse warehouse, Execution execution, FastScan fastScan, ResultSink sink) {
        this.warehouse = warehouse;
        this.execution = execution;
        this.fastScan = fastScan;
        this.sink = sink;
    }

    Listing run(Statement.Explain explain) {
        ExplainOptions options = explain.options();
        Listing listing = Listing.ofText(Explainer.COLUMN);
        if (options.analyze()) {
            execution.metrics().measureSteps();
        }
        long start = System.nanoTime();
        subject(explain.statement(), options.analyze()).ifPresent(subject -> {
            Explainer.Run run =
                    options.analyze() ? new Explainer.Run(subject.metrics, System.nanoTime() - start) : null;
            Explainer.explain(subject.planned, options, run).forEach(listing::addText);
        });
        return listing;
    }

    /** Empty if IF NOT EXISTS leaves nothing to do. */
    private Optional<Subject> subject(Statement statement, boolean analyze) {
        if (statement instanceof Statement.Write write) {
            return Optional.of(new Changes(warehouse, execution, sink).explain(write, analyze));
        } else if (statement instanceof Statement.CreateTableAs create) {
            AtomicReference<@Nullable Subject> subject = new AtomicReference<>();
            new Definitions(warehouse, sink)
                    .createTable(
                            create.table(),
                            create.fields(),
                            create.layout(),
                            create.ifNotExists(),
                            write -> subject.set(fill(write, create.rows(), analyze)));
            return Optional.ofNullable(subject.get());
        }
        PlannedJob planned = fastScan.apply(execution.planQuery(((Statement.Query) statement).relation()), sink);
        if (analyze) {
            execution.query(planned, batch -> {});
        }
        return Optional.of(new Subject(planned, execution.metrics()));
    }

    private Subject fill(StagedWrite write, Relation rows, boolean analyze) {
        PlannedJob planned = execution.planWrite(rows, write);
        if (analyze) {
            execution.commit(execution.write(planned).chunks(), write, OnDuplicate.FAIL, unused -> {});
        }
        return new Subject(planned, execution.metrics());
    }
}

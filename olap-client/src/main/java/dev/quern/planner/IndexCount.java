package dev.quern.planner;

import dev.quern.plan.AggregateFunction;
import dev.quern.plan.ExecutionOptions;
import dev.quern.plan.Expr;
import dev.quern.plan.Input;
import dev.quern.sql.Relation;
import dev.quern.sql.Relation.Measure;
import dev.quern.table.ChunkSplit;
import dev.quern.table.TableSnapshot;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Answers a count of all of a table's rows from its master index. */
final class IndexCount {
    private IndexCount() {}

    /** Empty unless each of the measures, which have these columns, counts every row of a stored table. */
    static Optional<Pipeline> of(
            StageBuilder builder, Node.Aggregate node, List<Measure> measures, List<Expr> columns) {
        ExecutionOptions options = builder.options.execution();
        Node input = node.input();
        while (input instanceof Node.Compute compute) {
            input = compute.input();
        }
        if (!(options.smartScan()
                && options.storageIndex()
                && node.keys().isEmpty()
                && input instanceof Node.Scan scan
                && scan.filters().isEmpty()
                && scan.table().source() instanceof TableSnapshot snapshot
                && snapshot.splits().stream().allMatch(ChunkSplit::isCounted)
                && measures.stream().allMatch(measure -> countsEveryRow(measure, scan)))) {
            return Optional.empty();
        }
        Relation.Scan table = scan.table();
        Draft draft = new Draft(new Input.Scan(
                builder.stages.addSource(table.source()),
                table.tableName(),
                table.snapshotId(),
                List.of(Input.Scan.ROW_COUNT),
                List.of(),
                List.of(),
                List.of(),
                Collections.nCopies(columns.size(), 0)));
        return Optional.of(new Pipeline(builder.stages, draft, columns));
    }

    private static boolean countsEveryRow(Measure measure, Node.Scan scan) {
        return measure.function() == AggregateFunction.COUNT
                && !measure.distinct()
                && measure.arguments().stream().allMatch(argument -> isNeverNull(argument, scan));
    }

    private static boolean isNeverNull(Expr argument, Node.Scan scan) {
        if (argument instanceof Expr.Literal literal) {
            return !literal.value().isNull();
        }
        int position = scan.columns().indexOf(argument);
        return position >= 0
                && !scan.table().fields().get(position).nullable()
                && Input.Scan.isStored(scan.table().fields().get(position));
    }
}

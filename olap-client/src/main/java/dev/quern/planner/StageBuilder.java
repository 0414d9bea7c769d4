package dev.quern.planner;

import dev.quern.plan.Expr;
import dev.quern.plan.Input;
import dev.quern.plan.Output;
import dev.quern.plan.Step;
import dev.quern.sql.Relation;
import dev.quern.type.DataType;
import dev.quern.type.Field;
import dev.quern.type.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Cuts a tree of nodes into stages. Each node is told which columns are needed of it, and computes no others. */
final class StageBuilder {
    final StageList stages;
    final PlannerOptions options;
    final Estimator estimator;

    private final Subplans subplans;

    StageBuilder(PlannerOptions options, Estimator estimator, Subplans subplans, boolean serial) {
        this.stages = new StageList(serial);
        this.options = options;
        this.estimator = estimator;
        this.subplans = subplans;
    }

    StageList.Built job(Node root, List<Expr> results, Output output) {
        finish(root, results, output);
        return stages.finish(
                (number, outputs) -> {
                    Subplan subplan = subplans.get(number);
                    return finish(
                            subplans.narrowed(subplan),
                            outputs.stream().<Expr>map(subplan.outputs::get).toList(),
                            new Output.Broadcast());
                },
                options);
    }

    private int finish(Node node, List<Expr> results, Output output) {
        Pipeline pipeline = build(node, Columns.of(results));
        pipeline.project(results);
        return pipeline.finish(output, rows(node));
    }

    /** The pipeline has at least those of the needed columns that the node has. */
    Pipeline build(Node node, BitSet needed) {
        return expecting(node, pipeline(LopsidedJoin.split(node, this, subplans), needed));
    }

    private Pipeline expecting(Node node, Pipeline pipeline) {
        pipeline.expect(rows(node));
        return pipeline;
    }

    private Pipeline pipeline(Node node, BitSet needed) {
        if (node instanceof Node.Scan scan) {
            return scan(scan, needed);
        } else if (node instanceof Node.Rows rows) {
            return literalRows(rows, needed);
        } else if (node instanceof Node.Shared shared) {
            return shared(shared, needed, List.of());
        } else if (node instanceof Node.Filter filter) {
            Node joined = new Intersection(this, subplans).rewrite(filter, needed);
            if (joined != null) {
                return pipeline(joined, needed);
            }
            Pipeline pipeline = beneath(filter, Columns.union(needed, Columns.of(filter.conjuncts())));
            pipeline.filter(filter.conjuncts());
            return pipeline;
        } else if (node instanceof Node.Compute compute) {
            return compute(compute, needed);
        } else if (node instanceof Node.Lookup lookup) {
            return compute(new Node.Compute(lookup.input(), List.of(lookup.value()), lookup.defined()), needed);
        } else if (node instanceof Node.Generate generate) {
            return generate(generate, needed);
        } else if (node instanceof Node.Join join) {
            return joining(join, needed).build(List.of());
        } else if (node instanceof Node.Aggregate aggregate) {
            Node regrouped = aggregate.input() instanceof Node.Scan
                    ? new LoneRows(this, subplans).rewrite(aggregate)
                    : new EarlyGrouping(this, subplans).rewrite(aggregate);
            return regrouped != null
                    ? pipeline(regrouped, needed)
                    : new Grouping(this, cheapest(aggregate), needed).build(Long.MAX_VALUE);
        } else if (node instanceof Node.Recursion recursion) {
            return recursion(recursion);
        } else if (node instanceof Node.Union union) {
            return union(union, needed);
        }
        return new Sorting(this, needed).build((Node.Passing) node);
    }

    private Joining joining(Node.Join join, BitSet needed) {
        return new Joining(this, new EitherJoin(this, subplans).keyed(join, needed), needed);
    }

    private Node.Aggregate cheapest(Node.Aggregate written) {
        Node.Aggregate fitting = SortedPercentiles.within((double) options.groupBytes(), written, estimator, subplans);
        DimensionValues values = new DimensionValues(new Conditions(options.context()), estimator, subplans);
        Node input = new LateJoins(estimator).within(fitting.input());
        Node.Aggregate ordered =
                new Node.Aggregate(input, fitting.keys(), fitting.measures(), fitting.sets(), fitting.columns());
        return DistinctBitmaps.within(values.within(ordered), this, subplans);
    }

    /** Held rows, windows and joins take less work if they know what their rows must pass. */
    private Pipeline beneath(Node.Filter filter, BitSet needed) {
        if (filter.input() instanceof Node.Shared shared) {
            return shared(shared, needed, filter.conjuncts());
        }
        if (filter.input() instanceof Node.Window window) {
            return new Sorting(this, needed).window(window, filter.conjuncts());
        }
        Node input = LopsidedJoin.split(filter.input(), this, subplans);
        return expecting(
                filter.input(),
                input instanceof Node.Join join
                        ? joining(join, needed).build(filter.conjuncts())
                        : pipeline(input, needed));
    }

    /** The same, with what some expressions read. */
    Pipeline build(Node node, BitSet needed, List<Expr> expressions) {
        return build(node, Columns.union(needed, Columns.of(expressions)));
    }

    double rows(Node node) {
        return estimator.estimate(node).rows();
    }

    private Pipeline scan(Node.Scan scan, BitSet needed) {
        Relation.Scan table = scan.table();
        boolean smart = options.execution().smartScan();
        Layout read = new Layout(
                Columns.among(scan.columns(), smart ? Columns.union(needed, Columns.of(scan.filters())) : scan.ids()));
        List<Field> fields = new Layout(scan.columns())
                .positions(read.expressions()).stream().map(table.fields()::get).toList();
        List<Expr> outputs = smart ? read.among(needed) : read.expressions();
        List<Expr> filters = smart ? scan.filters().stream().map(read::bind).toList() : List.of();
        Input input = new Input.Scan(
                stages.addSource(table.source()),
                table.tableName(),
                table.snapshotId(),
                fields,
                filters,
                List.of(),
                List.of(),
                read.positions(outputs));
        Draft draft = new Draft(input);
        draft.expect((double) table.source().rowCount());
        Pipeline pipeline = new Pipeline(stages, draft, outputs);
        if (!smart) {
            // Every column has been shipped. Later steps need not copy those that nothing reads.
            pipeline.retain(Columns.union(needed, Columns.of(scan.filters())), List.of());
            pipeline.filter(Conditions.infallibleFirst(scan.filters()));
        } else {
            for (Expr column : outputs) {
                pipeline.keyFlow()
                        .addTargets(column, List.of(new KeyFlow.Target(draft, read.bind(column), rows(scan))));
            }
            pipeline.keyFlow().evaluates(filters);
        }
        return pipeline;
    }

    private Pipeline shared(Node.Shared shared, BitSet needed, List<Expr> conjuncts) {
        Subplans.want(shared, conjuncts);
        List<Expr> columns = Columns.among(shared.columns(), needed);
        return new Pipeline(
                stages,
                stages.readSubplan(
                        shared.subplan().number,
                        new Layout(shared.columns()).positions(columns),
                        Columns.types(columns)),
                columns);
    }

    Pipeline literalRows(Node.Rows rows, BitSet needed) {
        List<Expr> columns = Columns.among(rows.columns(), needed);
        List<Integer> kept = new Layout(rows.columns()).positions(columns);
        List<List<Value>> values = rows.rows().stream()
                .map(row -> kept.stream().map(row::get).toList())
                .toList();
        return new Pipeline(stages, new Draft(new Input.Rows(Columns.types(columns), values)), columns);
    }

    private Pipeline compute(Node.Compute compute, BitSet needed) {
        List<Expr> defined = Columns.among(compute.defined(), needed);
        List<Expr> definitions = new Layout(compute.defined())
                .positions(defined).stream().map(compute.expressions()::get).toList();
        Pipeline pipeline = build(compute.input(), needed, definitions);
        if (!defined.isEmpty()) {
            List<Expr> passed = pipeline.layout().among(needed);
            pipeline.project(Columns.concat(passed, definitions));
            pipeline.layOut(Columns.concat(passed, defined));
            pipeline.keyFlow().adopt(pipeline.keyFlow(), definitions, defined);
        }
        return pipeline;
    }

    private Pipeline generate(Node.Generate generate, BitSet needed) {
        Pipeline pipeline = build(generate.input(), needed, generate.arguments());
        pipeline.retain(needed, generate.arguments());
        List<Expr> columns = Columns.concat(pipeline.layout().expressions(), generate.defined());
        pipeline.add(new Step.Generate(
                generate.kind(), pipeline.layout().positions(generate.arguments()), Columns.types(columns)));
        pipeline.layOut(columns);
        return pipeline;
    }

    private Pipeline recursion(Node.Recursion recursion) {
        List<DataType> types = Columns.types(recursion.columns());
        // Every column is read, in its own place.
        stages.readSubplan(recursion.start().number, Columns.range(0, types.size()), types);
        recursion.start().wanted.add(Expr.Literal.TRUE);
        int step = finish(recursion.step(), recursion.sources(), new Output.Gather());
        return new Pipeline(
                stages,
                new Draft(new Input.Recursion(recursion.start().number, step, recursion.distinct(), types)),
                List.copyOf(recursion.columns()));
    }

    private Pipeline union(Node.Union union, BitSet needed) {
        List<Expr> columns = Columns.among(union.columns(), needed);
        List<Integer> kept = new Layout(union.columns()).positions(columns);
        List<Pipeline> pipelines = new ArrayList<>();
        for (Node input : union.inputs()) {
            List<Expr> sources = kept.stream()
                    .map(union.sources().get(pipelines.size())::get)
                    .toList();
            Pipeline pipeline = build(input, Columns.of(sources));
            pipeline.project(sources);
            pipeline.keepKeys(sources, columns);
            pipeline.layOut(columns);
            pipelines.add(pipeline);
        }
        pipelines.stream().skip(1).forEach(pipelines.get(0)::append);
        return pipelines.get(0);
    }
}

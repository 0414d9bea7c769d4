package dev.quern.planner;

import static java.util.Objects.requireNonNull;

import dev.quern.plan.Expr;
import dev.quern.plan.Input;
import dev.quern.plan.JobPlan;
import dev.quern.plan.Output;
import dev.quern.plan.Stage;
import dev.quern.table.TableSource;
import dev.quern.type.DataType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The stages of a plan while it is being built. A subplan is built after all its readers, when it is known which of its
 * columns they need; until then they name it by its number.
 */
final class StageList {
    /** Whether one thread runs the plan, so that a map function sees every row. */
    final boolean serial;

    private final List<Draft> drafts = new ArrayList<>();
    private final List<Stage> stages = new ArrayList<>();

    private final List<TableSource> sources = new ArrayList<>();

    /** By subplan: the position among its stage's columns of each output that is read. */
    private final TreeMap<Integer, Map<Integer, Integer>> unbuilt = new TreeMap<>();

    private final Map<Integer, Integer> stageOfSubplan = new HashMap<>();

    /** Builds the stage that broadcasts some outputs of a subplan, and returns its id. */
    interface SubplanBuilder {
        int build(int subplan, List<Integer> outputs);
    }

    /** A plan, what its scans read, and the {@link Draft#rows} of each stage. */
    record Built(JobPlan plan, List<TableSource> sources, List<List<Double>> rows) {}

    StageList(boolean serial) {
        this.serial = serial;
    }

    int addSource(TableSource source) {
        sources.add(source);
        return sources.size() - 1;
    }

    Draft readSubplan(int subplan, List<Integer> outputs, List<DataType> types) {
        unbuilt.computeIfAbsent(subplan, unused -> new LinkedHashMap<>());
        Draft reader = new Draft(new Input.Shared(
                subplan, outputs.stream().map(output -> column(subplan, output)).toList(), types));
        reader.readsSubplan = true;
        return reader;
    }

    private int column(int subplan, int output) {
        Map<Integer, Integer> columns = unbuilt.computeIfAbsent(subplan, unused -> new LinkedHashMap<>());
        return columns.computeIfAbsent(output, unused -> columns.size());
    }

    /** Returns the new stage's id. */
    int add(Draft draft, Output output, double rows) {
        drafts.add(draft);
        draft.finished = true;
        stages.add(new Stage(stages.size(), draft.input, List.copyOf(draft.steps), output)
                .withScalars(scalar ->
                        new Expr.Scalar(scalar.stage(), column(scalar.stage(), scalar.column()), scalar.type())));
        draft.expect(rows);
        return stages.size() - 1;
    }

    /**
     * Has a scan leave out the keys that a source lacks, or those that it has, unless the source has to wait for that
     * scan.
     */
    void filter(KeyFlow.Target target, boolean excludes, KeyFlow.Source source) {
        if (!needs(source.stage(), target.scan(), new BitSet())) {
            Expr function = target.value() instanceof Expr.Column ? null : target.value();
            Columns.intern(
                    target.scan().joinFilters,
                    new Input.JoinFilter(target.field(), source.stage(), source.column(), function, excludes, null));
        }
    }

    /** The rounds of a recursion compute a hash output anew, and its rows need not be those that a filter saw. */
    private List<Input.JoinFilter> safe(List<Input.JoinFilter> filters) {
        return filters.stream()
                .filter(filter -> stages.get(filter.buildStage()).output() instanceof Output.Broadcast
                        || drafts.stream().noneMatch(draft -> draft.input instanceof Input.Recursion))
                .toList();
    }

    @SuppressWarnings("ReferenceEquality")
    private boolean needs(int stage, Draft scan, BitSet seen) {
        if (seen.get(stage)) {
            return false;
        }
        seen.set(stage);
        return drafts.get(stage) == scan
                || drafts.get(stage).inputs().stream().anyMatch(input -> needs(input, scan, seen));
    }

    /** The stage that was added last is the job's result. */
    Built finish(SubplanBuilder builder, PlannerOptions options) {
        int result = stages.size() - 1;
        // A subplan reads only those with lower numbers.
        while (!unbuilt.isEmpty()) {
            Map.Entry<Integer, Map<Integer, Integer>> next = unbuilt.pollLastEntry();
            stageOfSubplan.put(
                    next.getKey(),
                    builder.build(next.getKey(), List.copyOf(next.getValue().keySet())));
        }
        return new Built(
                new JobPlan(stages.stream().map(this::link).toList(), result, options.context(), options.execution()),
                List.copyOf(sources),
                drafts.stream().map(draft -> draft.rows).toList());
    }

    private Stage link(Stage stage) {
        Draft draft = drafts.get(stage.id());
        Input input = stage.input();
        if (input instanceof Input.Scan scan) {
            input = scan.withJoinFilters(safe(draft.joinFilters)).withTop(draft.top);
        } else if (input instanceof Input.Shared shared && draft.readsSubplan) {
            input = new Input.Shared(stageOf(shared.stage()), shared.columns(), shared.types());
        } else if (input instanceof Input.Recursion rounds) {
            input = new Input.Recursion(stageOf(rounds.start()), rounds.step(), rounds.distinct(), rounds.types());
        }
        Stage linked = new Stage(stage.id(), input, stage.steps(), stage.output());
        return stageOfSubplan.isEmpty()
                ? linked
                : linked.withScalars(
                        scalar -> new Expr.Scalar(stageOf(scalar.stage()), scalar.column(), scalar.type()));
    }

    private int stageOf(int subplan) {
        return requireNonNull(stageOfSubplan.get(subplan));
    }
}

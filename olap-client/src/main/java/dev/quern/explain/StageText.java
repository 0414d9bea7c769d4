package dev.quern.explain;

import static java.util.Objects.requireNonNull;

import dev.quern.plan.AggregateCall;
import dev.quern.plan.Expr;
import dev.quern.plan.Input;
import dev.quern.plan.Output;
import dev.quern.plan.SortKey;
import dev.quern.plan.Stage;
import dev.quern.plan.Step;
import dev.quern.type.Field;
import dev.quern.type.Names;
import dev.quern.type.Plural;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts a stage's input and steps into words, following the names of the columns through them. */
final class StageText {
    /** A computed column is named by its expression, cut to this length so that nested ones stay readable. */
    private static final int NAME_LENGTH = 100;

    /**
     * One line of a stage.
     *
     * @param details lines that belong under it
     * @param reads the stages whose rows it takes
     */
    record Line(String text, List<String> details, List<Integer> reads) {}

    private final IntFunction<StageText> earlier;
    private final ZoneId zone;
    private final List<Line> lines = new ArrayList<>();
    private List<String> names = List.of();
    private ScanView.@Nullable Storage storage;

    /** A field that has one of the ambiguous names, which are folded, is given with its table. */
    StageText(Stage stage, IntFunction<StageText> earlier, Set<String> ambiguous, ZoneId zone) {
        this.earlier = earlier;
        this.zone = zone;
        if (stage.input() instanceof Input.Scan scan) {
            scan(scan, ambiguous);
        } else if (stage.input() instanceof Input.FromStages from) {
            names = earlier.apply(from.stages().get(0)).names;
            lines.add(new Line("Receive", List.of(), from.stages()));
        } else if (stage.input() instanceof Input.Shared shared) {
            names = pick(earlier.apply(shared.stage()).names, shared.columns());
            lines.add(new Line("Read shared rows: " + list(names), List.of(), List.of(shared.stage())));
        } else if (stage.input() instanceof Input.Recursion rounds) {
            names = earlier.apply(rounds.start()).names;
            lines.add(new Line(
                    "Start, and repeat while there are" + (rounds.distinct() ? " new" : "") + " rows",
                    List.of(),
                    List.of(rounds.start(), rounds.step())));
        } else if (stage.input() instanceof Input.Rows rows) {
            names = IntStream.rangeClosed(1, rows.types().size())
                    .mapToObj(i -> "column" + i)
                    .toList();
            add("Values: " + Plural.count(rows.rows().size(), "row"));
        }
        stage.steps().forEach(this::step);
    }

    /** One for the input, and then one for each step. */
    List<Line> lines() {
        return lines;
    }

    /** Of the columns that the stage emits. */
    List<String> names() {
        return names;
    }

    /** Only for a stage that scans. */
    ScanView.Storage storage() {
        return requireNonNull(storage);
    }

    /** What kind of input, step or output this is, such as {@code first_keys}. */
    static String kind(Object part) {
        return Names.fold(part.getClass().getSimpleName().replaceAll("(?<=.)([A-Z])", "_$1"));
    }

    String destination(Output output) {
        if (output instanceof Output.Hash hash) {
            return "hash by " + list(pick(names, hash.keys()));
        } else if (output instanceof Output.Range range) {
            return "range by " + order(range.keys());
        } else if (output instanceof Output.Write write) {
            return write.oldChunks() == null
                    ? "write chunks"
                    : names.size() == Output.Write.CHANGE_COLUMNS ? "delete rows" : "write chunks and delete rows";
        }
        return output instanceof Output.Broadcast ? "broadcast" : "gather";
    }

    private void scan(Input.Scan scan, Set<String> ambiguous) {
        names = scan.fields().stream()
                .map(Field::name)
                .map(name -> ambiguous.contains(Names.fold(name)) ? scan.tableName() + "." + name : name)
                .toList();
        List<String> joinFilters = new ArrayList<>();
        for (Input.JoinFilter filter : scan.joinFilters()) {
            String key = earlier.apply(filter.buildStage()).names.get(filter.buildColumn());
            String tested = filter.key() == null ? names.get(filter.field()) : text(filter.key());
            joinFilters.add(
                    tested + (filter.excludes() ? " not in " : " in ") + key + " of stage " + filter.buildStage());
        }
        storage = new ScanView.Storage(
                scan.onlyCounts(),
                scan.storedFields().stream().map(Field::name).toList(),
                scan.filters().stream().map(this::text).toList(),
                joinFilters,
                scan.top().isEmpty() ? null : order(scan.top()));
        names = pick(names, scan.outputs());
        add("Scan " + scan.tableName() + ": " + list(names));
    }

    private void step(Step step) {
        if (step instanceof Step.Filter filter) {
            add("Filter: " + text(filter.condition()));
        } else if (step instanceof Step.Project project) {
            List<String> columns = project.columns().stream().map(this::text).toList();
            add("Project: " + list(columns));
            names = columns.stream().map(StageText::shorten).toList();
        } else if (step instanceof Step.Expand expand) {
            List<String> copies = expand.projections().stream()
                    .map(copy -> list(copy.columns().stream().map(this::text).toList()))
                    .toList();
            lines.add(new Line("Expand each row into", copies, List.of()));
            if (names.size() != expand.types().size()) {
                names = expand.projections().get(0).columns().stream()
                        .map(this::text)
                        .toList();
            }
        } else if (step instanceof Step.Join join) {
            join(join);
        } else if (step instanceof Step.Aggregate aggregate) {
            aggregate(aggregate);
        } else if (step instanceof Step.Generate generate) {
            String call = Names.fold(generate.kind().name()) + "("
                    + String.join(", ", pick(names, generate.arguments())) + ")";
            add("Generate: " + call);
            List<String> added = generate.kind() == Step.Generator.UNNEST
                    ? pick(names, generate.arguments()).stream()
                            .map(array -> "unnest(" + array + ")")
                            .toList()
                    : List.of(call);
            names = concat(concat(names, added), List.of("ordinality"))
                    .subList(0, generate.types().size());
        } else if (step instanceof Step.Window window) {
            List<String> calls = window.calls().stream()
                    .map(call -> call.function().describe(pick(names, call.arguments())))
                    .toList();
            add("Window" + (window.partition().isEmpty() ? "" : " for each " + list(pick(names, window.partition())))
                    + (window.order().isEmpty() ? "" : " by " + order(window.order())) + ": " + list(calls));
            names = concat(names, calls);
        } else if (step instanceof Step.Contenders best) {
            add("Keep what may be in the first " + best.places() + " by " + order(List.of(best.key()))
                    + (best.partition().isEmpty() ? "" : " for each " + list(pick(names, best.partition()))));
        } else if (step instanceof Step.FirstKeys first) {
            add("Stop after " + first.count() + " different rows");
        } else if (step instanceof Step.Sort sort) {
            add((sort.limit() == Long.MAX_VALUE ? "Sort" : "Top " + sort.limit()) + " by " + order(sort.keys()));
        } else if (step instanceof Step.Limit limit) {
            add("Limit " + (limit.count() == Long.MAX_VALUE ? "all" : String.valueOf(limit.count()))
                    + (limit.offset() == 0 ? "" : " offset " + limit.offset()));
        }
    }

    private void join(Step.Join join) {
        List<String> built = earlier.apply(join.buildStage()).names;
        String lookups =
                join.lookups().stream().map(keys -> equalities(keys, built)).collect(Collectors.joining(" OR "));
        names = concat(names, pick(built, join.payload()));
        List<String> details =
                join.residual().equals(Expr.Literal.TRUE) ? List.of() : List.of("where " + text(join.residual()));
        String kind = join.kind().name();
        String text = (join.kind() == Step.Join.Kind.INNER
                        ? "Join "
                        : kind.charAt(0) + Names.fold(kind.substring(1)) + " join ")
                + (lookups.isEmpty() ? "every pair" : "on " + lookups);
        lines.add(new Line(text, details, List.of(join.buildStage())));
        names = pick(concat(names, List.of("matched")), join.outputs());
    }

    private String equalities(List<Step.Join.Key> keys, List<String> built) {
        return keys.stream()
                .map(key -> names.get(key.probeColumn())
                        + (key.nullsMatch() ? " IS NOT DISTINCT FROM " : " = ")
                        + built.get(key.buildColumn()))
                .collect(Collectors.joining(" AND "));
    }

    private void aggregate(Step.Aggregate aggregate) {
        List<String> keys = names.subList(0, aggregate.keyTypes().size());
        List<String> calls = new ArrayList<>();
        List<String> emitted = new ArrayList<>(keys);
        for (AggregateCall call : aggregate.calls()) {
            String arguments = call.inputs().isEmpty() ? "*" : list(pick(names, call.inputs()));
            // A state is named after the call that filled it, which may have another function.
            String name = Names.fold(call.function().name())
                    + (call.merging() ? arguments(names.get(call.inputs().get(0))) : "(" + arguments + ")");
            emitted.addAll(Collections.nCopies(aggregate.typesOf(calls.size()).size(), name));
            calls.add(name);
        }
        add("Aggregate (" + Names.fold(aggregate.phase().name()) + ")"
                + (keys.isEmpty() ? "" : " by " + list(keys))
                + (calls.isEmpty() ? "" : ": " + list(calls)));
        names = emitted;
    }

    private static String arguments(String call) {
        return call.substring(Math.max(0, call.indexOf('(')));
    }

    private String order(List<SortKey> keys) {
        List<String> texts = new ArrayList<>();
        for (SortKey key : keys) {
            String nulls = key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST";
            texts.add(names.get(key.column())
                    + (key.descending() ? " DESC" : "")
                    + (key.nullsFirst() == key.descending() ? "" : nulls));
        }
        return list(texts);
    }

    private void add(String text) {
        lines.add(new Line(text, List.of(), List.of()));
    }

    private String text(Expr expression) {
        return new ExprText(names, zone).of(expression);
    }

    private static String shorten(String name) {
        return name.codePointCount(0, name.length()) <= NAME_LENGTH
                ? name
                : name.substring(0, name.offsetByCodePoints(0, NAME_LENGTH)) + "...";
    }

    private static List<String> concat(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    private static List<String> pick(List<String> names, List<Integer> positions) {
        return positions.stream().map(names::get).toList();
    }

    static String list(List<String> names) {
        return names.isEmpty() ? "no columns" : String.join(", ", names);
    }
}

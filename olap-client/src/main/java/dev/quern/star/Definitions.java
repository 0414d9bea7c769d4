package dev.quern.star;

import dev.quern.sql.ExpressionText;
import dev.quern.sql.ExpressionText.Call;
import dev.quern.sql.ExpressionTypes.Use;
import dev.quern.sql.SqlText;
import dev.quern.star.Resolver.Wanted;
import dev.quern.table.TableModel.Kind;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.Names;
import dev.quern.type.QuernException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Compiles what is declared on the tables of a star, and checks what is about to be declared on its fact table. */
final class Definitions {
    /** Measures that each use another twice would double their SQL at every step. */
    private static final int MAX_SQL_LENGTH = 100_000;

    private static final int MAX_DEPTH = 50;

    private final Binding binding;
    private final Vocabulary vocabulary;
    private final Map<Measure, Formula> compiled = new HashMap<>();

    /** The measures being compiled, outermost first. */
    private final List<Measure> open = new ArrayList<>();

    Definitions(Binding binding, Vocabulary vocabulary) {
        this.binding = binding;
        this.vocabulary = vocabulary;
    }

    /** A measure of this name on the fact table. It takes the place of any that is declared. */
    Formula measure(String name, SqlText expression) {
        compiled.clear();
        return compile(
                new Measure(vocabulary.root(), name, expression.text()), expression, vocabulary.of(vocabulary.root()));
    }

    /** A level of a hierarchy on the fact table. */
    Level level(SqlText text) {
        return stored(vocabulary.of(vocabulary.root()), text);
    }

    /** What a synonym on the fact table would stand for. */
    Named target(SqlText text) {
        try {
            return vocabulary.of(vocabulary.root()).target(text.text(), Wanted.MEASURE);
        } catch (QuernException failure) {
            throw failure.at(text.start());
        }
    }

    /** Fails, with no position, if it cannot be used in a report on the fact table. */
    Formula formula(Measure measure) {
        for (int i = 0; i < open.size(); i++) {
            if (open.get(i).role().equals(measure.role())
                    && Names.same(open.get(i).declaredName(), measure.declaredName())) {
                throw new QuernException(
                        ErrorCode.INVALID_DEFINITION,
                        "measure \"%s\" would use itself: %s -> %1$s."
                                .formatted(
                                        measure.declaredName(),
                                        open.subList(i, open.size()).stream()
                                                .map(Measure::declaredName)
                                                .collect(Collectors.joining(" -> "))));
            }
        }
        Formula formula = compiled.get(measure);
        if (formula == null) {
            try {
                formula = compile(
                        measure,
                        SqlText.of(measure.expression()),
                        vocabulary.of(measure.role()).pinned(Kind.MEASURE, measure.declaredName()));
            } catch (QuernException failure) {
                throw unusable("measure", measure.declaredName(), measure.role(), failure);
            }
            refuseRepeats(measure, formula);
            compiled.put(measure, formula);
        }
        return formula;
    }

    private Formula compile(Measure measure, SqlText expression, Vocabulary names) {
        open.add(measure);
        try {
            Formula formula = open.size() > MAX_DEPTH
                    ? null
                    : new Rewriter(binding, names, this::formula, parse(names, expression), Use.MEASURE)
                            .rewrite(List.of());
            if (formula == null || formula.sql().length() > MAX_SQL_LENGTH) {
                throw new QuernException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "a measure may use others %d deep, and come to %d characters with them written out."
                                .formatted(MAX_DEPTH, MAX_SQL_LENGTH));
            }
            return formula.named(measure.declaredName());
        } finally {
            open.remove(open.size() - 1);
        }
    }

    /** Joined to the facts, a dimension's row comes once for each of its facts. */
    private static void refuseRepeats(Measure measure, Formula formula) {
        Role role = measure.role();
        if (!role.isFact() && !formula.aggregates().stream().allMatch(Aggregate::ignoresRepeats)) {
            throw new QuernException(
                    ErrorCode.GROUPING_ERROR,
                    "measure \"%s\" is declared on table \"%s\", and here it would count each of its rows once for each row of \"%s\". Report on \"%2$s\" itself."
                            .formatted(
                                    measure.declaredName(),
                                    role.table(),
                                    role.fact().table()));
        }
    }

    /** Fails, with no position, if a level cannot be used. */
    List<Level> levels(Hierarchy hierarchy) {
        try {
            return hierarchy.declaredLevels().stream()
                    .map(text -> stored(
                            vocabulary.of(hierarchy.role()).pinned(Kind.HIERARCHY, hierarchy.declaredName()),
                            SqlText.of(text)))
                    .toList();
        } catch (QuernException failure) {
            throw unusable("hierarchy", hierarchy.declaredName(), hierarchy.role(), failure);
        }
    }

    private Level stored(Vocabulary names, SqlText text) {
        return level(names, parse(names, text));
    }

    /** A grouping, which may be a grain of a date. */
    Level level(Vocabulary names, ExpressionText text) {
        Optional<Call> call = text.asCall().filter(whole -> whole.arguments() == 1 && !whole.isDistinct());
        Optional<Grain> grain = call.flatMap(whole -> Grain.named(whole.function()));
        ExpressionText argument = grain.isPresent() ? text.argumentOf(call.orElseThrow()) : text;
        Formula value = new Rewriter(binding, names, this::formula, argument, Use.GROUPING).rewrite(List.of());
        if (grain.isEmpty()) {
            return new Level(value.name(), value, grain);
        }
        DataType.Kind kind = value.type().kind();
        boolean hourly = grain.get() == Grain.HOUR;
        // An integer column may hold dates such as 19970305, which only its values can show.
        boolean isDate = kind == DataType.Kind.DATE
                || (value.type().isInteger() && value.attribute().isPresent());
        if (!value.type().isTimestamp() && (hourly || !isDate)) {
            throw new QuernException(
                            ErrorCode.TYPE_MISMATCH,
                            "%s needs a %stimestamp, but \"%s\" is %s."
                                    .formatted(
                                            grain.get().function(),
                                            hourly ? "" : "date or a ",
                                            value.name(),
                                            value.type()))
                    .at(argument.whole().position());
        }
        return new Level(text.alias().orElseGet(() -> grain.get().of(value.name())), value, grain);
    }

    /** A subquery would read tables that no link names, so that nothing would keep it right. */
    private static ExpressionText parse(Vocabulary names, SqlText text) {
        ExpressionText parsed = names.parse(text);
        parsed.subquery().ifPresent(place -> {
            throw new QuernException(
                            ErrorCode.NOT_SUPPORTED, "a measure or a level that is stored cannot have a subquery.")
                    .at(place);
        });
        return parsed;
    }

    /** Without the failure's position, which is in the stored text and not in the user's. */
    static QuernException unusable(String kind, String name, Role role, QuernException failure) {
        String message = String.valueOf(failure.getMessage());
        return switch (failure.code()) {
            case CANCELLED, TIMEOUT, LIMIT_EXCEEDED, INVALID_DEFINITION -> failure.unplaced();
            default ->
                new QuernException(
                        failure.code(),
                        "%s \"%s\" of table \"%s\" cannot be used: %s".formatted(kind, name, role.table(), message),
                        failure);
        };
    }
}

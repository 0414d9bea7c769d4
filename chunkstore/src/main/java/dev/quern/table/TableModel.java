package dev.quern.table;

import dev.quern.type.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What has been declared about a table for reports. It describes the rows, and constrains none. */
public record TableModel(
        List<ForeignKey> foreignKeys, List<Measure> measures, List<Hierarchy> hierarchies, List<Synonym> synonyms) {
    public static final TableModel NONE = new TableModel(List.of(), List.of(), List.of(), List.of());

    /** The columns of this table, and those of the dimension that they equal, in the same order. */
    public record ForeignKey(String name, List<String> columns, TableName dimension, List<String> referenced) {
        public Hop hop() {
            return new Hop(columns, dimension);
        }
    }

    /** What tells a table's foreign keys apart, whatever they are called. */
    public record Hop(List<String> columns, TableName dimension) {
        /** Equal for all spellings, and for any order of the columns. */
        public Hop folded() {
            return new Hop(columns.stream().map(Names::fold).sorted().toList(), dimension.folded());
        }
    }

    public enum Kind {
        MEASURE,
        HIERARCHY,
        SYNONYM;

        /** As messages write it. */
        public String word() {
            return Names.fold(name());
        }
    }

    /**
     * What a name in a definition meant when that was declared, and so goes on meaning.
     *
     * @param written its parts, exactly as the definition has them
     * @param path the foreign keys from the definition's table to the one that has the name
     * @param kind null for a column
     */
    public record Use(
            List<String> written, List<Hop> path, @Nullable Kind kind, String name) {}

    /** A measure, a hierarchy or a synonym. */
    public sealed interface Definition {
        Kind kind();

        String name();

        /** Its expression, its levels or its target. */
        List<String> texts();

        List<Use> uses();

        static Definition of(Kind kind, String name, List<String> texts, List<Use> uses) {
            return switch (kind) {
                case MEASURE -> new Measure(name, texts.get(0), uses);
                case HIERARCHY -> new Hierarchy(name, texts, uses);
                case SYNONYM -> new Synonym(name, texts.get(0), uses);
            };
        }

        default boolean is(Kind kind, String name) {
            return kind() == kind && Names.same(name(), name);
        }
    }

    /** The expression is SQL that aggregates, over the names of this table's star. */
    public record Measure(String name, String expression, List<Use> uses) implements Definition {
        @Override
        public Kind kind() {
            return Kind.MEASURE;
        }

        @Override
        public List<String> texts() {
            return List.of(expression);
        }
    }

    /** The levels go from coarse to fine, and each is written as a report's grouping is. */
    public record Hierarchy(String name, List<String> levels, List<Use> uses) implements Definition {
        @Override
        public Kind kind() {
            return Kind.HIERARCHY;
        }

        @Override
        public List<String> texts() {
            return levels;
        }
    }

    /**
     * Another name, perhaps of several words.
     *
     * @param target a column, a measure or a hierarchy, as a report on this table would name it
     */
    public record Synonym(String name, String target, List<Use> uses) implements Definition {
        @Override
        public Kind kind() {
            return Kind.SYNONYM;
        }

        @Override
        public List<String> texts() {
            return List.of(target);
        }
    }

    public static TableModel of(List<ForeignKey> foreignKeys, List<Definition> definitions) {
        return new TableModel(
                List.copyOf(foreignKeys),
                only(Measure.class, definitions),
                only(Hierarchy.class, definitions),
                only(Synonym.class, definitions));
    }

    private static <T> List<T> only(Class<T> kind, List<Definition> definitions) {
        return definitions.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    public List<Definition> definitions() {
        return Stream.of(measures, hierarchies, synonyms)
                .<Definition>flatMap(List::stream)
                .toList();
    }

    public Optional<Definition> find(Kind kind, String name) {
        return definitions().stream().filter(own -> own.is(kind, name)).findFirst();
    }

    public TableModel withForeignKeys(List<ForeignKey> others) {
        return new TableModel(List.copyOf(others), measures, hierarchies, synonyms);
    }

    /** The definition takes the place of one of its kind and name, or else comes last. */
    public TableModel with(Definition definition) {
        List<Definition> all = new ArrayList<>(definitions());
        find(definition.kind(), definition.name())
                .ifPresentOrElse(old -> all.set(all.indexOf(old), definition), () -> all.add(definition));
        return of(foreignKeys, all);
    }

    public TableModel keeping(Predicate<ForeignKey> keys, Predicate<Definition> definitions) {
        return of(
                foreignKeys.stream().filter(keys).toList(),
                definitions().stream().filter(definitions).toList());
    }

    /** Without what would tell of a table in any other schema than these, nor the definitions that build on that. */
    public TableModel visibleTo(Predicate<String> schemas) {
        List<Definition> hidden = new ArrayList<>();
        Predicate<Use> tells = use -> use.path().isEmpty()
                ? hidden.stream().anyMatch(other -> other.kind() == use.kind() && Names.same(other.name(), use.name()))
                : !use.path().stream()
                        .allMatch(hop -> schemas.test(hop.dimension().schema()));
        List<Definition> shown = new ArrayList<>(definitions());
        List<Definition> found;
        do {
            found = shown.stream()
                    .filter(each -> each.uses().stream().anyMatch(tells))
                    .toList();
            hidden.addAll(found);
        } while (shown.removeAll(found));
        return of(
                foreignKeys.stream()
                        .filter(key -> schemas.test(key.dimension().schema()))
                        .toList(),
                shown);
    }
}

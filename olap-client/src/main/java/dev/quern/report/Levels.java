package dev.quern.report;

import dev.quern.star.Attribute;
import dev.quern.star.Formula;
import dev.quern.star.Grain;
import dev.quern.star.Hierarchy;
import dev.quern.star.Level;
import dev.quern.star.Star;
import dev.quern.type.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The groupings that a star offers, and which of them lie below which. */
public final class Levels {
    /** Each divides all those before it. A week divides none of them. */
    private static final List<Grain> NESTED = List.of(Grain.YEAR, Grain.QUARTER, Grain.MONTH, Grain.DAY, Grain.HOUR);

    private final Star star;

    /** A level, with the text that asks for it. */
    public record Written(String text, Level level) {
        private String identity() {
            return level.grain() + level.value().sql();
        }
    }

    public Levels(Star star) {
        this.star = star;
    }

    public Written one(String text) {
        return new Written(text, star.grouping(text));
    }

    public List<Written> of(Hierarchy hierarchy) {
        return hierarchy.levels().stream().map(this::one).toList();
    }

    /** The groupings of a report's rows, where a hierarchy gives all its levels and none comes twice. */
    public List<Written> of(List<String> by) {
        Set<String> seen = new HashSet<>();
        List<Written> all = new ArrayList<>();
        for (String text : by) {
            star.hierarchy(text).map(this::of).orElseGet(() -> List.of(one(text))).stream()
                    .filter(written -> seen.add(Axis.keyOf(written.level)))
                    .forEach(all::add);
        }
        return all;
    }

    /** Where a member can be drilled into, nearest first: down the level's hierarchies, and then down its time. */
    public List<Written> below(Written start, Collection<Written> taken) {
        List<Written> below = new ArrayList<>();
        for (Hierarchy hierarchy : star.hierarchies()) {
            of(hierarchy).stream()
                    .dropWhile(level -> !level.identity().equals(start.identity()))
                    .skip(1)
                    .forEach(below::add);
        }
        Formula date = start.level.value();
        start.level.grain().stream()
                .flatMap(Levels::finer)
                .filter(grain -> grain != Grain.HOUR || date.type().isTimestamp())
                .map(grain -> one(grain.of(Formula.typed(date.sql(), date.attributes()))))
                .forEach(below::add);
        Set<String> seen = new HashSet<>();
        taken.forEach(level -> seen.add(Axis.keyOf(level.level)));
        return below.stream().filter(level -> seen.add(Axis.keyOf(level.level))).toList();
    }

    private static Stream<Grain> finer(Grain grain) {
        return NESTED.stream().filter(other -> other.compareTo(grain) > 0);
    }

    /** None unless it is a date, a timestamp, or an integer whose name and values say that it is a date. */
    public static List<Grain> grains(Attribute column) {
        boolean isDate = column.type().equals(DataType.DATE)
                || (column.type().isInteger()
                        && PeriodColumn.of(column)
                                .filter(period -> period.length() == PeriodLength.DAY)
                                .isPresent());
        return Arrays.stream(Grain.values())
                .filter(grain -> column.type().isTimestamp() || (isDate && grain != Grain.HOUR))
                .toList();
    }

    /** Whether it is a link's key, or an integer that is named as a key or a year is, and so is more likely grouped by than added. */
    public static boolean isLabel(Attribute column) {
        return column.isKey() || (column.type().isInteger() && LabelMeasures.holdsLabels(column));
    }
}

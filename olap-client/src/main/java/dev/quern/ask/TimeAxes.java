package dev.quern.ask;

import static java.util.stream.Collectors.joining;

import dev.quern.sql.Spelling;
import dev.quern.star.Attribute;
import dev.quern.star.NameWords;
import dev.quern.star.Role;
import dev.quern.star.Star;
import dev.quern.star.Synonym;
import dev.quern.type.ErrorCode;
import dev.quern.type.Names;
import dev.quern.type.QuernException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the time axes of a star, and which of them say when a fact happened. */
final class TimeAxes {
    private static final Pattern CALENDAR_TABLE =
            Pattern.compile("(dim|d|dw)?(date|calendar|time|day|month|period)s?(dim|dimension|table)?");

    /** Synonyms that choose the axis, the strongest first. */
    private static final List<String> CHOOSERS = List.of("date", "time", "day", "month", "year");

    /** Such as a birthday of a customer is not {@code ofFact}, and a question must name it. */
    private record Found(TimeAxis axis, List<Attribute> names, boolean ofFact) {}

    private final Star star;
    private final List<Found> found = new ArrayList<>();

    TimeAxes(Star star) {
        this.star = star;
        // Dimensions come first, so that a key to a calendar is not taken for an axis of its own.
        for (int i = star.roles().size() - 1; i >= 0; i--) {
            found.addAll(0, axesOf(star.roles().get(i)));
        }
    }

    private List<Found> axesOf(Role role) {
        List<TimeAxis> axes = new ArrayList<>();
        Map<String, Map<TimePart, Attribute>> byStem = new LinkedHashMap<>();
        for (Attribute column : role.attributes()) {
            if (through(column).isPresent()) {
                continue;
            } else if (column.type().hasDate()) {
                axes.add(new TimeColumn(column));
            }
            for (TimePart part : TimePart.values()) {
                part.stemOf(column)
                        .ifPresent(stem -> byStem.computeIfAbsent(stem, first -> new EnumMap<>(TimePart.class))
                                .putIfAbsent(part, column));
            }
        }
        byStem.values().stream()
                .filter(parts -> parts.keySet().stream().anyMatch(part -> part.isKey() || part == TimePart.YEAR))
                .forEach(parts -> axes.add(new TimeParts(parts)));
        if (!axes.isEmpty() && isCalendar(role, axes)) {
            return List.of(calendar(role, axes));
        }
        return axes.stream()
                .map(axis -> new Found(axis, axis.attributes(), role.isFact() ? !isBareKey(axis) : datesItsRows(axis)))
                .toList();
    }

    /** A dimension whose rows are periods. */
    private static boolean isCalendar(Role role, List<TimeAxis> axes) {
        return !role.isFact()
                && (CALENDAR_TABLE
                                .matcher(NameWords.letters(role.table().table()))
                                .matches()
                        || axes.stream().anyMatch(TimeAxes::isJoinedOnAlone));
    }

    private static boolean isJoinedOnAlone(TimeAxis axis) {
        List<String> keys = axis.attributes().get(0).role().referenced();
        return keys.stream()
                .allMatch(key -> axis.attributes().stream().anyMatch(column -> Names.same(column.column(), key)));
    }

    /** All dates of a calendar tell of the same day. Its own is the one that it is joined on, or else its first. */
    private Found calendar(Role role, List<TimeAxis> axes) {
        Role parent = role.parent().orElseThrow();
        List<Attribute> keys = parent.attributes().stream()
                .filter(column -> role.keys().stream().anyMatch(key -> Names.same(key, column.column())))
                .toList();
        TimeAxis own = keys.size() == 1 && keys.get(0).type().hasDate()
                ? new TimeColumn(keys.get(0))
                : axes.stream().filter(TimeAxes::isJoinedOnAlone).findFirst().orElse(axes.get(0));
        List<Attribute> names = new ArrayList<>(keys);
        names.addAll(own.attributes());
        axes.stream()
                .filter(axis -> isJoinedOnAlone(axis) || !isFiscal(axis))
                .forEach(axis -> names.addAll(axis.attributes()));
        return new Found(own, names, parent.isFact() || keys.stream().anyMatch(TimeAxes::isNamedAfterItsTable));
    }

    private static boolean isFiscal(TimeAxis axis) {
        return NameWords.letters(axis.attributes().get(0).column()).matches(".*(fiscal|fy).*");
    }

    /** A key such as 19970305 that the model links to no calendar. */
    private static boolean isBareKey(TimeAxis axis) {
        return axis instanceof TimeParts parts
                && parts.columns().keySet().stream().allMatch(TimePart::isKey);
    }

    private static boolean datesItsRows(TimeAxis axis) {
        return !axis.attributes().get(0).role().isRepeat()
                && isNamedAfterItsTable(axis.attributes().get(0));
    }

    /** As {@code orders.o_orderdate} and {@code invoices.date} are, and {@code customers.signup_date} is not. */
    private static boolean isNamedAfterItsTable(Attribute column) {
        String table = NameWords.letters(column.role().table().table()).replaceFirst("s$", "");
        String name = NameWords.letters(column.column().replaceFirst("^\\w\\w?_", ""));
        return name.matches("(" + Pattern.quote(table) + ")?(date|time|timestamp|datetime)(key|id)?")
                || name.matches(Pattern.quote(table) + "e?d(at|on)");
    }

    Optional<TimeAxis> through(Attribute attribute) {
        return found.stream()
                .filter(one -> one.names.contains(attribute))
                .map(Found::axis)
                .findFirst();
    }

    List<TimeAxis> candidates() {
        for (String chooser : CHOOSERS) {
            List<TimeAxis> chosen = star.synonyms().stream()
                    .filter(synonym -> synonym.role().isFact() && Names.same(synonym.name(), chooser))
                    .map(Synonym::target)
                    .flatMap(target -> target instanceof Attribute column ? through(column).stream() : Stream.empty())
                    .toList();
            if (!chosen.isEmpty()) {
                return chosen;
            }
        }
        boolean any = found.stream().anyMatch(Found::ofFact);
        return found.stream()
                .filter(one ->
                        any ? one.ofFact : one.axis.attributes().get(0).role().isFact())
                .map(Found::axis)
                .toList();
    }

    TimeAxis only() {
        List<TimeAxis> candidates = candidates();
        if (candidates.size() == 1) {
            return candidates.get(0);
        }
        List<TimeAxis> choices =
                candidates.isEmpty() ? found.stream().map(Found::axis).toList() : candidates;
        if (choices.isEmpty()) {
            throw new QuernException(
                    ErrorCode.UNKNOWN_COLUMN,
                    "the question is about time, but %s has no date, timestamp or year column, and neither have its dimensions."
                            .formatted(star.fact().table()));
        }
        throw new QuernException(
                ErrorCode.AMBIGUOUS_NAME,
                "the question does not say which date it is about: %s. Name it before the period, or declare it once: CREATE SYNONYM \"date\" ON %s FOR %s"
                        .formatted(
                                choices.stream().map(TimeAxis::name).collect(joining(" or ")),
                                Spelling.table(star.fact().table()),
                                choices.get(0).name()));
    }
}

package dev.quern.ask;

import dev.quern.members.Held;
import dev.quern.sql.Spelling;
import dev.quern.star.Attribute;
import dev.quern.type.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Reads a list of values, and finds the one attribute that it is about. */
record MemberReader(Cursor words, Draft draft) {
    /** Whether an attribute, or the thing that it belongs to, is what a name means. */
    private static boolean names(Term name, Attribute column) {
        return name.isName() && name.names().stream().anyMatch(match -> covers(match.sense(), column));
    }

    private static boolean covers(Sense sense, Attribute column) {
        if (sense instanceof Sense.Column named) {
            // The key "origin" also stands for the airport that it leads to.
            Attribute key = Columns.nearest(named.attribute());
            return key.equals(column)
                    || column.role().path().stream()
                            .anyMatch(role -> role.parent().orElseThrow().equals(key.role())
                                    && role.keys().equals(List.of(key.column())));
        }
        return sense instanceof Sense.Thing thing && !thing.isFact() && thing.has(column);
    }

    /** Whether the value is one of what the name means. */
    static boolean holds(Term name, Term value) {
        return value.values().stream().anyMatch(held -> names(name, held.attribute()));
    }

    /** @param name what the question calls the attribute before the values */
    Filter read(Lead lead, @Nullable Term name) {
        List<Term> values = new ArrayList<>(List.of(words.next()));
        List<Attribute> holders =
                values.get(0).values().stream().map(Held::attribute).distinct().toList();
        if (name != null) {
            holders = named(name, holders, lead);
        }
        boolean versus = false;
        while (true) {
            int before = words.place();
            boolean comma = words.take(Keyword.COMMA);
            boolean contrasted = words.peek().is(Keyword.VERSUS);
            boolean joined = words.take(Keyword.AND, Keyword.OR, Keyword.VERSUS) || comma;
            Term value = words.next();
            List<Attribute> shared = holders.stream()
                    .filter(column -> value.values().stream()
                            .anyMatch(held -> held.attribute().equals(column)))
                    .toList();
            if (!joined || !value.isValue() || shared.isEmpty() || (value.isName() && holds(value, words.peek()))) {
                words.moveTo(before);
                break;
            }
            values.add(value);
            holders = shared;
            versus |= contrasted;
        }
        Term after = words.peek();
        if (name == null && isQualifier(after, holders)) {
            holders = named(after, holders, lead);
            // In "top 5 Asia suppliers" and "how many Asia suppliers", the caller still needs the noun.
            if (!draft.seeksNoun) {
                words.next();
            }
        }
        Attribute column = only(lead, values, holders, name == null);
        if (versus) {
            draft.filters.contrasts().add(column.name());
        }
        return Filter.among(
                column,
                values.stream()
                        .flatMap(value -> spellings(value, column))
                        .map(Spelling::literal)
                        .toList());
    }

    /** As "region" is in "the Asia region", but not in "Asia region Europe". */
    private boolean isQualifier(Term name, List<Attribute> holders) {
        Term next = words.after(name);
        return holders.stream().anyMatch(column -> names(name, column))
                && !(next.isValue() && holds(name, next))
                && !next.is(Keyword.BE, Keyword.EQUALS);
    }

    /** The holders that the name means most directly. It never passes over its plain meaning for a remoter one. */
    private List<Attribute> named(Term name, List<Attribute> holders, Lead lead) {
        Predicate<Attribute> scope = draft.scope(lead);
        List<Lexicon.Match> scoped = name.names().stream()
                .filter(match -> match.sense() instanceof Sense.Column column && scope.test(column.attribute()))
                .toList();
        List<Lexicon.Match> matches = scoped.isEmpty() ? name.names() : scoped;
        List<Sense> senses = matches.stream()
                .filter(match -> match.isAsDirectAs(matches.get(0))
                        || (matches.get(0).sense() instanceof Sense.Time
                                || matches.get(0).sense() instanceof Sense.Declared))
                .map(Lexicon.Match::sense)
                .toList();
        List<Attribute> meant = holders.stream()
                .filter(column -> senses.stream().anyMatch(sense -> covers(sense, column)))
                .toList();
        if (meant.isEmpty()) {
            throw Refusals.unclear(
                    "\"%s\" means %s, which lacks that value. It is one of %s.",
                    name.text(),
                    senses.get(0).wording(),
                    Refusals.either(holders.stream().map(Attribute::label).toList()));
        }
        // "Nation France" means the nation's name, whatever else may be called France.
        return narrow(
                meant,
                column -> senses.stream()
                        .anyMatch(sense -> sense.equals(new Sense.Column(column))
                                || (sense instanceof Sense.Thing thing
                                        && thing.label().equals(Optional.of(column)))));
    }

    private Attribute only(Lead lead, List<Term> values, List<Attribute> holders, boolean unnamed) {
        Term first = values.get(0);
        List<Attribute> left = holders;
        Optional<Direction> direction = Direction.of(lead);
        if (direction.isPresent() && unnamed) {
            left = left.stream()
                    .filter(column -> !direction.get().opposite().has(column))
                    .toList();
        }
        if (lead.thing().isPresent()) {
            left = left.stream().filter(lead.thing().get()::has).toList();
        }
        if (left.isEmpty()) {
            throw Refusals.unclear(
                    "\"%s\" does not fit, since \"%s\" is a value only of %s.",
                    words.since(lead.start()),
                    first.text(),
                    Refusals.either(holders.stream().map(Attribute::label).toList()));
        }
        if (direction.isPresent()) {
            left = narrow(left, direction.get()::has);
        }
        left = narrow(left, draft.scope(lead));
        if (lead.isNegated() || values.size() > 1) {
            left = narrow(left, draft::groupsBy);
        }
        if (left.size() > 1) {
            List<Attribute> choices = left;
            throw Refusals.ambiguous(
                    first.text(),
                    first.values().stream()
                            .filter(held -> choices.contains(held.attribute()))
                            .map(Refusals::wording)
                            .toList());
        }
        return left.get(0);
    }

    private static List<Attribute> narrow(List<Attribute> columns, Predicate<Attribute> preferred) {
        List<Attribute> fewer = columns.stream().filter(preferred).toList();
        return fewer.isEmpty() ? columns : fewer;
    }

    private static Stream<String> spellings(Term value, Attribute column) {
        List<Held> members = value.values().stream()
                .filter(held -> held.attribute().equals(column))
                .toList();
        if (members.stream()
                        .map(held -> Names.fold(
                                StringUtils.normalizeSpace(held.values().get(0))))
                        .distinct()
                        .count()
                > 1) {
            throw Refusals.ambiguous(
                    value.text(), members.stream().map(Refusals::wording).toList());
        }
        return members.stream().flatMap(held -> held.values().stream());
    }
}

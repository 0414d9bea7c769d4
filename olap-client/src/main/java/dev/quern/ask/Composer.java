package dev.quern.ask;

import static java.util.stream.Collectors.joining;

import dev.quern.report.ReportRequest;
import dev.quern.report.ReportRequest.Extra;
import dev.quern.sql.Spelling;
import dev.quern.star.Grain;
import dev.quern.star.Star;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns a finished draft into a request and its reading, or refuses one whose parts no single report can answer. */
final class Composer {
    /** More of these is better. Of anything else, such as a delay, "best" could mean either end. */
    private static final Pattern GOOD =
            Pattern.compile("(?i).*(revenue|sales|profit|margin|income|rating|score|units|quantity).*");

    private final Star star;
    private final Draft draft;
    private final Quantities quantities;
    private final List<Quantity> measures = new ArrayList<>();
    private final List<Group> groups;
    private final List<Filters.Clause> clauses;
    private final List<String> sort = new ArrayList<>();
    private final List<String> remarks = new ArrayList<>();
    private Optional<ReportRequest.Top> top = Optional.empty();

    Composer(Star star, Draft draft, Quantities quantities) {
        this.star = star;
        this.draft = draft;
        this.quantities = quantities;
        this.groups = new ArrayList<>(draft.groups);
        this.clauses = new ArrayList<>(draft.filters.checked());
    }

    Reading compose() {
        chooseMeasures();
        addGroups();
        rank();
        share();
        order();
        List<String> pivot = draft.pivot == null ? List.of() : draft.pivot.texts();
        List<String> by = groups.stream()
                .flatMap(group -> group.texts().stream())
                .distinct()
                .filter(text -> !pivot.contains(text))
                .toList();
        check(by);
        ReportRequest request = new ReportRequest(
                star.fact().table(),
                measures.stream().map(Quantity::text).toList(),
                by,
                pivot.stream().findFirst(),
                clauses.stream().map(clause -> clause.filter().sql()).toList(),
                draft.having.stream().map(Draft.Having::sql).toList(),
                List.copyOf(sort),
                top,
                Collections.unmodifiableSet(draft.extras));
        return new Reading(request, words(request));
    }

    private void chooseMeasures() {
        Stream.concat(Stream.ofNullable(draft.rankedBy), draft.measures.stream())
                .distinct()
                .forEach(measures::add);
        if (measures.isEmpty()) {
            draft.having.stream().map(Draft.Having::figure).distinct().forEach(measures::add);
        }
        if (!measures.isEmpty()) {
            return;
        } else if (draft.rank != null && draft.rank.word().text().equalsIgnoreCase("busiest")) {
            measures.add(Quantities.ROWS);
        } else if (draft.subject == null || draft.rank != null) {
            throw Refusals.unclear(
                    "the question does not say what to %s. Name a measure, such as %s.",
                    draft.rank == null ? "measure" : "rank by", Refusals.either(Quantities.examples(star)));
        } else if ((groups.size() > 1 || draft.shareAt >= 0 || draft.countsSubject) && draft.subjectCount != null) {
            groups.remove(draft.subject);
            measures.add(draft.subjectCount.get());
        } else {
            measures.add(Quantities.ROWS);
        }
    }

    private void addGroups() {
        if (draft.compares) {
            clauses.stream()
                    .map(Filters.Clause::filter)
                    .filter(filter -> filter.members().size() > 1)
                    .forEach(filter -> draft.filters
                            .contrasts()
                            .add(filter.contrast()
                                    .orElseThrow(() -> Refusals.unsupported(
                                            "the alternatives in \"%s\" cannot be set side by side. Say \"by\" and what to group by.",
                                            filter.words()))));
        }
        draft.filters.contrasts().forEach(this::addContrast);
        Group compared = draft.compared;
        if (compared != null) {
            if (grains().anyMatch(grain -> grain.compareTo(compared.grain().orElseThrow()) > 0)) {
                throw Refusals.unsupported(
                        "a change is against the period just before, so it cannot go %1$s over %1$s in a report by a finer period.",
                        compared.grain().orElseThrow().noun());
            } else if (grains().noneMatch(compared.grain().orElseThrow()::equals)) {
                groups.add(compared);
            }
        }
        if (draft.trend != null && grains().findAny().isEmpty()) {
            groups.add(draft.trend.get());
        }
        if (draft.extras.contains(Extra.CHANGE) && groups.isEmpty() && draft.pivot == null) {
            // "Growth in 2024" is against 2023.
            List<Filter> periods = clauses.stream()
                    .map(Filters.Clause::filter)
                    .filter(Filter::isPeriod)
                    .toList();
            if (periods.size() == 1 && periods.get(0).members().size() == 1) {
                periods.get(0).contrast().ifPresent(this::addContrast);
            }
        }
    }

    private void addContrast(String grouping) {
        groups.add(new Group(List.of(grouping), Optional.empty(), Optional.empty(), Integer.MAX_VALUE));
    }

    private Stream<Grain> grains() {
        return Stream.concat(groups.stream(), Stream.ofNullable(draft.pivot)).flatMap(group -> group.grain().stream());
    }

    private void rank() {
        Draft.Rank rank = draft.rank;
        if (rank == null) {
            return;
        }
        Quantity figure = measures.get(0);
        checkRank(rank, figure);
        if (rank.count().isPresent()) {
            keepTop(rank, figure);
        } else if (draft.orders.isEmpty()) {
            draft.orders.add(new Draft.Order("", "", !rank.bottom()));
        }
    }

    private void checkRank(Draft.Rank rank, Quantity figure) {
        String word = rank.word().text();
        if (groups.isEmpty()) {
            throw Refusals.unclear("\"%s\" needs something to rank, as in \"top 5 NAMES by %s\".", word, figure.text());
        } else if (rank.word().is(Keyword.BEST, Keyword.WORST)
                && !GOOD.matcher(figure.words()).matches()) {
            throw Refusals.ambiguous(word, List.of("highest", "lowest"));
        } else if (draft.rankedBy == null && measures.size() > 1) {
            throw Refusals.ambiguous(
                    word,
                    measures.stream()
                            .map(each -> word + " ... by " + each.words())
                            .toList());
        } else if (draft.extras.contains(Extra.CHANGE) && !draft.rankIsFilter) {
            throw Refusals.unsupported(
                    "members are ranked by a measure, never by its change. Say \"change in %s by year for the top 5 ...\".",
                    figure.text());
        }
    }

    private void keepTop(Draft.Rank rank, Quantity figure) {
        String word = rank.word().text();
        Group ranked = draft.subject != null ? draft.subject : groups.get(0);
        boolean others = groups.stream().anyMatch(group -> !group.texts().equals(ranked.texts()));
        if (others && !draft.rankIsFilter) {
            throw Refusals.unsupported(
                    "a report ranks the members of one grouping over all facts, not within each group of another. For that overall top, say \"%s by ... for the top %d ...\".",
                    figure.text(), rank.count().getAsInt());
        } else if (ranked.texts().size() > 1 && ranked.column().isEmpty()) {
            throw Refusals.ambiguous(
                    word,
                    ranked.texts().stream().map(level -> word + " " + level).toList());
        }
        groups.remove(ranked);
        groups.add(0, ranked);
        if (!others && ranked.texts().size() > 1 && !draft.having.isEmpty()) {
            // With a second grouping, a report would rank all members and only then test them.
            String label = ranked.texts().get(1);
            groups.replaceAll(group ->
                    new Group(ranked.texts().subList(0, 1), Optional.empty(), Optional.empty(), group.start()));
            measures.add(Quantity.of("min(" + label + ")", label));
        }
        top = Optional.of(new ReportRequest.Top(rank.count().getAsInt(), rank.bottom()));
        remarks.add("keeping the %d %s of %s with the %s %s%s"
                .formatted(
                        rank.count().getAsInt(),
                        rank.count().getAsInt() == 1 ? "value" : "values",
                        ranked.texts().get(0),
                        rank.bottom() ? "lowest" : "highest",
                        figure.words(),
                        draft.withOthers ? " and the others together" : ""));
        if (!draft.withOthers) {
            draft.extras.add(Extra.NO_OTHERS);
        }
    }

    /** A condition between "share" and any grouping names the part: "share of revenue from Asia by year". */
    private void share() {
        if (draft.shareAt < 0) {
            return;
        }
        int firstGroup = groups.stream()
                .mapToInt(Group::start)
                .filter(start -> start > draft.shareAt)
                .min()
                .orElse(Integer.MAX_VALUE);
        boolean groupedBefore = groups.stream().anyMatch(group -> group.start() < draft.shareAt);
        List<Filters.Clause> parts = clauses.stream()
                .filter(clause -> clause.start() < firstGroup && (clause.start() > draft.shareAt || !groupedBefore))
                .filter(clause -> !clause.alternatives().isPeriod()
                        || clause.start() == draft.statedAt
                        || (groups.isEmpty() && clauses.size() == 1))
                .toList();
        if (parts.size() > 1 && parts.get(parts.size() - 1).start() == draft.statedAt) {
            // In "what share of flights from Oslo were cancelled", all before the verb is the whole.
            parts = parts.subList(parts.size() - 1, parts.size());
        }
        if (parts.isEmpty() || !draft.filters.contrasts().isEmpty()) {
            if (groups.isEmpty()) {
                throw Refusals.unclear(
                        "a share needs a grouping or a part, as in \"share of %1$s by ...\" or \"share of %1$s for ...\".",
                        measures.get(0).text());
            }
            draft.extras.add(Extra.SHARE);
            remarks.add("with shares of the total");
        } else if (parts.size() > 1 || measures.size() > 1) {
            throw Refusals.unsupported(
                    "it is unclear which is the part and which the whole. Ask for the share of one measure by a grouping, and put conditions after that.");
        } else {
            Filter part = parts.get(0).filter();
            clauses.remove(parts.get(0));
            measures.set(0, quantities.percentage(measures.get(0), part.sql(), part.words()));
        }
    }

    private void order() {
        for (Draft.Order order : draft.orders) {
            Quantity first = measures.get(0);
            sort.add((order.key().isEmpty() ? first.expression() : order.key())
                    + (order.descending() ? " DESC" : " ASC"));
            remarks.add("sorted by " + (order.key().isEmpty() ? first.words() : order.words())
                    + (order.descending() ? " descending" : " ascending"));
        }
    }

    private void check(List<String> by) {
        for (Draft.Doubt doubt : draft.doubts) {
            if (!by.isEmpty() && measures.contains(doubt.figure())) {
                throw doubt.refusal();
            }
        }
        if (by.isEmpty() && !draft.having.isEmpty()) {
            throw Refusals.unclear(
                    "\"%s\" tests groups, but the question has none. Add \"by ...\", or compare a column.",
                    draft.having.get(0).words());
        } else if (draft.withOthers && top.isEmpty()) {
            throw Refusals.unclear("\"others\" needs a top or a bottom.");
        } else if (draft.extras.contains(Extra.CHANGE) && by.isEmpty() && draft.pivot == null) {
            throw Refusals.unclear("a change needs periods to compare. Add \"by year\" or \"by month\".");
        }
    }

    private String words(ReportRequest request) {
        List<String> parts = new ArrayList<>();
        parts.add(measures.stream().map(Quantity::words).collect(joining(" and "))
                + " in " + Spelling.table(request.table())
                + (request.by().isEmpty() ? "" : " by " + String.join(" and ", request.by())));
        request.pivot().ifPresent(pivot -> parts.add("with a column for each " + pivot));
        if (!clauses.isEmpty()) {
            parts.add(clauses.stream().map(clause -> clause.filter().words()).collect(joining(" and ", "where ", "")));
        }
        if (!draft.having.isEmpty()) {
            parts.add(
                    draft.having.stream().map(Draft.Having::words).collect(joining(" and ", "for groups whose ", "")));
        }
        parts.addAll(remarks);
        if (request.extras().contains(Extra.CHANGE)) {
            parts.add("with the change against the previous period");
        }
        if (request.extras().contains(Extra.TOTALS)) {
            parts.add("with totals");
        }
        return String.join(", ", parts);
    }
}

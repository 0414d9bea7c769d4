package dev.quern.report;

import dev.quern.report.Filter.Choice;
import dev.quern.report.Report.Figure.Kind;
import dev.quern.report.ReportRequest.Extra;
import dev.quern.report.Reports.Answer;
import dev.quern.session.Connection;
import dev.quern.session.ResultHandler;
import dev.quern.sql.Spelling;
import dev.quern.star.Level;
import dev.quern.star.Star;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import dev.quern.type.Value;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The children of one row of a report: all its facts, by one more grouping. So they add up to the row, and neither the report's
 * top nor its HAVING thins them out. Use it inside the {@link Connection#consistently} that found the star.
 */
public final class Drill {
    private final Connection connection;
    private final Star star;
    private final ReportRequest parent;
    private final Design design;
    private final ResultHandler listener;
    private final Limits limits;

    /** One member of the row. */
    public record Step(String field, Choice member) {}

    public Drill(Connection connection, Star star, ReportRequest parent, ResultHandler listener, Limits limits) {
        this.connection = connection;
        this.star = star;
        this.parent = parent;
        this.design = Designer.design(star, parent);
        this.listener = listener;
        this.limits = limits;
    }

    /** It has the one grouping, the figures of the parent, and no rows of totals. */
    public Answer into(List<Step> path, String field) {
        Level level = star.grouping(field);
        List<Step> members = path.stream()
                .filter(step -> step.member.kind() != Member.Kind.TOTAL)
                .toList();
        List<Step> named = members.stream()
                .filter(step -> step.member.kind() != Member.Kind.OTHERS)
                .toList();
        List<Level> levels = Stream.concat(named.stream().map(step -> star.grouping(step.field)), Stream.of(level))
                .toList();
        if (levels.stream().map(Axis::keyOf).distinct().count() < levels.size()) {
            throw invalid("a drill-down into \"%s\" has the same grouping twice on its way.".formatted(level.name()));
        }
        boolean changes = showsChanges(levels);

        // A change is found along the groupings, so it needs those above too.
        List<Step> grouped = changes ? named : List.of();
        List<Step> pickedLater =
                grouped.stream().filter(this::wouldHidePrevious).toList();
        List<String> where = new ArrayList<>(parent.where());
        members.stream()
                .filter(step -> !pickedLater.contains(step))
                .map(this::condition)
                .forEach(where::add);
        Answer answer = run(new ReportRequest(
                parent.table(),
                parent.measures(),
                Stream.concat(grouped.stream().map(Step::field), Stream.of(field))
                        .toList(),
                parent.pivot(),
                where,
                List.of(),
                sort(changes),
                Optional.empty(),
                extras(changes)));
        Report all = answer.report();
        Predicate<Report.Row> isChild = row -> !row.members().contains(Member.TOTAL)
                && pickedLater.stream().allMatch(step -> step.member.equals(choice(all, row, grouped.indexOf(step))));
        return new Answer(
                children(all, isChild, new DrilledFigures(design.figures(), all.figures(), grandTotals())),
                answer.sql());
    }

    private boolean showsChanges(List<Level> levels) {
        return design.wants(Extra.CHANGE)
                && Stream.concat(levels.stream(), design.pivot().map(Axis::level).stream())
                        .anyMatch(each -> CalendarUnit.of(each)
                                .filter(CalendarUnit::isPeriod)
                                .isPresent());
    }

    private Set<Extra> extras(boolean changes) {
        Set<Extra> extras = EnumSet.noneOf(Extra.class);
        if (changes) {
            extras.add(Extra.CHANGE);
        }
        if (design.wants(Extra.TOTALS) && parent.pivot().isPresent()) {
            extras.add(Extra.TOTALS);
        }
        return extras;
    }

    /** Whether a condition for the member would be no bound on time, as one for March is not, and so would drop February. */
    private boolean wouldHidePrevious(Step step) {
        Level level = star.grouping(step.field);
        return CalendarUnit.of(level)
                .filter(unit -> !unit.isPeriod()
                        || unit == CalendarUnit.WRITTEN_MONTH
                        || level.value().attribute().isEmpty()
                        || (unit == CalendarUnit.HOUR && level.value().type().equals(DataType.TIMESTAMPTZ)))
                .isPresent();
    }

    private String condition(Step step) {
        boolean others = step.member.kind() == Member.Kind.OTHERS;
        Filter filter =
                new Filter(step.field, new Filter.Among(others ? top(step.field) : List.of(step.member)), others);
        return Conditions.of(star, filter, ZonedDateTime.now(connection.timeZone()));
    }

    private List<Choice> top(String field) {
        if (parent.top().isEmpty() || !design.axes().get(0).key().equals(Axis.keyOf(star.grouping(field)))) {
            throw invalid("\"%s\" has no others, since the report has no top of it.".formatted(field));
        }
        Report whole = run(parent).report();
        return whole.rows().stream()
                .map(row -> choice(whole, row, 0))
                .filter(member -> member.kind() == Member.Kind.VALUE || member.kind() == Member.Kind.UNKNOWN)
                .distinct()
                .toList();
    }

    private Choice choice(Report report, Report.Row row, int level) {
        return Choice.of(row.members().get(level), report.by().get(level).type(), connection.timeZone());
    }

    /** The parent's keys that mean something among the children. */
    private List<String> sort(boolean changes) {
        List<String> kept = new ArrayList<>();
        for (int i = 0; i < design.sort().size(); i++) {
            SortKey key = design.sort().get(i);
            if (key instanceof SortKey.ByFigure by && by.figure().kind() == Kind.SHARE) {
                Figure measure = design.figures().get(design.figures().indexOf(by.figure()) - 1);
                kept.add(Spelling.quoted(measure.name()) + (key.descending() ? " DESC" : ""));
            } else if (key instanceof SortKey.ByFigure by
                    ? changes || by.figure().kind() == Kind.MEASURE
                    : ((SortKey.ByMember) key).axis().position() == design.depth()) {
                kept.add(parent.sort().get(i));
            }
        }
        return kept;
    }

    /** For each measure, if there are shares of them. */
    private List<Value> grandTotals() {
        if (!design.wants(Extra.SHARE)) {
            return List.of();
        }
        ReportRequest total = new ReportRequest(
                parent.table(),
                parent.measures(),
                List.of(),
                Optional.empty(),
                parent.where(),
                List.of(),
                List.of(),
                Optional.empty(),
                Set.of());
        return run(total).report().rows().get(0).values();
    }

    private static Report children(Report all, Predicate<Report.Row> isChild, DrilledFigures figures) {
        int last = all.by().size() - 1;
        int[] kept = IntStream.range(0, all.rows().size())
                .filter(row -> isChild.test(all.rows().get(row)))
                .toArray();
        return new Report(
                List.of(all.by().get(last)),
                all.pivot(),
                all.pivotMembers(),
                figures.figures(),
                new LazyRows(kept.length, index -> {
                    Report.Row row = all.rows().get(kept[index]);
                    return new Report.Row(List.of(row.members().get(last)), figures.values(row.values()));
                }));
    }

    private Answer run(ReportRequest request) {
        return Reports.answer(connection, star, request, listener, limits);
    }

    private static QuernException invalid(String message) {
        return new QuernException(ErrorCode.INVALID_PARAMETER, message);
    }
}

package dev.quern.bench.report;

import dev.quern.bench.race.Answer;
import dev.quern.report.Member;
import dev.quern.report.Report;
import dev.quern.type.DataType;
import dev.quern.type.PhysicalType;
import dev.quern.type.TextFormatter;
import dev.quern.type.Value;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a report as SQL would give it: a row for each cell that is not empty, with its members and then its figures. */
final class ReportCells {
    private ReportCells() {}

    static Answer of(Report report, ZoneId timeZone) {
        List<DataType> types = Stream.concat(
                        Stream.concat(report.by().stream(), report.pivot().stream())
                                .map(Report.Grouping::type),
                        report.figures().stream().map(Report.Figure::type))
                .toList();
        List<TextFormatter> formatters =
                types.stream().map(type -> new TextFormatter(type, timeZone)).toList();
        BitSet floating = new BitSet();
        for (int column = 0; column < types.size(); column++) {
            floating.set(column, types.get(column).physical() == PhysicalType.DOUBLE);
        }
        int width = report.figures().size();
        List<List<@Nullable String>> cells = new ArrayList<>();
        for (Report.Row row : report.rows()) {
            for (int place = 0; place < report.pivotMembers().size(); place++) {
                if (row.values().get(place * width).isNull()) {
                    continue;
                }
                List<@Nullable String> cell = new ArrayList<>(types.size());
                for (Member member : row.members()) {
                    cell.add(text(member, formatters.get(cell.size())));
                }
                if (report.pivot().isPresent()) {
                    cell.add(text(report.pivotMembers().get(place), formatters.get(cell.size())));
                }
                for (int figure = 0; figure < width; figure++) {
                    cell.add(text(row.values().get(place * width + figure), formatters.get(cell.size())));
                }
                cells.add(cell);
            }
        }
        return new Answer(cells, floating);
    }

    private static @Nullable String text(Member member, TextFormatter formatter) {
        return member.kind() == Member.Kind.VALUE
                ? text(member.value(), formatter)
                : member.kind().name();
    }

    private static @Nullable String text(Value value, TextFormatter formatter) {
        return value.isNull() ? null : formatter.format(value);
    }
}

package dev.quern.bench;

import com.google.common.base.Splitter;
import com.google.common.xml.XmlEscapers;
import dev.quern.bench.race.Report;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.OptionalDouble;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;

/** Draws the first table of a page as SVG. The scale is logarithmic, so half the speed is as long a bar as twice the speed. */
final class SpeedChart {
    private static final Pattern RATIO = Pattern.compile("(?=.*[1-9])\\d+(\\.\\d+)?x");

    private static final int WIDTH = 820;
    private static final int PLOT_LEFT = 330;
    private static final int PLOT_RIGHT = 690;
    private static final int MEAN_RIGHT = 748;
    private static final int WORST_RIGHT = 804;
    private static final int MARGIN = 16;
    private static final int TOP = 84;
    private static final int ROW = 24;
    private static final int BAR = 14;

    /** It paints its own background, since a page's theme need not be the one that the browser reports. */
    private static final String HEAD = """
            <svg xmlns="http://www.w3.org/2000/svg" width="%1$d" height="%2$d" viewBox="0 0 %1$d %2$d" role="img">
            <title>Quern's speed against DuckDB's, by workload</title>
            <style>
            text { font: 13px system-ui, sans-serif; fill: #1f2328 }
            .title { font-size: 16px; font-weight: 600 } .note { fill: #59636e } .end { text-anchor: end } .middle { text-anchor: middle }
            .paper { fill: #ffffff } .grid { stroke: #d8dee4 } .level { stroke: #1f2328 }
            .win { fill: #2f74c9 } .loss { fill: #c2500a } .worst { fill: #1f2328; stroke: #ffffff }
            @media (prefers-color-scheme: dark) {
              text { fill: #e6edf3 } .note { fill: #9198a1 }
              .paper { fill: #0d1117 } .grid { stroke: #30363d } .level { stroke: #e6edf3 }
              .win { fill: #4c94ec } .loss { fill: #f0883e } .worst { fill: #e6edf3; stroke: #0d1117 }
            }
            </style>
            <rect class="paper" width="%1$d" height="%2$d" rx="6"/>
            """;

    record Row(String workload, double speedUp, OptionalDouble worst) {}

    private final List<Row> rows;
    private final StringBuilder svg = new StringBuilder();

    /** The ends of the axis, as powers of two. */
    private final int least;

    private final int most;

    private SpeedChart(List<Row> rows) {
        this.rows = rows;
        DoubleSummaryStatistics powers = rows.stream()
                .flatMapToDouble(row -> DoubleStream.concat(DoubleStream.of(row.speedUp), row.worst.stream()))
                .map(SpeedChart::power)
                .summaryStatistics();
        least = (int) Math.min(-1, Math.floor(powers.getMin()));
        most = (int) Math.max(1, Math.ceil(powers.getMax()));
    }

    /** The table needs the columns Workload, Speed-up and Worst query. The last may have empty cells. */
    static String of(String markdown) {
        return new SpeedChart(rows(markdown)).draw();
    }

    private static List<Row> rows(String markdown) {
        List<List<String>> table = markdown.lines()
                .dropWhile(line -> !line.startsWith("|"))
                .takeWhile(line -> line.startsWith("|"))
                .map(Splitter.on('|').trimResults()::splitToList)
                .toList();
        if (table.size() < 3 || !table.get(0).containsAll(List.of("Workload", "Speed-up", "Worst query"))) {
            throw new IllegalArgumentException(
                    "the first table needs rows, and the columns Workload, Speed-up and Worst query");
        }
        List<String> header = table.get(0);
        return table.stream().skip(2).map(cells -> row(header, cells)).toList();
    }

    private static Row row(List<String> header, List<String> cells) {
        if (cells.size() != header.size()) {
            throw new IllegalArgumentException("the row of " + cells.get(1) + " has too few or too many cells");
        }
        String worst = cells.get(header.indexOf("Worst query"));
        return new Row(
                cells.get(header.indexOf("Workload")).replace("`", ""),
                ratio(cells.get(header.indexOf("Speed-up"))),
                worst.isEmpty() ? OptionalDouble.empty() : OptionalDouble.of(ratio(worst)));
    }

    private static double ratio(String cell) {
        if (!RATIO.matcher(cell).matches()) {
            throw new IllegalArgumentException("'" + cell + "' is not a speed-up such as 1.25x");
        }
        return Double.parseDouble(cell.substring(0, cell.length() - 1));
    }

    private String draw() {
        int bottom = TOP + ROW * rows.size();
        svg.append(Report.format(HEAD, WIDTH, bottom + 34));
        text("title", MARGIN, 28, "Quern's speed against DuckDB's");
        text(
                "note",
                MARGIN,
                48,
                "A bar is a workload's mean, and a dot its worst query. Longer to the right is better.");
        text("loss end", x(1) - 8, TOP - 8, "slower");
        text("win", x(1) + 8, TOP - 8, "faster");
        text("note end", MEAN_RIGHT, TOP - 8, "Mean");
        text("note end", WORST_RIGHT, TOP - 8, "Worst");
        for (int power = least; power <= most; power++) {
            double at = x(Math.pow(2, power));
            svg.append(Report.format(
                    "<path class=\"%s\" d=\"M%.1f %dV%d\"/>\n", power == 0 ? "level" : "grid", at, TOP, bottom));
            text("note middle", at, bottom + 18, power < 0 ? "1/" + (1 << -power) : (1 << power) + "x");
        }
        for (int index = 0; index < rows.size(); index++) {
            draw(rows.get(index), TOP + ROW * index + ROW / 2);
        }
        return svg.append("</svg>\n").toString();
    }

    private void draw(Row row, int middle) {
        text("label", MARGIN, middle + 4, row.workload);
        svg.append(Report.format(
                "<rect class=\"%s\" x=\"%.1f\" y=\"%d\" width=\"%.1f\" height=\"%d\"/>\n",
                row.speedUp < 1 ? "loss" : "win",
                x(Math.min(1, row.speedUp)),
                middle - BAR / 2,
                Math.abs(x(row.speedUp) - x(1)),
                BAR));
        figure(row.speedUp, MEAN_RIGHT, middle);
        row.worst.ifPresent(worst -> {
            svg.append(Report.format("<circle class=\"worst\" cx=\"%.1f\" cy=\"%d\" r=\"4\"/>\n", x(worst), middle));
            figure(worst, WORST_RIGHT, middle);
        });
    }

    private void figure(double speedUp, int right, int middle) {
        text(speedUp < 1 ? "loss end" : "end", right, middle + 4, Report.format("%.2fx", speedUp));
    }

    private void text(String look, double x, int y, String text) {
        svg.append(Report.format(
                "<text class=\"%s\" x=\"%.1f\" y=\"%d\">%s</text>\n",
                look, x, y, XmlEscapers.xmlContentEscaper().escape(text)));
    }

    private double x(double speedUp) {
        return PLOT_LEFT + (power(speedUp) - least) / (most - least) * (PLOT_RIGHT - PLOT_LEFT);
    }

    private static double power(double speedUp) {
        return Math.log(speedUp) / Math.log(2);
    }
}

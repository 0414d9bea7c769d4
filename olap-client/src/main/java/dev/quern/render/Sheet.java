package dev.quern.render;

import dev.quern.output.SheetLook;
import dev.quern.output.XlsxFile;
import dev.quern.report.Member;
import dev.quern.report.Report.Row;
import dev.quern.report.ReportRequest;
import dev.quern.type.DataType;
import dev.quern.type.Decimals;
import dev.quern.type.Value;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** A report as a workbook. Figures stay numbers, and only their format rounds them. */
record Sheet(ReportRequest request, Layout layout) implements SheetLook {

    void write(OutputStream out, Consumer<String> notices) throws IOException {
        XlsxFile.checkRowCount(layout.rows().size(), true);
        List<Grid.Column> columns = new ArrayList<>();
        for (int level = 0; level < frozenColumns(); level++) {
            columns.add(Grid.members(layout, level));
        }
        layout.columns().forEach(column -> columns.add(figures(column)));
        Grid grid = new Grid(layout, columns);
        try (XlsxFile file = new XlsxFile(grid.cells(), out, "Report", true, this, 1, notices)) {
            file.addTextSheet("Filters", filters());
            grid.writeTo(file);
        }
    }

    private List<List<String>> filters() {
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("table", request.table().toString()));
        Restriction.of(request, layout).forEach(each -> rows.add(List.of(each.kind(), each.text())));
        return rows;
    }

    /** An exact average has more digits than a spreadsheet keeps, and would be written as text. */
    private Grid.Column figures(Layout.Column column) {
        if (!column.text().isRounded()
                || !Decimals.isExact(column.text().figure().type())
                || !layout.rows().stream().map(column::in).allMatch(column.text()::showsAsDouble)) {
            return Grid.figures(layout, column);
        }
        return new Grid.Column(
                layout.name(column),
                DataType.DOUBLE,
                row -> column.in(row).isNull() ? Value.NULL : Value.of(column.number(row)));
    }

    @Override
    public int frozenColumns() {
        return layout.by().size();
    }

    @Override
    public Optional<String> numberFormat(int column) {
        return column < frozenColumns()
                ? Optional.empty()
                : figure(column).text().sheetFormat();
    }

    @Override
    public int width(int column) {
        return column < frozenColumns()
                ? 0
                : layout.rows().stream()
                        .mapToInt(row -> figure(column).shown(row).length())
                        .max()
                        .orElse(0);
    }

    @Override
    public Optional<String> label(int row, int column) {
        Row line = layout.rows().get(row);
        if (column >= frozenColumns() || line.members().get(column).kind() == Member.Kind.VALUE) {
            return Optional.empty();
        }
        return Optional.of(layout.label(line, column)).filter(label -> !label.isEmpty());
    }

    @Override
    public boolean isBold(int row, int column) {
        return Layout.isTotal(layout.rows().get(row)) || (column >= frozenColumns() && layout.isTotal(figure(column)));
    }

    private Layout.Column figure(int column) {
        return layout.columns().get(column - frozenColumns());
    }
}

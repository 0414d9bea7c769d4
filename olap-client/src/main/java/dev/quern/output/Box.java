package dev.quern.output;

import dev.quern.type.Names;
import dev.quern.type.TextBuffer;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Draws the lines of a table. A row is a list of escaped cells, in which null is NULL. */
final class Box {
    /** The border and the two spaces that go with each column. The table has one more border. */
    static final int COLUMN_OVERHEAD = 3;

    static final String NULL = "NULL";

    /** With these, a short run of spaces is copied as whole words. */
    private static final int SPARE_SPACES = 2 * Long.BYTES;

    private final Cells cells;
    private final Screen screen;

    /** A border, and then more spaces than any cell needs. */
    private final byte[] blankCell;

    private final int borderBytes;
    private final TextBuffer text = new TextBuffer();
    private final int[] widths;
    private final boolean[] alignsRight;

    /** Shows as many of the first columns as there are widths. */
    Box(Cells cells, Screen screen, int[] widths) {
        this.cells = cells;
        this.screen = screen;
        String border = screen.dim("│");
        int spaces = Arrays.stream(widths).max().orElse(0) + SPARE_SPACES;
        this.blankCell = (border + " ".repeat(spaces)).getBytes(StandardCharsets.UTF_8);
        this.borderBytes = blankCell.length - spaces;
        this.widths = widths;
        this.alignsRight = new boolean[widths.length];
        for (int column = 0; column < widths.length; column++) {
            alignsRight[column] = cells.type(column).isNumeric();
        }
    }

    /** A row of the batch that was loaded last. */
    static List<@Nullable String> row(Cells cells, int row) {
        List<@Nullable String> shown = new ArrayList<>(cells.columnCount());
        for (int column = 0; column < cells.columnCount(); column++) {
            String value = cells.text(column, row);
            shown.add(value == null ? null : Printable.escape(value));
        }
        return shown;
    }

    /** The width of each column in which its heading and these rows fit. */
    static int[] measure(Cells cells, List<List<@Nullable String>> rows) {
        int[] widths = new int[cells.columnCount()];
        Arrays.setAll(
                widths,
                column -> Math.max(
                        Printable.width(name(cells, column)),
                        type(cells, column).length()));
        for (List<@Nullable String> row : rows) {
            for (int column = 0; column < widths.length; column++) {
                String value = row.get(column);
                widths[column] = Math.max(widths[column], Printable.width(value == null ? NULL : value));
            }
        }
        return widths;
    }

    private static String name(Cells cells, int column) {
        return Printable.escape(cells.names().get(column));
    }

    private static String type(Cells cells, int column) {
        return Names.fold(cells.type(column).toString());
    }

    /** Each heading passes through {@code fit}, with its column's width. */
    void heading(BiFunction<String, Integer, String> fit) {
        rule('┌', '┬', '┐');
        line(column -> fit.apply(name(cells, column), widths[column]), screen::bold);
        line(column -> fit.apply(type(cells, column), widths[column]), screen::dim);
        divider();
    }

    void row(List<@Nullable String> row) {
        for (int column = 0; column < widths.length; column++) {
            String value = row.get(column);
            cell(column, value == null ? NULL : value, value == null ? screen::dim : UnaryOperator.identity());
        }
        endRow(text);
    }

    /** Marks where rows are left out. */
    void gap() {
        line(column -> "⋮", screen::dim);
    }

    void divider() {
        rule('├', '┼', '┤');
    }

    void close(String footer) {
        rule('└', '┴', '┘');
        text.append(screen.dim(footer)).appendByte('\n');
    }

    boolean hasWidths(int[] others) {
        return Arrays.equals(widths, others);
    }

    void flushTo(OutputStream out) throws IOException {
        out.write(text.bytes(), 0, text.length());
        out.flush();
        text.clear();
    }

    private void line(IntFunction<String> values, UnaryOperator<String> style) {
        for (int column = 0; column < widths.length; column++) {
            cell(column, values.apply(column), style);
        }
        endRow(text);
    }

    private void cell(int column, String value, UnaryOperator<String> style) {
        byte[] styled = style.apply(value).getBytes(StandardCharsets.UTF_8);
        cell(column, styled, 0, styled.length, Printable.width(value), text);
    }

    /** Draws UTF-8 that takes up so many character cells. Several threads may call it at once, each with its own line. */
    void cell(int column, byte[] value, int start, int end, int width, TextBuffer line) {
        int padding = Math.max(0, widths[column] - width);
        int before = alignsRight[column] ? padding : 0;
        line.append(blankCell, 0, borderBytes + 1 + before)
                .append(value, start, end - start)
                .append(blankCell, borderBytes, padding - before + 1);
    }

    void endRow(TextBuffer line) {
        line.append(blankCell, 0, borderBytes).appendByte('\n');
    }

    private void rule(char left, char middle, char right) {
        StringBuilder rule = new StringBuilder().append(left);
        for (int column = 0; column < widths.length; column++) {
            rule.append("─".repeat(widths[column] + 2)).append(column + 1 < widths.length ? middle : right);
        }
        text.append(screen.dim(rule.toString())).appendByte('\n');
    }
}

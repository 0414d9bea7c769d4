package dev.quern.format.csv;

import dev.quern.format.source.InputFile;
import dev.quern.format.source.InputOptions;
import dev.quern.format.source.ReadOptions;
import dev.quern.format.source.Utf8Input;
import dev.quern.format.text.ExactParser;
import dev.quern.format.text.Lines;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.Names;
import dev.quern.type.QuernException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/** Finds the header among the first rows of a file, and refuses what could be taken for the wrong thing. */
final class CsvHeader {
    private static final int MANY_ROWS = 10;

    private final Utf8Input input;
    private final InputOptions options;
    private final ReadOptions read;
    private final CsvHead head;
    private final List<CsvHead.Row> rows;
    private final byte[] bytes;
    private final int size;

    /** The bytes are those with which the file starts. */
    CsvHeader(Utf8Input input, InputOptions options, CsvHead head, byte[] bytes, int size) {
        this.input = input;
        this.options = options;
        this.read = options.read();
        this.head = head;
        this.rows = head.rows;
        this.bytes = bytes;
        this.size = size;
    }

    CsvLayout layout() {
        boolean hasNames = !Boolean.FALSE.equals(read.header());
        int index = hasNames && read.skipRows() == null ? belowTitle() : 0;
        CsvHead.Row header = rows.get(index);
        if (header.extent() > InputFile.MAX_COLUMNS) {
            throw failure(header, "a row may have at most %d fields".formatted(InputFile.MAX_COLUMNS));
        }
        int first = hasNames ? index + 1 : index;
        long firstLine = hasNames ? header.nextLine() : header.line();
        if (Boolean.TRUE.equals(read.unitsRow())
                && first < rows.size()
                && rows.get(first).line() == firstLine) {
            firstLine = rows.get(first++).nextLine();
        }
        int bodyStart = position(firstLine);
        CsvLayout.checkEncoding(input, bytes, bodyStart, 1);
        List<String> names = names(header, first, hasNames);
        if (hasNames && read.header() == null) {
            checkIsNotComment(header, first);
            checkIsNotData(header, first);
        }
        if (hasNames && read.unitsRow() == null && first + 1 < rows.size()) {
            checkIsNotUnits(first, names.size());
        }
        return new CsvLayout(
                input.bytes().location(),
                head.dialect,
                names,
                hasNames,
                hasNames && quotesAll(header),
                first < rows.size()
                        && quotesAll(rows.get(first))
                        && rows.get(first).cells().stream().anyMatch(CsvHead::isValue),
                rowFields(header, first, names.size()),
                ByteBuffer.wrap(Arrays.copyOf(bytes, bodyStart)),
                firstLine,
                Objects.requireNonNullElse(read.footerRows(), 0));
    }

    /** The index of the header. Rows above it are comments, or fill at most half of the columns. */
    private int belowTitle() {
        int width = head.usualWidth(0);
        int extent = rows.stream()
                .filter(row -> row.width() == width)
                .mapToInt(CsvHead.Row::extent)
                .max()
                .orElse(0);
        int index = 0;
        while (index < rows.size() && isCommentAboveHeader(index, width)) {
            index++;
        }
        int comments = index;
        while (index < rows.size() && (2 * rows.get(index).filled() <= extent || isCommentAboveHeader(index, width))) {
            index++;
        }
        CsvHead.Row top = rows.get(0);
        // A table's index, as pandas and R write it, has no name.
        if (index == 0 || index == rows.size() || (top.cell(0).isEmpty() && top.filled() == top.width() - 1)) {
            return 0;
        } else if (index > comments && !namesTypedColumns(index)) {
            if (!isNames(rows.get(index))) {
                return comments;
            }
            throw failure(
                    top,
                    "this may be a title, with the header on line %d; pass --skip %d if so, or else %s"
                            .formatted(
                                    rows.get(index).line(),
                                    rows.get(index).line() - 1,
                                    top.width() == 1
                                            ? "a --separator that the file does not hold"
                                            : "--skip " + (top.line() - 1)));
        }
        notice("Skipped what is above the header of %s, which is on line %d."
                .formatted(input.bytes().location(), rows.get(index).line()));
        return index;
    }

    /** A header may start with # too. */
    private boolean isCommentAboveHeader(int index, int width) {
        CsvHead.Row row = rows.get(index);
        if (!row.isComment() || index + 1 == rows.size()) {
            return false;
        }
        int next = index + 1;
        while (next + 1 < rows.size() && rows.get(next).isComment()) {
            next++;
        }
        return (width > 1 && (row.width() != width || row.filled() == 1)) || namesTypedColumns(next);
    }

    private static boolean isNames(CsvHead.Row row) {
        return row.cells().stream().noneMatch(cell -> CsvHead.isValue(cell) && !isPeriod(cell));
    }

    private boolean namesTypedColumns(int index) {
        CsvHead.Row row = rows.get(index);
        return isNames(row)
                && IntStream.range(0, row.width())
                        .anyMatch(column -> !CsvHead.isNull(row.cell(column))
                                && !CsvHead.isValue(row.cell(column))
                                && head.isTyped(column, index + 1));
    }

    /** Years and months are usual names. */
    private static boolean isPeriod(String cell) {
        return cell.matches("(19|20)\\d\\d([-/].*)?");
    }

    private List<String> names(CsvHead.Row header, int first, boolean hasNames) {
        int columns = header.extent();
        for (CsvHead.Row row : rows.subList(first, rows.size())) {
            columns = row.width() == header.width() ? Math.max(columns, row.extent()) : columns;
        }
        List<String> names = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (int column = 0; column < (hasNames ? columns : header.width()); column++) {
            String name = hasNames ? header.cell(column) : "";
            if (name.isEmpty()) {
                name = "column" + (column + 1);
                if (hasNames) {
                    notice("Column %d has no name, and is called \"%s\".".formatted(column + 1, name));
                }
            }
            if (!seen.add(Names.fold(name))) {
                throw failure(
                        header,
                        "two columns are named \"%s\"; give each its own name, or pass --skip or --no-header if this is not the header"
                                .formatted(name));
            }
            names.add(name);
        }
        return List.copyOf(names);
    }

    /** Empty fields at the end count only if the rows agree on them: in one row they suggest a stray separator. */
    private int rowFields(CsvHead.Row header, int first, int columns) {
        int usual = first < rows.size() ? head.usualWidth(first) : header.width();
        boolean trailing = usual >= columns
                && rows.subList(first, rows.size()).stream()
                        .allMatch(row -> row.width() != usual || row.extent() <= columns);
        return trailing ? usual : header.width();
    }

    /** Above nothing but text, a comment with as many fields as the rows looks just like a header. */
    private void checkIsNotComment(CsvHead.Row header, int first) {
        if (read.skipRows() == null
                && header.cell(0).startsWith("# ")
                && first < rows.size()
                && IntStream.range(0, header.width()).noneMatch(column -> head.isTyped(column, first))) {
            throw failure(
                    header,
                    "this may be a comment or the header; pass --skip %d for the one, or --header for the other"
                            .formatted(header.nextLine() - 1));
        }
    }

    /** Fails if every column of numbers, dates or the like has one for a name. */
    private void checkIsNotData(CsvHead.Row header, int first) {
        String value = null;
        for (int column = 0; column < header.width(); column++) {
            String name = header.cell(column);
            // A table's index, as pandas and R write it, has no name.
            if ((column > 0 || !name.isEmpty()) && head.isTyped(column, first)) {
                if (!CsvHead.isValue(name) && !CsvHead.isNull(name)) {
                    return;
                }
                boolean period = isPeriod(name) && !isPeriod(rows.get(first).cell(column));
                value = value != null || period ? value : name;
            }
        }
        if (value != null) {
            throw failure(
                    header,
                    "\"%s\" looks like a value, so the header seems to be missing; pass --no-header, or --header if this is it"
                            .formatted(ExactParser.excerpt(value)));
        }
    }

    /** Fails if the first row has words above numbers or dates, and is not just a row with an odd cell. */
    private void checkIsNotUnits(int first, int columns) {
        CsvHead.Row row = rows.get(first);
        List<String> units = new ArrayList<>();
        int labels = 0;
        for (int column = 0; column < columns; column++) {
            String cell = row.cell(column);
            if (CsvHead.isValue(cell) && !cell.equals("1")) {
                return;
            } else if (CsvHead.isNull(cell) || cell.equals(read.nullText())) {
                continue;
            }
            if (!cell.equals("1")
                    && head.isTyped(column, first + 1)
                    && !DataType.VARCHAR.equals(read.typeOf(rows.get(first - 1).cell(column)))) {
                units.add(cell);
            } else if (!cell.matches("-|[(\\[].*[)\\]]")) {
                labels++;
            }
        }
        // Among many rows, the only odd one is unlikely to be the first by chance.
        boolean likely = units.size() > 1
                || !isNames(rows.get(first - 1))
                || rows.get(first - 1).cell(0).endsWith(":")
                || (labels == 0 && columns > 1)
                || rows.size() - first > MANY_ROWS;
        if (!units.isEmpty() && likely && row.width() >= columns) {
            throw failure(
                    row,
                    "the row below the header seems to hold units or more names, such as \"%s\"; pass --units-row to leave it out, --skip %d if it is the header, or --no-units-row if it is data"
                            .formatted(ExactParser.excerpt(units.get(0)), row.line() - 1));
        }
    }

    private boolean quotesAll(CsvHead.Row row) {
        int quotes = 0;
        int end = position(row.nextLine());
        for (int at = position(row.line()); at < end; at++) {
            quotes += bytes[at] == head.dialect.quote() ? 1 : 0;
        }
        long within = String.join("", row.cells())
                .chars()
                .filter(c -> c == head.dialect.quote())
                .count();
        return quotes - 2 * within >= 2L * row.extent();
    }

    private int position(long line) {
        return Lines.skip(bytes, 0, size, line - 1);
    }

    private void notice(String text) {
        options.notices().accept(text);
    }

    private QuernException failure(CsvHead.Row row, String problem) {
        return new QuernException(
                ErrorCode.BAD_INPUT_FILE,
                "%s, line %d: %s".formatted(input.bytes().location(), row.line(), problem));
    }
}

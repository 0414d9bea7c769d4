package dev.quern.format.csv;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.quern.format.text.ExactParser;
import dev.quern.format.text.LocalDates;
import dev.quern.format.text.LocalNumbers;
import dev.quern.format.text.TextProfile;
import dev.quern.type.Names;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The first rows of a file as one dialect reads them, blank ones aside. */
final class CsvHead {
    private static final int MAX_ROWS = 200;

    /** The cells are trimmed. A row takes up the lines from its own to the one before the next. */
    record Row(long line, long nextLine, List<String> cells) {
        int width() {
            return cells.size();
        }

        String cell(int column) {
            return column < cells.size() ? cells.get(column) : "";
        }

        int filled() {
            return (int) cells.stream().filter(cell -> !cell.isEmpty()).count();
        }

        /** The width without empty cells at the end. */
        int extent() {
            int extent = cells.size();
            while (extent > 0 && cells.get(extent - 1).isEmpty()) {
                extent--;
            }
            return extent;
        }

        boolean isComment() {
            return cell(0).startsWith("#");
        }
    }

    final CsvDialect dialect;
    final List<Row> rows = new ArrayList<>();

    /** Why no more rows could be read, and the line of the first of those. */
    @Nullable
    String problem;

    long problemLine;

    /** The text is bytes as Latin-1, and starts on that line. Unless it is complete, its last row may be cut short. */
    CsvHead(CsvDialect dialect, String text, long firstLine, boolean complete) {
        this.dialect = dialect;
        this.problemLine = firstLine;
        try (CsvReader<CsvRecord> reader = dialect.tokeniser(true).ofCsvRecord(text)) {
            for (Iterator<CsvRecord> records = reader.iterator(); rows.size() < MAX_ROWS && records.hasNext(); ) {
                add(records.next());
            }
            if (!complete && !rows.isEmpty() && rows.size() < MAX_ROWS) {
                rows.remove(rows.size() - 1);
            }
        } catch (CsvParseException e) {
            problem = CsvRecords.problem(e, dialect);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void add(CsvRecord record) {
        long line = problemLine++;
        List<String> cells = new ArrayList<>();
        for (String field : record.getFields()) {
            problemLine += (field + ".").lines().count() - 1;
            cells.add(new String(field.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8).strip());
        }
        Row row = new Row(line, problemLine, cells);
        if (row.filled() > 0) {
            rows.add(row);
        }
    }

    /** The width that most rows have, comments aside; the earliest if several are as usual. */
    int usualWidth(int from) {
        Map<Integer, Integer> counts = new LinkedHashMap<>();
        List<Row> rest = rows.subList(from, rows.size());
        boolean onlyComments = rest.stream().allMatch(Row::isComment);
        rest.stream()
                .filter(row -> onlyComments || !row.isComment())
                .forEach(row -> counts.merge(row.width(), 1, Integer::sum));
        return counts.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(0);
    }

    /** How many rows this dialect cuts into the same number of fields, two or more. */
    int evenRows() {
        int width = usualWidth(0);
        if (width < 2) {
            return rows.isEmpty() || rows.get(0).width() < 2 || rows.get(0).isComment() ? 0 : 1;
        }
        return (int) rows.stream().filter(row -> row.width() == width).count();
    }

    /** How many cells are numbers, dates or the like. */
    long values() {
        return rows.stream()
                .flatMap(row -> row.cells().stream())
                .filter(CsvHead::isValue)
                .count();
    }

    /** Whether a column has, from a row on, numbers, dates or the like and hardly anything else. */
    boolean isTyped(int column, int from) {
        int values = 0;
        int others = 0;
        for (Row row : rows.subList(Math.min(from, rows.size()), Math.min(from + 30, rows.size()))) {
            String cell = row.cell(column);
            if (isValue(cell)) {
                values++;
            } else if (!isNull(cell) && ++others > 3) {
                return false;
            }
        }
        return values > 0 && values >= 4 * others;
    }

    static boolean isNull(String cell) {
        byte[] bytes = cell.getBytes(StandardCharsets.UTF_8);
        return ExactParser.meansNull(bytes, 0, bytes.length);
    }

    static boolean isValue(String cell) {
        if (cell.chars().noneMatch(Character::isDigit)) {
            return Names.same(cell, "true") || Names.same(cell, "false");
        }
        byte[] bytes = cell.getBytes(StandardCharsets.UTF_8);
        LocalNumbers numbers = new LocalNumbers();
        LocalDates dates = new LocalDates(true);
        return numbers.respell(bytes, 0, bytes.length, '.')
                || numbers.respell(bytes, 0, bytes.length, ',')
                || dates.read(bytes, 0, bytes.length)
                || TextProfile.looksLikeValue(cell);
    }
}

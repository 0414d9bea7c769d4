package dev.quern.format.csv;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.RecordType;
import dev.quern.format.source.InputFile;
import dev.quern.format.text.ExactParser;
import dev.quern.type.ErrorCode;
import dev.quern.type.Plural;
import dev.quern.type.QuernException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Cuts one block into rows and fields. Blank rows are left out, and so are malformed ones if that is allowed. */
final class CsvRecords extends CsvCallbackHandler<CsvBlock> {
    static final String FIELD_TOO_LONG =
            "a quote is never closed, or a field is longer than %d MB".formatted(CsvDialect.MAX_FIELD_BYTES >> 20);

    /** Hears of a row that cannot be cut into the columns, and throws unless it may be left out. */
    interface BadRows {
        void reject(long line, String reason);
    }

    private final CsvBlock block;
    private final CsvLayout layout;
    private final BadRows badRows;
    private final int columns;
    private final int separatorLength;
    private final boolean copied;
    private final byte[] data;
    private int[] fields = {};
    private int firstField;
    private int count;
    private int copiedEnd;

    /** For each field of the row, twice its length, plus one if it was quoted. */
    private int[] sizes = new int[64];

    private int position;
    private int linesSkipped;
    private int linesBefore;
    private long emptyRows;

    private CsvRecords(CsvBlock block, CsvLayout layout, BadRows badRows) {
        this.block = block;
        this.layout = layout;
        this.badRows = badRows;
        this.columns = layout.names().size();
        this.separatorLength = layout.dialect().separatorLength();
        this.copied = block.clearRows(columns);
        this.data = block.data();
    }

    /** Returns how many rows held separators and nothing else or, with one column, nothing. */
    static long cut(CsvBlock block, CsvLayout layout, BadRows badRows) {
        CsvRecords records = new CsvRecords(block, layout, badRows);
        for (int from = 0; from < block.size(); ) {
            from = records.readFrom(from);
        }
        return records.emptyRows;
    }

    /** Returns where to go on, which is after a malformed row or else the end. */
    private int readFrom(int from) {
        position = from;
        try (CsvReader<CsvBlock> reader = layout.dialect()
                .tokeniser(block.anySpacedQuote())
                .build(
                        this,
                        new ByteArrayInputStream(block.raw(), from, block.size() - from),
                        StandardCharsets.ISO_8859_1)) {
            // No record is ever built, so the search for one reads them all.
            reader.forEach(unused -> {});
            return block.size();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (CsvParseException e) {
            if (e.getCause() != null) {
                throw QuernException.from(e.getCause());
            }
            return skipMalformed(problem(e, layout.dialect()));
        }
    }

    /** FastCSV tells its failures apart only by their words. */
    static String problem(CsvParseException failure, CsvDialect dialect) {
        String message = String.valueOf(failure.getMessage());
        if (message.contains("after closing quote")) {
            return "%s follows a closing quote, where fields are separated by %s; write a quote within quotes twice, since a backslash escapes nothing, or pass --quote none if quotes are part of the text"
                    .formatted(
                            message.replaceFirst("(?s).*: ('.') .*", "$1").replaceAll("'[^ -~]'", "text"),
                            dialect.separators());
        }
        return message.contains("buffer size") ? FIELD_TOO_LONG : "a quote is never closed";
    }

    private int skipMalformed(String problem) {
        long line = block.firstLine() + linesBefore;
        // With a stray quote before a line break, nothing tells where the next row starts.
        if (problem.equals(FIELD_TOO_LONG)
                || block.record(line, layout.dialect()).lines().count() > 1) {
            throw new QuernException(ErrorCode.BAD_INPUT_FILE, layout.place(line) + ": " + problem);
        }
        badRows.reject(line, problem);
        linesSkipped = linesBefore + 1;
        return block.position(line + 1);
    }

    @Override
    protected void beginRecord(long startingLineNumber) {
        linesBefore = linesSkipped + (int) startingLineNumber - 1;
        fields = block.fieldsWithRoom();
        firstField = block.nextField();
        count = 0;
        copiedEnd = position;
    }

    /** Runs for every field inside the tokeniser's loop, so it leaves all that it can to {@link #place}. */
    @Override
    protected void addField(char[] text, int offset, int length, boolean quoted) {
        if (count == sizes.length) {
            grow();
        }
        sizes[count++] = 2 * length + (quoted ? 1 : 0);
        if (copied) {
            copy(text, offset, length);
        }
    }

    /** A row of nothing but separators must not take memory without bound. */
    private void grow() {
        if (count > 2 * InputFile.MAX_COLUMNS) {
            throw new QuernException(
                    ErrorCode.BAD_INPUT_FILE, layout.place(block.firstLine() + linesBefore) + ": " + ragged());
        }
        sizes = Arrays.copyOf(sizes, 2 * count);
    }

    /** Finds where each field of the row lies, without the spaces around it. Returns whether one too many has a value. */
    private boolean place() {
        int[] placed = fields;
        byte[] bytes = data;
        int gap = copied ? 0 : separatorLength;
        int quotes = copied ? 0 : 1;
        int at = position;
        boolean anySurplus = false;
        for (int field = 0; field < count; field++) {
            int mark = sizes[field] & 1;
            int start = at + (mark & quotes);
            int end = start + (sizes[field] >>> 1);
            at = end + (mark & quotes) + gap;
            if (mark == 0 && end > start && (bytes[start] <= ' ' || bytes[end - 1] <= ' ')) {
                start = ExactParser.skipSpaces(bytes, start, end);
                end = ExactParser.dropSpaces(bytes, start, end);
            }
            if (field < columns) {
                placed[firstField + 2 * field] = start;
                placed[firstField + 2 * field + 1] = 2 * (end - start) + mark;
            } else {
                anySurplus |= end > start;
            }
        }
        position = at;
        return anySurplus;
    }

    private void copy(char[] text, int offset, int length) {
        int start = copiedEnd;
        for (int i = 0; i < length; i++) {
            data[start + i] = (byte) text[offset + i];
        }
        copiedEnd = start + length;
    }

    @Override
    protected void setEmpty() {
        addField(new char[0], 0, 0, false);
    }

    @Override
    @SuppressWarnings("NullAway") // FastCSV takes null for a record that the handler has consumed.
    protected CsvBlock buildRecord() {
        boolean anySurplus = place();
        if (!copied) {
            int end = position - separatorLength;
            position = end + (data[end] == '\r' && data[end + 1] == '\n' ? 2 : 1);
        }
        // With one column, an empty line is how a NULL is written.
        if (columns > 1 && fields[firstField + 1] <= 1 && !anySurplus && isBlank()) {
            emptyRows += count > 1 ? 1 : 0;
        } else if (count == layout.rowFields() ? !anySurplus : count == columns && endsWithValue()) {
            emptyRows += columns == 1 && fields[firstField + 1] == 0 ? 1 : 0;
            block.endRow(linesBefore);
        } else {
            badRows.reject(block.firstLine() + linesBefore, ragged());
        }
        return null;
    }

    /** Empty strings beside NULLs are values, but not in a row that has nothing but quotes. */
    private boolean isBlank() {
        for (int field = 1; field < Math.min(count, columns); field++) {
            if (fields[firstField + 2 * field + 1] != fields[firstField + 1]) {
                return false;
            }
        }
        return fields[firstField + 1] == 0 || layout.quotesNumbers();
    }

    /** Where rows end with a separator, one without it is complete, unless it looks like a short one with it. */
    private boolean endsWithValue() {
        return fields[firstField + 2 * columns - 1] > 0;
    }

    private String ragged() {
        String remedy;
        if (count > InputFile.MAX_COLUMNS) {
            return "a row may have at most %d fields".formatted(InputFile.MAX_COLUMNS);
        } else if (count == layout.rowFields()) {
            return "the row has a value after the last of the header's %s; name that column, or put double quotes around a value that holds the separator"
                    .formatted(Plural.count(columns, "column"));
        } else if (columns == 1) {
            remedy =
                    "pass --skip for lines above the header, or a --separator that the file does not hold if it has one column";
        } else if (count > layout.rowFields()) {
            remedy = "put double quotes around a value that holds the separator"
                    + (block.firstLine() + linesBefore == layout.firstLine()
                            ? ", pass --skip for lines above the header, or name the first column if it holds R's row names"
                            : "");
        } else {
            remedy = "complete the row, or pass --footer for notes at the end";
        }
        return "the row has %s and %s %d; %s"
                .formatted(
                        Plural.count(count, "field"),
                        layout.hasNames() && layout.rowFields() == columns ? "the header has" : "the others have",
                        layout.rowFields(),
                        remedy);
    }

    @Override
    protected void setComment(char[] text, int offset, int length) {
        throw new IllegalStateException("comments are switched off");
    }

    @Override
    protected RecordType getRecordType() {
        return RecordType.DATA;
    }

    @Override
    protected int getFieldCount() {
        return count;
    }
}

package dev.quern.format.csv;

import dev.quern.format.source.Utf8Input;
import dev.quern.format.text.Lines;
import dev.quern.memory.MemoryAccount;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.io.IOException;
import java.io.InputStream;

/**
 * Reads a CSV file in pieces of whole records, which is quick enough for one thread at a time to do while the others
 * tokenise theirs. The last piece holds any footer, and some rows before it.
 */
final class CsvCutter implements AutoCloseable {
    /** Rows that show whether the last few are like the others. */
    private static final int LAST_ROWS = 8;

    private final Utf8Input text;
    private final CsvLayout layout;
    private final RecordEnds ends;
    private final MemoryAccount memory;
    private final InputStream in;
    private final int pieceBytes;
    private final boolean endsFile;
    private long unread;
    private long offset;
    private long line;
    private boolean finished;

    /** What was read beyond the last cut. */
    private byte[] ahead = {};

    private int aheadStart;
    private int aheadEnd;

    CsvCutter(Utf8Input text, CsvLayout layout, CsvRange range, int pieceBytes, MemoryAccount memory) {
        this.text = text;
        this.layout = layout;
        this.ends = new RecordEnds(layout.dialect());
        this.memory = memory.child();
        this.pieceBytes = pieceBytes;
        this.endsFile = range.length() < 0;
        this.unread = endsFile ? Long.MAX_VALUE : range.length();
        this.offset = range.offset();
        this.line = range.firstLine();
        this.in = layout.open(text, offset);
    }

    /** Where the next piece starts. */
    long offset() {
        return offset;
    }

    long line() {
        return line;
    }

    boolean isFinished() {
        return finished;
    }

    /** Gives the block the next piece, or returns false after the last. There is at least one. */
    boolean next(CsvBlock block) {
        if (finished) {
            return false;
        }
        int size = 0;
        for (int wanted = pieceBytes + pieceBytes / 16 + 1;
                ;
                wanted += Math.min(wanted, CsvDialect.MAX_FIELD_BYTES / 4)) {
            byte[] bytes = block.room(wanted);
            size += read(bytes, size, wanted - size);
            int cut = ends.find(bytes, 0, pieceBytes, size);
            if (cut != RecordEnds.NONE && (hasLastRows(bytes, cut, size) || size - cut > CsvDialect.MAX_FIELD_BYTES)) {
                keep(bytes, cut, size);
                return give(block, cut);
            } else if (cut == RecordEnds.NONE) {
                checkLimits(bytes, size);
            }
            if (size < wanted) {
                finished = true;
                int end = endsFile ? beforeFooter(bytes, size) : size;
                ends.find(bytes, 0, end, end);
                return give(block, end);
            }
        }
    }

    private boolean give(CsvBlock block, int size) {
        int lines = Lines.count(block.raw(), size);
        block.take(size, line, ends, finished && endsFile);
        offset += size;
        line += lines;
        return true;
    }

    private boolean hasLastRows(byte[] bytes, int from, int end) {
        long rows = 0;
        for (int at = from; at < end && rows - LAST_ROWS < layout.footerRows(); ) {
            int next = Lines.next(bytes, at, end);
            rows += layout.dialect().isBlank(bytes, at, next) ? 0 : 1;
            at = next;
        }
        return rows - LAST_ROWS == layout.footerRows();
    }

    private int beforeFooter(byte[] bytes, int size) {
        int end = size;
        for (int rows = 0; rows < layout.footerRows(); ) {
            if (end == 0) {
                throw failure(0, "--footer %d asks for more rows than follow".formatted(layout.footerRows()));
            }
            int start = Lines.previous(bytes, end);
            rows += layout.dialect().isBlank(bytes, start, end) ? 0 : 1;
            end = start;
        }
        return end;
    }

    private void checkLimits(byte[] bytes, int size) {
        if (ends.openQuote() != RecordEnds.NONE && size - ends.openQuote() > CsvDialect.MAX_FIELD_BYTES) {
            throw failure(Lines.count(bytes, ends.openQuote()), CsvRecords.FIELD_TOO_LONG);
        } else if (size - pieceBytes > CsvDialect.MAX_RECORD_BYTES) {
            throw failure(
                    Lines.count(bytes, pieceBytes),
                    "a row may have at most %d MB".formatted(CsvDialect.MAX_RECORD_BYTES >> 20));
        }
    }

    private QuernException failure(int linesIn, String problem) {
        return new QuernException(ErrorCode.BAD_INPUT_FILE, layout.place(line + linesIn) + ": " + problem);
    }

    private int read(byte[] bytes, int at, int count) {
        int kept = Math.min(count, aheadEnd - aheadStart);
        System.arraycopy(ahead, aheadStart, bytes, at, kept);
        aheadStart += kept;
        try {
            int fresh = in.readNBytes(bytes, at + kept, (int) Math.min(count - kept, unread));
            unread -= fresh;
            return kept + fresh;
        } catch (IOException e) {
            throw text.unreadable(e);
        }
    }

    private void keep(byte[] bytes, int from, int end) {
        if (aheadStart < aheadEnd) {
            // The whole piece came from there.
            aheadStart -= end - from;
            return;
        } else if (end - from > ahead.length) {
            ahead = memory.grow(ahead, end - from + pieceBytes / 16);
        }
        System.arraycopy(bytes, from, ahead, 0, end - from);
        aheadStart = 0;
        aheadEnd = end - from;
    }

    @Override
    public void close() {
        memory.close();
        try {
            in.close();
        } catch (IOException e) {
            throw text.unreadable(e);
        }
    }
}

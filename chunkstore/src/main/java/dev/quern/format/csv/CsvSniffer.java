package dev.quern.format.csv;

import dev.quern.format.source.InputOptions;
import dev.quern.format.source.ReadOptions;
import dev.quern.format.source.Utf8Input;
import dev.quern.format.text.Lines;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import dev.quern.vector.LittleEndian;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the start of a file, and finds its separator by trying the usual ones. */
final class CsvSniffer {
    private static final int FIRST_BYTES = 1 << 15;
    private static final int MAX_BYTES = 4 << 20;
    private static final int ENOUGH_ROWS = 12;
    private static final Pattern SEPARATOR_LINE = Pattern.compile("(?i)\"?sep=([^\r\n\"])\"?\\1*(\r|\n|\\z)");

    private final Utf8Input input;
    private final InputOptions options;
    private final ReadOptions read;

    private CsvSniffer(Utf8Input input, InputOptions options) {
        this.input = input;
        this.options = options;
        this.read = options.read();
    }

    static CsvLayout layout(Utf8Input input, InputOptions options) {
        for (int wanted = FIRST_BYTES; ; wanted = Math.min(MAX_BYTES, 8 * wanted)) {
            byte[] bytes = new byte[wanted + LittleEndian.PADDING];
            int size;
            try (InputStream in = input.open(0)) {
                size = in.readNBytes(bytes, 0, wanted);
            } catch (IOException e) {
                throw input.unreadable(e);
            }
            CsvLayout layout = new CsvSniffer(input, options).layout(bytes, size, size < wanted, wanted == MAX_BYTES);
            if (layout != null) {
                return layout;
            }
        }
    }

    /** Null if more of the file is needed. */
    private @Nullable CsvLayout layout(byte[] bytes, int size, boolean complete, boolean lastChance) {
        long line = 1 + (long) Objects.requireNonNullElse(read.skipRows(), 0);
        int start = Lines.skip(bytes, 0, size, line - 1);
        String text = new String(bytes, start, size - start, StandardCharsets.ISO_8859_1);
        int firstEnd = Lines.next(bytes, start, size);
        if (Lines.find(bytes, start, firstEnd, '\0') < firstEnd) {
            throw failure(
                    line,
                    "the file holds NUL bytes, so it is not text, or is UTF-16 with no byte-order mark; for that pass --encoding UTF-16LE or UTF-16BE");
        }
        String separator = read.separator();
        Matcher stated = SEPARATOR_LINE.matcher(text);
        if (stated.lookingAt()) {
            separator = separator == null ? stated.group(1) : separator;
            text = text.substring(firstEnd - start);
            line++;
        }
        List<CsvHead> heads = new ArrayList<>();
        for (String candidate : separator != null ? List.of(separator) : candidates()) {
            if (heads.isEmpty() || text.contains(candidate)) {
                heads.add(new CsvHead(new CsvDialect(candidate, read.quote()), text, line, complete));
            }
        }
        if (!complete && !lastChance && heads.stream().allMatch(head -> head.rows.size() < ENOUGH_ROWS)) {
            return null;
        }
        CsvHead head = best(heads);
        if (head.rows.isEmpty() && head.problem != null) {
            throw failure(head.problemLine, head.problem + "; if this line is above the header, pass --skip");
        } else if (head.rows.isEmpty()) {
            throw new QuernException(
                    ErrorCode.BAD_INPUT_FILE,
                    input.bytes().location()
                            + " has no header row"
                            + (complete ? "" : " in its first %d MB".formatted(MAX_BYTES >> 20))
                            + (read.skipRows() == null ? "" : " below the lines that --skip leaves out"));
        }
        if (complete && read.footerRows() != null) {
            head.rows
                    .subList(Math.max(1, head.rows.size() - read.footerRows()), head.rows.size())
                    .clear();
        }
        return new CsvHeader(input, options, head, bytes, size).layout();
    }

    /** The first is that of a file with one column. */
    private List<String> candidates() {
        String name = input.bytes().name();
        if (read.format() == ReadOptions.Format.TSV) {
            return List.of("\t");
        }
        return name.endsWith(".tsv") || name.endsWith(".tab")
                ? List.of("\t", ",", ";", "|")
                : List.of(",", "\t", ";", "|");
    }

    private CsvHead best(List<CsvHead> heads) {
        CsvHead usual = heads.get(0);
        List<CsvHead> best = most(heads, CsvHead::evenRows);
        CsvHead first = best.get(0);
        if (first.evenRows() == 0 || (first.evenRows() == 1 && first.rows.get(0).width() == 1)) {
            return usual;
        } else if (best.size() == 1) {
            return first;
        }
        best = most(
                most(best, head -> (int) head.values()),
                head -> head.dialect.separator().equals("\t") ? 1 : 0);
        if (best.size() > 1) {
            throw failure(
                    best.get(0).rows.get(0).line(),
                    "the fields may be separated by %s or by %s; say which with --separator"
                            .formatted(
                                    best.get(0).dialect.separators(),
                                    best.get(1).dialect.separators()));
        }
        return best.get(0);
    }

    private static List<CsvHead> most(List<CsvHead> heads, ToIntFunction<CsvHead> score) {
        if (heads.size() == 1) {
            return heads;
        }
        TreeMap<Integer, List<CsvHead>> ranked = new TreeMap<>();
        heads.forEach(head -> ranked.computeIfAbsent(score.applyAsInt(head), unused -> new ArrayList<>())
                .add(head));
        return ranked.lastEntry().getValue();
    }

    private QuernException failure(long line, String problem) {
        return new QuernException(
                ErrorCode.BAD_INPUT_FILE,
                "%s, line %d: %s".formatted(input.bytes().location(), line, problem));
    }
}

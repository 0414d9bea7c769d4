package dev.quern.format.csv;

import dev.quern.format.text.LocalNumbers;
import dev.quern.type.ErrorCode;
import dev.quern.type.Names;
import dev.quern.type.QuernException;
import java.math.BigDecimal;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Watches for a spreadsheet's row of totals at the end of a file, which would double every sum. */
final class TotalsRow {
    private static final Pattern LABEL = Pattern.compile("(?i)(grand |sub-?)?totals?:?");

    /** Labels that an ordinary row could have, so that its numbers must add up too. */
    private static final Pattern POSSIBLE_LABEL =
            Pattern.compile("(?iu)(.*\\b)?(tota+l|sum|gesamt|somm|all\\b|overall|итого|合计|合計|总计).*");

    private static final Pattern BLANK = Pattern.compile("");

    /** Averages and notes may follow the totals. */
    private static final int MAX_ROWS_BELOW = 4;

    private final CsvBlock block;
    private final int row;

    /** Whether the block has all the rows of its file. */
    private final boolean whole;

    private TotalsRow(CsvBlock block, int row, boolean whole) {
        this.block = block;
        this.row = row;
        this.whole = whole;
    }

    /** The block is the last of its file, without the footer. */
    static void check(CsvBlock block, CsvLayout layout) {
        for (int below = 0; block.columns() > 1 && below <= MAX_ROWS_BELOW && below + 1 < block.rowCount(); below++) {
            TotalsRow candidate =
                    new TotalsRow(block, block.rowCount() - 1 - below, block.firstLine() == layout.firstLine());
            int footer = layout.footerRows() + below + 1;
            if (footer == 1 ? candidate.isLikely() : candidate.hasLabel(LABEL) && candidate.addsUp(true)) {
                throw new QuernException(
                        ErrorCode.BAD_INPUT_FILE,
                        "%s: %s seems to hold totals; pass --footer %d to leave it out, or --footer 0 if it is data"
                                .formatted(
                                        layout.place(block.line(candidate.row)),
                                        footer == 1 ? "the last row" : "the row",
                                        footer));
            }
        }
    }

    private boolean isLikely() {
        int filled = 0;
        while (filled + 1 < block.columns() && block.length(filled, row) == 0) {
            filled++;
        }
        boolean named = hasLabel(POSSIBLE_LABEL);
        return hasLabel(filled, LABEL) || ((named || hasLabel(0, BLANK)) && addsUp(named));
    }

    private boolean hasLabel(Pattern labels) {
        return IntStream.range(0, block.columns()).anyMatch(column -> hasLabel(column, labels));
    }

    /** A label that other rows have too is a value. */
    private boolean hasLabel(int column, Pattern labels) {
        String label = block.text(column, row).strip();
        return label.length() < 100
                && labels.matcher(label).matches()
                && IntStream.range(0, row)
                        .noneMatch(other -> Names.same(block.text(column, other).strip(), label));
    }

    /** A total that is named so may be that of the amounts before they were rounded. */
    private boolean addsUp(boolean named) {
        return IntStream.range(1, block.columns())
                .anyMatch(column -> addsUp(column, '.', named) || addsUp(column, ',', named));
    }

    /** If earlier rows are not at hand, a total is more than the sum of those that are. */
    private boolean addsUp(int column, char mark, boolean named) {
        LocalNumbers numbers = new LocalNumbers();
        double sum = 0;
        double value = 0;
        int count = 0;
        for (int other = 0; other <= row; other++) {
            int start = block.start(column, other);
            sum += value;
            value = numbers.respell(block.data(), start, start + block.length(column, other), mark)
                    ? Double.parseDouble(numbers.plain().toString())
                    : 0;
            count += value == 0 ? 0 : 1;
        }
        if (count <= 2 || value == 0) {
            return false;
        }
        double rounding =
                named ? count * new BigDecimal(numbers.plain().toString()).ulp().doubleValue() / 2 : 0;
        return whole ? Math.abs(value - sum) <= rounding + 1e-9 * Math.abs(sum) : sum > 0 && value > sum;
    }
}

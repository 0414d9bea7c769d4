package dev.quern.format;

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

private TotalsRow() {}

    /** The block is the last of its file, and may be all of it. A label that other rows have too is a value. */
    static void check(CsvBlock block, CsvLayout layout) {
        int last = block.rowCount() - 1;
        if (last < 1 || block.columns() < 2) {
            return;
        }
        int filled = 0;
        while (filled + 1 < block.columns() && block.length(filled, last) == 0) {
            filled++;
        }
        boolean whole = block.firstLine() == layout.firstLine();
        boolean named = IntStream.range(0, block.columns()).anyMatch(column -> isLabelled(block, column, POSSIBLE_LABEL));
if (isLabelled(block, filled, LABEL) || (last > 1 && (named || isLabelled(block, 0, BLANK)) && IntStream.range(1, block.columns()).anyMatch(column -> addsUp(block, column, whole, named)))) {
            throw new QuernException(
                    ErrorCode.BAD_INPUT_FILE,
                    layout.place(block.line(last))
                            + ": the last row seems to hold totals; pass --footer 1 to leave it out, or --footer 0 if it is data");
        }
    }

    private static boolean isLabelled(CsvBlock block, int column, Pattern labels) {
        int last = block.rowCount() - 1;
        String label = block.text(column, last).strip();
        return label.length() < 100
                && labels.matcher(label).matches()
                && IntStream.range(0, last)
                        .noneMatch(row -> Names.same(block.text(column, row).strip(), label));
    }

    /** If earlier rows are not at hand, a total is more than the sum of those that are. One that is named may be of unrounded amounts. */
    private static boolean addsUp(CsvBlock block, int column, boolean whole, boolean named) {
        LocalNumbers numbers = new LocalNumbers();
        for (char mark : new char[] {'.', ','}) {
            double sum = 0;
            double value = 0;
            int count = 0;
            for (int row = 0; row < block.rowCount(); row++) {
                int start = block.start(column, row);
                sum += value;
                value = numbers.respell(block.data(), start, start + block.length(column, row), mark)
                        ? Double.parseDouble(numbers.plain().toString())
                        : 0;
                count += value == 0 ? 0 : 1;
            }
            if (count <= 2 || value == 0) { continue; }
double rounding = named ? count * new BigDecimal(numbers.plain().toString()).ulp().doubleValue() / 2 : 0;
if (whole ? Math.abs(value - sum) <= rounding + 1e-9 * Math.abs(sum) : sum > 0 && value > sum) {
                return true;
            }
        }
        return false;
    }
}

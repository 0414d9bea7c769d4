package dev.quern.output;

import dev.quern.type.DataType;
import dev.quern.type.Dates;
import dev.quern.type.ErrorCode;
import dev.quern.type.PhysicalType;
import dev.quern.type.Plural;
import dev.quern.type.QuernException;
import dev.quern.type.TextBuffer;
import dev.quern.type.TextFormatter;
import dev.quern.type.WallClock;
import dev.quern.vector.DoubleVector;
import dev.quern.vector.FlatVector;
import dev.quern.vector.LongVector;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Writes one column of a sheet. A value that a spreadsheet's numbers cannot hold is written as text, and counted. */
final class XlsxColumn {
    private static final int MAX_DIGITS = 15;
    private static final int MAX_DECIMALS_SHOWN = 30;
    private static final int MAX_CHARACTERS = 32_767;
    private static final Pattern CELL_TEXT = Pattern.compile("(?s).{1," + MAX_CHARACTERS / 2 + "}");
    private static final int MIN_WIDTH = 8;
    private static final int MAX_WIDTH = 60;
    private static final String DATE_FORMAT = "yyyy-mm-dd";
    private static final long MICROS_PER_MILLI = 1_000;

    /** A date is its days since this one. Before March 1900 spreadsheets disagree, since Excel has a leap day then. */
    private static final long DAY_ZERO = LocalDate.of(1899, 12, 30).toEpochDay();

    private static final long FIRST_DAY = LocalDate.of(1900, 3, 1).toEpochDay();

    private static final TextFormatter DOUBLES = new TextFormatter(DataType.DOUBLE, ZoneOffset.UTC);

    private final Cells cells;
    private final int column;
    private final XlsxRows sheet;
    private final DataType type;
    private final WallClock clock;
    private final SheetLook look;
    private final Optional<String> chosenFormat;
    private final String numberFormat;
    private final TextBuffer text = new TextBuffer();
    private boolean bold;
    private int width;
    private long writtenAsText;
    private long shortened;

    XlsxColumn(Cells cells, int column, XlsxRows sheet, SheetLook look) {
        this.cells = cells;
        this.column = column;
        this.sheet = sheet;
        this.look = look;
        type = cells.type(column);
        clock = new WallClock(cells.timeZone());
        chosenFormat = look.numberFormat(column);
        numberFormat = chosenFormat.orElseGet(() -> usualFormat(type));
        width = Math.max(MIN_WIDTH, look.width(column));
    }

    /** The general format would show twelve digits or more with an exponent, and drop the zeros of cents. */
    private static String usualFormat(DataType type) {
        if (type.physical() == PhysicalType.DOUBLE) {
            return XlsxStyles.GENERAL;
        }
        return type.scale() == 0 ? "0" : "0." + "0".repeat(Math.min(type.scale(), MAX_DECIMALS_SHOWN));
    }

    void writeName() {
        bold = true;
        text(name());
    }

    /** Copies a row of the current batch, which has an index in the whole result, to the sheet's current row. */
    void write(int row, int index) {
        bold = look.isBold(index, column);
        Optional<String> label = look.label(index, column);
        FlatVector values = cells.vector(column);
        if (label.isPresent()) {
            text(label.get());
        } else if (!values.isNull(row)) {
            long stored = values instanceof LongVector longs ? longs.values()[row] : 0;
            text.clear();
            switch (type.kind()) {
                case BOOLEAN ->
                    sheet.value(column, XlsxRows.Kind.BOOLEAN, XlsxStyles.GENERAL, false, text.appendLong(stored));
                case INTEGER, BIGINT, DECIMAL -> exact(row);
                case REAL, DOUBLE -> floating(row, ((DoubleVector) values).values()[row]);
                case DATE -> date(row, stored);
                case TIME -> time(0, stored, "hh:mm:ss", "hh:mm:ss.000");
                case TIMESTAMP -> timestamp(row, stored);
                case TIMESTAMPTZ -> timestamp(row, clock.toLocal(stored));
                default -> text(row);
            }
        }
    }

    private void exact(int row) {
        cells.append(column, row, text);
        if (text.length() > MAX_DIGITS && hasTooManyDigits()) {
            unfit(row);
        } else {
            number(numberFormat, text.length());
        }
    }

    private boolean hasTooManyDigits() {
        BigDecimal number = new BigDecimal(text.toString()).stripTrailingZeros();
        return number.precision() > MAX_DIGITS || number.scale() > MAX_DECIMALS_SHOWN;
    }

    /** By way of its text, a REAL gains no digits from being widened. */
    private void floating(int row, double value) {
        if (!Double.isFinite(value) || (value != 0 && Math.abs(value) < Double.MIN_NORMAL)) {
            unfit(row);
        } else {
            cells.append(column, row, text);
            number(numberFormat, text.length());
        }
    }

    private void date(int row, long day) {
        if (day < FIRST_DAY || day > Dates.LAST_DAY) {
            unfit(row);
        } else {
            text.appendLong(day - DAY_ZERO);
            number(DATE_FORMAT, DATE_FORMAT.length());
        }
    }

    private void timestamp(int row, long micros) {
        long day = Dates.dayOf(micros);
        if (day < FIRST_DAY || day > Dates.LAST_DAY) {
            unfit(row);
        } else {
            time(day - DAY_ZERO, Dates.timeOf(micros), DATE_FORMAT + " hh:mm:ss", DATE_FORMAT + " hh:mm:ss.000");
        }
    }

    /** Cut, not rounded as a spreadsheet would, so that the last instant of a day stays in it. */
    private void time(long days, long micros, String inSeconds, String inMillis) {
        long kept = micros - micros % MICROS_PER_MILLI;
        shortened += kept == micros ? 0 : 1;
        DOUBLES.appendDouble((double) days + (double) kept / Dates.MICROS_PER_DAY, text);
        String format = kept % Dates.MICROS_PER_SECOND == 0 ? inSeconds : inMillis;
        number(format, format.length());
    }

    /** Of the digits that have been spelled. */
    private void number(String format, int shownWidth) {
        width = chosenFormat.isPresent() ? width : Math.max(width, shownWidth);
        sheet.value(column, XlsxRows.Kind.NUMBER, format, bold, text);
    }

    private void unfit(int row) {
        writtenAsText++;
        text.clear();
        text(row);
    }

    private void text(int row) {
        cells.append(column, row, text);
        if (text.length() <= MAX_CHARACTERS && sheet.plainText(column, bold, text)) {
            width = Math.max(width, text.length());
        } else {
            text(text.toString());
        }
    }

    private void text(String value) {
        if (value.length() > MAX_CHARACTERS) {
            throw new QuernException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "row %d of the sheet has %s in column \"%s\", but a cell holds %s; shorten it with left(), or write another format"
                            .formatted(
                                    sheet.count(),
                                    Plural.count(value.length(), "character"),
                                    name(),
                                    Plural.count(MAX_CHARACTERS, "character")));
        }
        width = Math.max(width, value.length());
        sheet.text(column, bold, value);
    }

    /** In parts that each fit a cell, even if all their characters take two chars. */
    static List<String> cellTexts(String text) {
        return CELL_TEXT.matcher(text).results().map(MatchResult::group).toList();
    }

    /** In characters, for the values so far. */
    int width() {
        return Math.min(width, MAX_WIDTH) + 2;
    }

    void report(Consumer<String> notices) {
        if (writtenAsText > 0) {
            String reason = type.physical() == PhysicalType.DOUBLE
                    ? "has no NaN, infinity or number below 2.2e-308"
                    : type.isNumeric()
                            ? "keeps only " + MAX_DIGITS + " digits of a number"
                            : "has no date before 1900-03-01";
            notices.accept("column \"%s\" has %s written as text, since a spreadsheet %s"
                    .formatted(name(), Plural.count(writtenAsText, "value"), reason));
        }
        if (shortened > 0) {
            notices.accept(
                    "column \"%s\" has %s cut to the millisecond, which is all that a spreadsheet keeps; cast it to VARCHAR for every digit"
                            .formatted(name(), Plural.count(shortened, "value")));
        }
    }

    private String name() {
        return cells.names().get(column);
    }
}

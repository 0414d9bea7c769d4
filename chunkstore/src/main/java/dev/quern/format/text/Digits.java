package dev.quern.format.text;

import dev.quern.table.ReadContext;
import dev.quern.table.Split;
import dev.quern.table.TableSource;
import dev.quern.table.Zone;
import dev.quern.table.ZoneStream;
import dev.quern.type.ColumnBounds;
import dev.quern.type.DataType;
import dev.quern.type.Decimals;
import dev.quern.type.Field;
import dev.quern.type.PhysicalType;
import dev.quern.type.TextBuffer;
import dev.quern.type.TextFormatter;
import dev.quern.type.TextParser;
import dev.quern.type.Value;
import dev.quern.vector.FlatVector;
import dev.quern.vector.Selection;
import dev.quern.vector.Vector;
import dev.quern.vector.VectorScratch;
import dev.quern.vector.VectorText;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.List;

/** How many digits some numbers have before and after the point. */
public record Digits(int whole, int scale) {
    /** Of no number at all. */
    public static final Digits NONE = new Digits(-1, 0);

    /** More than any decimal holds. */
    static final Digits UNBOUNDED = new Digits(1000, 1000);

    /** The most that a value of the type may have. */
    public static Digits of(DataType type) {
        return switch (type.kind()) {
            case INTEGER -> new Digits(10, 0);
            case BIGINT -> new Digits(19, 0);
            case DECIMAL -> new Digits(type.precision() - type.scale(), type.scale());
            default -> UNBOUNDED;
        };
    }

    /** Of a stored column, from its bounds where it has them. */
    public static Digits of(DataType type, ColumnBounds bounds) {
        if (!type.isNumeric()
                || type.physical() == PhysicalType.DOUBLE
                || bounds.lower().isNull()
                || bounds.upper().isNull()) {
            return of(type);
        }
        int digits = Math.max(length(bounds.lower()), length(bounds.upper()));
        return new Digits(Math.max(0, digits - type.scale()), type.scale());
    }

    private static int length(Value unscaled) {
        return Decimals.toBigDecimal(unscaled, 0).precision();
    }

    /** Of a number in plain form. */
    public static Digits of(String number) {
        BigDecimal value = new BigDecimal(number);
        return new Digits(Math.max(0, value.precision() - value.scale()), Math.max(0, value.scale()));
    }

    /** Reads one column of a source. Values that are not numbers count as unbounded. */
    public static Digits measure(TableSource source, Field field, ReadContext context, Runnable checkpoint) {
        Digits digits = NONE;
        for (Split split : source.splits()) {
            try (ZoneStream zones = split.open(List.of(field), context)) {
                for (Zone zone = zones.next(context); zone != null; zone = zones.next(context)) {
                    checkpoint.run();
                    Selection all = Selection.all(zone.rowCount());
                    VectorScratch scratch = new VectorScratch();
                    Vector values = zone.column(field, all, context).take(all, scratch);
                    digits = digits.and(measure(new VectorScratch().flatten(values), field.type()));
                    if (digits.precision() > DataType.MAX_PRECISION) {
                        return UNBOUNDED;
                    }
                }
            }
        }
        return digits;
    }

    private static Digits measure(FlatVector values, DataType type) {
        TextFormatter formatter = new TextFormatter(type, ZoneOffset.UTC);
        TextParser parser = new TextParser(DataType.DOUBLE, ZoneOffset.UTC);
        TextBuffer text = new TextBuffer();
        int whole = NONE.whole;
        int scale = 0;
        for (int row = 0; row < values.size(); row++) {
            if (!values.isNull(row)) {
                text.clear();
                VectorText.append(formatter, values, row, text);
                if (!type.isNumeric()
                        || !parser.fits(text.bytes(), 0, text.length())
                        || !Double.isFinite(parser.doubleValue())) {
                    return UNBOUNDED;
                }
                whole = Math.max(whole, Math.max(0, parser.wholeDigits()));
                scale = Math.max(scale, parser.fractionDigits());
            }
        }
        return new Digits(whole, scale);
    }

    public Digits and(Digits other) {
        return new Digits(Math.max(whole, other.whole), Math.max(scale, other.scale));
    }

    public int precision() {
        return whole + scale;
    }
}

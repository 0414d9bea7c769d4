package dev.quern.format;

import dev.quern.format.text.ExactParser;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.PhysicalType;
import dev.quern.type.QuernException;
import dev.quern.type.TextBuffer;
import dev.quern.type.TextFormatter;
import dev.quern.vector.Batch;
import dev.quern.vector.FlatVector;
import dev.quern.vector.Selection;
import dev.quern.vector.StoredColumn;
import dev.quern.vector.VectorBuilder;
import dev.quern.vector.VectorScratch;
import dev.quern.vector.VectorText;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** Gives a column another type without changing a value. Values go by way of their text, which shows any loss. */
final class Conversion {
    private final DataType from;
    private final Field to;
    private final boolean inferred;
    private final ZoneId zone;
    private final Faults faults;

    /** Takes the rows that do not fit. If it returns, the row's value is a filler. */
    interface Faults {
        String place(int row);

        void reject(int row, @Nullable String value, QuernException failure);
    }

    Conversion(DataType from, Field to, boolean inferred, ZoneId zone, Faults faults) {
        this.inferred = inferred;
        this.from = from;
        this.to = to;
        this.zone = zone;
        this.faults = faults;
    }

    /** False for types whose values mean different things, even where one's text would read as the other's. */
    private static boolean isRelated(DataType from, DataType to) {
        boolean byText = (from.equals(DataType.VARCHAR) || to.equals(DataType.VARCHAR))
                && !from.equals(DataType.BYTEA)
                && !to.equals(DataType.BYTEA);
        return from.equals(to)
                || byText
                || (from.isNumeric() && to.isNumeric())
                || (isLocalTime(from) && to.isTimestamp());
    }

    private static boolean isLocalTime(DataType type) {
        return type.equals(DataType.DATE) || type.equals(DataType.TIMESTAMP);
    }

    /** Whether every value of one type is a value of the other as it stands. */
    static boolean isFree(DataType from, DataType to) {
        return switch (to.kind()) {
            case BIGINT -> from.isInteger();
            case DOUBLE -> from.physical() == PhysicalType.DOUBLE;
            case DECIMAL ->
                from.kind() == to.kind()
                        && from.physical() == to.physical()
                        && from.scale() == to.scale()
                        && from.precision() <= to.precision();
            default -> from.equals(to);
        };
    }

    /** The builder is empty, and of the new type. A column of nothing but NULL can have any type. */
    StoredColumn apply(StoredColumn column, int rowCount, VectorBuilder values) {
        TextFormatter formatter = new TextFormatter(from, zone);
        ExactParser parser = new ExactParser(to, inferred, zone, values);
        boolean free = isFree(from, to.type());
        boolean related = isRelated(from, to.type());
        VectorScratch taken = new VectorScratch();
        VectorScratch flattened = new VectorScratch();
        TextBuffer text = new TextBuffer();
        for (int first = 0; first < rowCount; first += Batch.DEFAULT_ROWS) {
            FlatVector batch =
                    flattened.flatten(column.take(Selection.all(rowCount).slice(first, Batch.DEFAULT_ROWS), taken));
            if (free && batch.validity() == null) {
                values.append(batch);
                continue;
            }
            for (int row = 0; row < batch.size(); row++) {
                if (batch.isNull(row)) {
                    appendNull(first + row, values);
                } else if (free) {
                    values.appendRow(batch, row);
                } else {
                    text.clear();
                    VectorText.append(formatter, batch, row, text);
                    if (!related) {
                        throw unrelated(first + row, text);
                    } else if (!parser.append(text.bytes(), 0, text.length())) {
                        QuernException failure =
                                parser.failure(faults.place(first + row), text.bytes(), 0, text.length());
                        faults.reject(
                                first + row,
                                new String(text.bytes(), 0, text.length(), StandardCharsets.UTF_8),
                                failure);
                        values.appendNull();
                    }
                }
            }
        }
        return new StoredColumn.Plain(values.build());
    }

    private void appendNull(int row, VectorBuilder values) {
        if (!to.nullable()) {
            String message = "%s: column \"%s\" is NOT NULL, but has no value".formatted(faults.place(row), to.name());
            faults.reject(row, null, new QuernException(ErrorCode.NOT_NULL_VIOLATION, message));
        }
        values.appendNull();
    }

    private QuernException unrelated(int row, TextBuffer text) {
        return new QuernException(
                ErrorCode.TYPE_MISMATCH,
                "%s, column \"%s\": \"%s\" is %s, which does not fit the table's %s"
                        .formatted(
                                faults.place(row),
                                to.name(),
                                ExactParser.excerpt(text.bytes(), 0, text.length()),
                                from,
                                to.type()));
    }
}

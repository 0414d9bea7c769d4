package dev.quern.pgwire;

import dev.quern.catalog.PgType;
import dev.quern.sql.Prepared;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import dev.quern.type.TextBuffer;
import dev.quern.type.WallClock;
import dev.quern.vector.Batch;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;

/** Sends the rows of one result, straight from their vectors into the connection's buffer. One thread at a time. */
final class RowWriter {
    private static final int NULL_LENGTH = -1;

    private final MessageWriter out;
    private final ColumnWriter[] columns;

    RowWriter(MessageWriter out, List<DataType> types, Formats formats, ZoneId zone) {
        checkWidth(types.size());
        this.out = out;
        this.columns = new ColumnWriter[types.size()];
        WallClock clock = new WallClock(zone);
        Arrays.setAll(columns, i -> new ColumnWriter(types.get(i), formats.isBinary(i), clock));
    }

    static void describe(MessageWriter out, Prepared.Result columns, Formats formats) {
        List<String> names = columns.names();
        List<DataType> types = columns.types();
        checkWidth(types.size());
        out.begin('T').int16(names.size());
        for (int i = 0; i < names.size(); i++) {
            DataType type = types.get(i);
            // No table and column are named as its source.
            out.string(names.get(i)).int32(0).int16(0);
            out.int32(PgType.oidOf(type)).int16(PgType.lengthOf(type));
            out.int32(columns.openScales().contains(i) ? -1 : PgType.modifierOf(type));
            out.int16(formats.isBinary(i) ? 1 : 0);
        }
        out.end();
    }

    void write(Batch batch) {
        for (int i = 0; i < columns.length; i++) {
            columns[i].load(batch.column(i));
        }
        for (int row = 0; row < batch.rowCount(); row++) {
            writeRow(out.begin('D'), columns, row);
        }
    }

    /** Ends a message that has just begun. */
    static void writeRow(MessageWriter out, ColumnWriter[] columns, int row) {
        TextBuffer body = out.int16(columns.length).body();
        for (ColumnWriter column : columns) {
            out.expect(column.largeSize(row));
            int at = body.extend(Integer.BYTES);
            if (column.append(row, body)) {
                BigEndian.putLength(body, at);
            } else {
                BigEndian.putInt(NULL_LENGTH, body, at);
            }
        }
        out.end();
    }

    static void checkWidth(int columns) {
        if (columns > Short.MAX_VALUE) {
            throw new QuernException(
                    ErrorCode.LIMIT_EXCEEDED, "a result can have at most %d columns".formatted(Short.MAX_VALUE));
        }
    }
}

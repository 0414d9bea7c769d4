package dev.quern.pgwire;

import dev.quern.type.DataType;
import dev.quern.type.TextBuffer;
import dev.quern.type.TextFormatter;
import dev.quern.type.WallClock;
import dev.quern.vector.Bits;
import dev.quern.vector.BytesVector;
import dev.quern.vector.FlatVector;
import dev.quern.vector.LongVector;
import dev.quern.vector.Vector;
import dev.quern.vector.VectorScratch;
import dev.quern.vector.VectorText;
import org.jspecify.annotations.Nullable;

/** The values of one column as they travel, a batch at a time. */
final class ColumnWriter {
    private final TextFormatter text;
    private final @Nullable BinaryOutput binary;
    private final boolean isBoolean;
    private final int expansion;
    private final VectorScratch scratch = new VectorScratch();

    private FlatVector values = LongVector.of();
    private long @Nullable [] validity;

    ColumnWriter(DataType type, boolean binary, WallClock clock) {
        this.text = new TextFormatter(type, clock);
        this.binary = binary ? new BinaryOutput(type) : null;
        this.expansion = binary || type.kind() == DataType.Kind.VARCHAR ? 1 : 2;
        this.isBoolean = type.kind() == DataType.Kind.BOOLEAN;
    }

    void load(Vector vector) {
        values = scratch.flatten(vector);
        validity = values.validity();
    }

    /** Roughly what a row's value takes, if that can be much. */
    long largeSize(int row) {
        return values instanceof BytesVector bytes && !bytes.isNull(row) ? (long) bytes.lengths()[row] * expansion : 0;
    }

    /** False for NULL, of which nothing is appended. */
    boolean append(int row, TextBuffer out) {
        if (validity != null && !Bits.get(validity, row)) {
            return false;
        } else if (binary != null) {
            binary.append(values, row, out);
        } else if (isBoolean) {
            out.appendByte(((LongVector) values).values()[row] == 0 ? 'f' : 't');
        } else {
            VectorText.append(text, values, row, out);
        }
        return true;
    }
}

package dev.quern.vector;

import dev.quern.type.TextBuffer;
import dev.quern.type.TextFormatter;

/** The SQL text of a vector's values. */
public final class VectorText {
    private VectorText() {}

    /** Of a row that is not NULL. */
    public static void append(TextFormatter formatter, FlatVector values, int row, TextBuffer text) {
        if (values instanceof LongVector longs) {
            formatter.appendLong(longs.values()[row], text);
        } else if (values instanceof DoubleVector doubles) {
            formatter.appendDouble(doubles.values()[row], text);
        } else if (values instanceof Int128Vector wide) {
            formatter.appendInt128(wide.highAt(row), wide.low()[row], text);
        } else if (values instanceof BytesVector bytes) {
            formatter.appendBytes(bytes.data(), bytes.starts()[row], bytes.lengths()[row], text);
        }
    }
}

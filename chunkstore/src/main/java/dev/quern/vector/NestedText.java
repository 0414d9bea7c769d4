package dev.quern.vector;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import dev.quern.type.DataType;
import dev.quern.type.TextBuffer;
import dev.quern.type.TextFormatter;
import java.io.IOException;
import java.io.OutputStream;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes the compact JSON text that a list or map becomes, in the same way for every format. Numbers keep every digit,
 * and what JSON has no form for is a string of its SQL text, in UTC. One thread only.
 */
public final class NestedText {
    public static final int MAX_BYTES = 32 << 20;

    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
            .build()
            .setRootValueSeparator(null);

    private final TextBuffer text = new TextBuffer();
    private final TextBuffer scalar = new TextBuffer();
    private final Map<DataType, TextFormatter> formatters = new HashMap<>();
    private @Nullable JsonGenerator json;

    /** Starts a text, and drops what there is of the last. */
    public JsonGenerator start() throws IOException {
        if (json == null || !json.getOutputContext().inRoot() || json.getOutputBuffered() > 0) {
            json = FACTORY.createGenerator(new Sink());
        }
        text.clear();
        return json;
    }

    /** The text, until the next start. */
    public TextBuffer finish() throws IOException {
        json().flush();
        return text;
    }

    private JsonGenerator json() {
        return requireNonNull(json);
    }

    /** Writes a row that is not NULL. */
    public void writeValue(DataType type, FlatVector values, int row) throws IOException {
        if (type.kind() == DataType.Kind.BOOLEAN) {
            json().writeBoolean(((LongVector) values).values()[row] != 0);
        } else if (type.isInteger()) {
            json().writeNumber(((LongVector) values).values()[row]);
        } else if (type.isNumeric()
                && (!(values instanceof DoubleVector doubles) || Double.isFinite(doubles.values()[row]))) {
            json().writeNumber(format(type, values, row).toString());
        } else {
            format(type, values, row);
            json().writeUTF8String(scalar.bytes(), 0, scalar.length());
        }
    }

    /** The SQL text of a row that is not NULL, until the next call. */
    public TextBuffer format(DataType type, FlatVector values, int row) {
        TextFormatter formatter = formatters.computeIfAbsent(type, key -> new TextFormatter(key, ZoneOffset.UTC));
        scalar.clear();
        VectorText.append(formatter, values, row, scalar);
        return scalar;
    }

    /** A text has grown past {@link #MAX_BYTES}. */
    public static final class TooLongException extends IOException {
        private static final long serialVersionUID = 1L;

        TooLongException() {
            super("a list or map makes over %d MB of JSON text".formatted(MAX_BYTES >> 20));
        }
    }

    private final class Sink extends OutputStream {
        @Override
        public void write(int value) {
            text.appendByte(value);
        }

        @Override
        public void write(byte[] bytes, int start, int length) throws IOException {
            if (text.length() + (long) length > MAX_BYTES) {
                throw new TooLongException();
            }
            text.append(bytes, start, length);
        }
    }
}

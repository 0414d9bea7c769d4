package dev.quern.output;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import dev.quern.type.ArrayReader;
import dev.quern.type.DataType;
import dev.quern.type.TextFormatter;
import dev.quern.type.Value;
import dev.quern.vector.Batch;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One JSON object a row and a line. Numbers keep every digit; NaN and the infinities, which JSON lacks, are strings. */
final class JsonResult implements ResultWriter {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
            .build()
            .setRootValueSeparator(null);

    private final Cells cells;
    private final JsonGenerator json;
    private final Layout layout;
    private final List<SerializedString> keys;
    private boolean empty = true;

    enum Layout {
        ARRAY,
        LINES
    }

    JsonResult(Cells cells, OutputStream out, Layout layout) throws IOException {
        this.cells = cells;
        this.json = FACTORY.createGenerator(out);
        this.layout = layout;
        // Parsers keep one value of a repeated key.
        this.keys = ColumnNames.distinct(cells.names(), UnaryOperator.identity()).stream()
                .map(SerializedString::new)
                .toList();
    }

    @Override
    public void write(Batch batch) throws IOException {
        cells.load(batch);
        for (int row = 0; row < batch.rowCount(); row++) {
            if (layout == Layout.ARRAY) {
                json.writeRaw(empty ? "[\n  " : ",\n  ");
            }
            empty = false;
            json.writeStartObject();
            for (int column = 0; column < keys.size(); column++) {
                json.writeFieldName(keys.get(column));
                if (cells.type(column).isArray() && !cells.vector(column).isNull(row)) {
                    writeArray(
                            cells.type(column).elementType(),
                            cells.vector(column).value(row));
                } else {
                    writeValue(cells.type(column), cells.text(column, row));
                }
            }
            json.writeEndObject();
            if (layout == Layout.LINES) {
                json.writeRaw('\n');
            }
        }
        json.flush();
    }

    private void writeArray(DataType type, Value array) throws IOException {
        TextFormatter formatter = new TextFormatter(type, cells.timeZone());
        json.writeStartArray();
        for (Value element : ArrayReader.elements(array)) {
            writeValue(type, element.isNull() ? null : formatter.format(element));
        }
        json.writeEndArray();
    }

    private void writeValue(DataType type, @Nullable String text) throws IOException {
        if (text == null) {
            json.writeNull();
        } else if (type.kind() == DataType.Kind.BOOLEAN) {
            json.writeBoolean(text.charAt(0) == 't');
        } else if (type.isNumeric() && Character.isDigit(text.charAt(text.length() - 1))) {
            json.writeNumber(text);
        } else {
            json.writeString(text);
        }
    }

    @Override
    public void finish() throws IOException {
        if (layout == Layout.ARRAY) {
            json.writeRaw(empty ? "[]\n" : "\n]\n");
        }
        json.flush();
    }
}

package dev.quern.format.avro;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.quern.memory.MemoryAccount;
import dev.quern.type.TextBuffer;
import dev.quern.vector.FlatVector;
import dev.quern.vector.NestedText;
import dev.quern.vector.VectorBuilder;
import java.io.IOException;
import java.util.IdentityHashMap;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryDecoder;

/** Reads any Avro value as text: JSON if it has parts. One thread only. */
final class AvroText {
    private static final Schema KEY = Schema.create(Schema.Type.STRING);

    private final NestedText text = new NestedText();
    private final IdentityHashMap<Schema, Scalar> scalars = new IdentityHashMap<>();

    private record Scalar(AvroScalar reader, VectorBuilder value) {
        FlatVector read(BinaryDecoder in) throws IOException {
            value.clear();
            reader.read(in, value);
            return value.build();
        }
    }

    /** The schema is neither null nor a union. The text lasts until the next call. */
    TextBuffer read(Schema schema, BinaryDecoder in) throws IOException {
        if (AvroScalar.isScalar(schema)) {
            Scalar scalar = scalar(schema);
            return text.format(scalar.reader.type, scalar.read(in), 0);
        }
        write(schema, in, text.start());
        return text.finish();
    }

    private Scalar scalar(Schema schema) {
        return scalars.computeIfAbsent(schema, unused -> {
            AvroScalar reader = AvroScalar.of(schema);
            return new Scalar(reader, VectorBuilder.of(reader.type.physical(), MemoryAccount.UNTRACKED));
        });
    }

    /** The generator limits the depth. */
    private void write(Schema schema, BinaryDecoder in, JsonGenerator json) throws IOException {
        switch (schema.getType()) {
            case NULL -> json.writeNull();
            case UNION -> write(schema.getTypes().get(in.readIndex()), in, json);
            case RECORD -> {
                json.writeStartObject();
                for (Schema.Field field : schema.getFields()) {
                    json.writeFieldName(field.name());
                    write(field.schema(), in, json);
                }
                json.writeEndObject();
            }
            case ARRAY -> {
                json.writeStartArray();
                for (long count = blockCount(in); count > 0; count = blockCount(in)) {
                    for (long item = 0; item < count; item++) {
                        write(schema.getElementType(), in, json);
                    }
                }
                json.writeEndArray();
            }
            case MAP -> {
                json.writeStartObject();
                for (long count = blockCount(in); count > 0; count = blockCount(in)) {
                    for (long item = 0; item < count; item++) {
                        json.writeFieldName(read(KEY, in).toString());
                        write(schema.getValueType(), in, json);
                    }
                }
                json.writeEndObject();
            }
            default -> {
                Scalar scalar = scalar(schema);
                if (scalar.reader.isNumberAsText()) {
                    json.writeNumber(read(schema, in).toString());
                } else {
                    text.writeValue(scalar.reader.type, scalar.read(in), 0);
                }
            }
        }
    }

    /** A negative count is followed by the size of the items in bytes. */
    private static long blockCount(BinaryDecoder in) throws IOException {
        long count = in.readLong();
        if (count < 0) {
            in.readLong();
        }
        return Math.absExact(count);
    }
}

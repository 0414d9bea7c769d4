package dev.quern.output;

import dev.quern.type.DataType;
import dev.quern.vector.Batch;
import dev.quern.vector.BytesVector;
import dev.quern.vector.DoubleVector;
import dev.quern.vector.FlatVector;
import dev.quern.vector.Int128Vector;
import dev.quern.vector.LongVector;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;

/** An Avro container of flat records, each of whose fields may be null. Rows are encoded straight from their vectors. */
final class AvroFile implements ResultFile.Writer {
    private static final int BLOCK_BYTES = 1 << 20;

    private final Cells cells;
    private final DataType.Kind[] kinds;
    private final DataFileWriter<Object> file;
    private final RowBytes rowBytes = new RowBytes();
    private final BinaryEncoder encoder = EncoderFactory.get().binaryEncoder(rowBytes, null);
    private final ByteBuffer unscaled = ByteBuffer.allocate(2 * Long.BYTES);

    private static final class RowBytes extends ByteArrayOutputStream {
        ByteBuffer view() {
            return ByteBuffer.wrap(buf, 0, count);
        }
    }

    AvroFile(Cells cells, OutputStream out, FileCompression compression, Consumer<String> notices) throws IOException {
        this.cells = cells;
        kinds = new DataType.Kind[cells.columnCount()];
        Arrays.setAll(kinds, column -> cells.type(column).kind());
        List<Schema.Field> fields = new ArrayList<>();
        for (String name : ColumnNames.inSchema(cells.names(), AvroFile::legalName, notices)) {
            Schema nullable = Schema.createUnion(Schema.create(Schema.Type.NULL), schema(cells.type(fields.size())));
            fields.add(new Schema.Field(name, nullable, null, Schema.Field.NULL_DEFAULT_VALUE));
        }
        file = new DataFileWriter<>(new GenericDatumWriter<>());
        file.setCodec(codec(compression));
        file.setSyncInterval(BLOCK_BYTES);
        file.create(Schema.createRecord("row", null, null, false, fields), out);
    }

    /** Avro's specification allows only ASCII letters, digits and underscores, and no digit first. */
    private static String legalName(String name) {
        return name.replaceAll("[^A-Za-z0-9_]", "_").replaceFirst("^(?![A-Za-z_])", "_");
    }

    private static CodecFactory codec(FileCompression compression) {
        return switch (compression) {
            case NONE -> CodecFactory.nullCodec();
            case GZIP -> CodecFactory.deflateCodec(CodecFactory.DEFAULT_DEFLATE_LEVEL);
            case ZSTD -> CodecFactory.zstandardCodec(CodecFactory.DEFAULT_ZSTANDARD_LEVEL, true);
            case BZIP2 -> CodecFactory.bzip2Codec();
            case SNAPPY -> CodecFactory.snappyCodec();
        };
    }

    private static Schema schema(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN -> Schema.create(Schema.Type.BOOLEAN);
            case INTEGER -> Schema.create(Schema.Type.INT);
            case BIGINT -> Schema.create(Schema.Type.LONG);
            case REAL -> Schema.create(Schema.Type.FLOAT);
            case DOUBLE -> Schema.create(Schema.Type.DOUBLE);
            case DECIMAL ->
                LogicalTypes.decimal(type.precision(), type.scale()).addToSchema(Schema.create(Schema.Type.BYTES));
            case VARCHAR -> Schema.create(Schema.Type.STRING);
            case BYTEA -> Schema.create(Schema.Type.BYTES);
            case DATE -> LogicalTypes.date().addToSchema(Schema.create(Schema.Type.INT));
            case TIME -> LogicalTypes.timeMicros().addToSchema(Schema.create(Schema.Type.LONG));
            case TIMESTAMP -> LogicalTypes.localTimestampMicros().addToSchema(Schema.create(Schema.Type.LONG));
            case TIMESTAMPTZ -> LogicalTypes.timestampMicros().addToSchema(Schema.create(Schema.Type.LONG));
            case INTERVAL, ARRAY, UNKNOWN -> throw new IllegalArgumentException(type + " has no form in Avro");
        };
    }

    @Override
    public void write(Batch batch) throws IOException {
        cells.load(batch);
        for (int row = 0; row < batch.rowCount(); row++) {
            rowBytes.reset();
            for (int column = 0; column < kinds.length; column++) {
                FlatVector values = cells.vector(column);
                if (values.isNull(row)) {
                    encoder.writeIndex(0);
                } else {
                    encoder.writeIndex(1);
                    encode(kinds[column], values, row);
                }
            }
            encoder.flush();
            file.appendEncoded(rowBytes.view());
        }
    }

    private void encode(DataType.Kind kind, FlatVector values, int row) throws IOException {
        if (values instanceof LongVector longs) {
            long value = longs.values()[row];
            switch (kind) {
                case BOOLEAN -> encoder.writeBoolean(value != 0);
                case INTEGER, DATE -> encoder.writeInt(Math.toIntExact(value));
                case DECIMAL -> encodeDecimal(value >> 63, value);
                default -> encoder.writeLong(value);
            }
        } else if (values instanceof BytesVector bytes) {
            // A string is encoded as its UTF-8 bytes are.
            encoder.writeBytes(bytes.data(), bytes.starts()[row], bytes.lengths()[row]);
        } else if (values instanceof Int128Vector halves) {
            encodeDecimal(halves.highAt(row), halves.low()[row]);
        } else if (kind == DataType.Kind.REAL) {
            encoder.writeFloat((float) ((DoubleVector) values).values()[row]);
        } else {
            encoder.writeDouble(((DoubleVector) values).values()[row]);
        }
    }

    /** Big-endian two's complement, without the leading bytes that only repeat the sign. */
    private void encodeDecimal(long high, long low) throws IOException {
        long sign = high >> 63;
        int signBits = high == sign
                ? Long.SIZE + Long.numberOfLeadingZeros(low ^ sign)
                : Long.numberOfLeadingZeros(high ^ sign);
        int skipped = (signBits - 1) / Byte.SIZE;
        unscaled.putLong(0, high).putLong(Long.BYTES, low);
        encoder.writeBytes(unscaled.array(), skipped, unscaled.capacity() - skipped);
    }

    @Override
    public void finish() throws IOException {
        file.flush();
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}

package dev.quern.parquet;

import dev.quern.memory.MemoryAccount;
import dev.quern.vector.LittleEndian;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type.Repetition;

/** Has parquet-java read a page in an encoding that chunks never use, and hands its values on as PLAIN bytes. */
final class RareEncodings {
    private final ParquetColumn column;
    private final ValuesReader reader;

    RareEncodings(ParquetColumn column, Encoding encoding, ByteCursor page, int rows) throws IOException {
        this.column = column;
        PrimitiveTypeName stored = column.stored() == Type.BYTE_ARRAY
                ? PrimitiveTypeName.BINARY
                : PrimitiveTypeName.valueOf(column.stored().name());
        PrimitiveType type = new PrimitiveType(Repetition.OPTIONAL, stored, column.width(), column.name());
        reader = org.apache.parquet.column.Encoding.valueOf(encoding.name())
                .getValuesReader(new ColumnDescriptor(new String[] {column.name()}, type, 0, 1), ValuesType.VALUES);
        int length = page.remaining();
        int start = page.skip(length);
        ByteBuffer bytes = ByteBuffer.wrap(page.data, start, length);
        reader.initFromPage(rows, ByteBufferInputStream.wrap(bytes.slice()));
    }

    ByteCursor nextPlain(int count) {
        ByteSink plain = new ByteSink(MemoryAccount.UNTRACKED);
        for (int i = 0; i < count; i++) {
            switch (column.stored()) {
                case INT32 -> plain.putFixed(reader.readInteger(), Integer.BYTES);
                case INT64 -> plain.putFixed(reader.readLong(), Long.BYTES);
                case FLOAT -> plain.putFixed(Float.floatToRawIntBits(reader.readFloat()), Float.BYTES);
                case DOUBLE -> plain.putFixed(Double.doubleToRawLongBits(reader.readDouble()), Double.BYTES);
                default -> {
                    byte[] value = reader.readBytes().getBytesUnsafe();
                    plain.putPlain(column, value, 0, value.length);
                }
            }
        }
        return new ByteCursor(plain.room(0), 0, plain.size());
    }

    /** Consumes deprecated BIT_PACKED levels, whose bits start at the highest of each byte. */
    static HybridDecoder packedLevels(ByteCursor page, int count, int width) {
        int start = page.skip(((long) count * width + 7) / 8);
        byte[] levels = new byte[count + LittleEndian.PADDING];
        for (long bit = 0; bit < (long) count * width; bit++) {
            int level = (int) (bit / width);
            levels[level] = (byte) ((levels[level] << 1) | ((page.data[start + (int) (bit / 8)] >> (7 - bit % 8)) & 1));
        }
        return HybridDecoder.ofBits(new ByteCursor(levels, 0, count), Byte.SIZE);
    }
}

package dev.quern.parquet;

import static dev.quern.parquet.MalformedParquetException.require;

import dev.quern.file.ByteRange;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import dev.quern.vector.LittleEndian;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.zip.CRC32;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;

/**
 * The ends of a file. Parquet has no checksum for its footer, so ours lies in a gap just before it, where other readers
 * never look: {@code "QCRC" checksum footer length "PAR1"}.
 */
final class FooterCodec {
    static final String CREATED_BY = "quern version 1.0.0 (build chunk-format)";
    static final String MAGIC_TEXT = "PAR1";

    private static final int MAGIC = magic(MAGIC_TEXT);
    private static final int ENCRYPTED_MAGIC = magic("PARE");
    private static final int CHECKSUM_MAGIC = magic("QCRC");

    /** The size of the tail, and of the checksum with its mark. */
    private static final int PAIR_BYTES = 2 * Integer.BYTES;

    private FooterCodec() {}

    private static int magic(String letters) {
        return LittleEndian.intAt(letters.getBytes(StandardCharsets.US_ASCII), 0);
    }

    static boolean isOwn(FileMetaData metadata) {
        return CREATED_BY.equals(metadata.getCreated_by());
    }

    static int checksum(byte[] data, int offset, int length) {
        CRC32 crc = new CRC32();
        crc.update(data, offset, length);
        return (int) crc.getValue();
    }

    /** All that follows the last row group. */
    static byte[] write(FileMetaData metadata) {
        ByteArrayOutputStream thrift = new ByteArrayOutputStream();
        try {
            Util.writeFileMetaData(metadata, thrift);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        byte[] footer = thrift.toByteArray();
        return ByteBuffer.allocate(footer.length + 2 * PAIR_BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(CHECKSUM_MAGIC)
                .putInt(checksum(footer, 0, footer.length))
                .put(footer)
                .putInt(footer.length)
                .putInt(MAGIC)
                .array();
    }

    static FileMetaData read(ParquetFile file) throws IOException {
        long end = file.length() - PAIR_BYTES;
        require(end >= Integer.BYTES, "it is too short");
        byte[] tail = file.readIndex(new ByteRange(end, PAIR_BYTES));
        int magic = LittleEndian.intAt(tail, Integer.BYTES);
        if (magic == ENCRYPTED_MAGIC && file.origin() == ParquetFile.Origin.INPUT) {
            throw encrypted(file.location());
        }
        require(magic == MAGIC, "it does not end with PAR1, so it is cut short or in another format");
        int length = LittleEndian.intAt(tail, 0);
        require(length > 0 && length <= Math.min(end - Integer.BYTES, 1 << 30), "its length is impossible");

        byte[] bytes = new byte[PAIR_BYTES + length];
        int available = (int) Math.min(bytes.length, end);
        System.arraycopy(
                file.readIndex(new ByteRange(end - available, available)),
                0,
                bytes,
                bytes.length - available,
                available);
        boolean marked = LittleEndian.intAt(bytes, 0) == CHECKSUM_MAGIC;
        boolean verified = marked && LittleEndian.intAt(bytes, Integer.BYTES) == checksum(bytes, PAIR_BYTES, length);
        // In another program's file the mark can only be the chance ending of a page.
        require(verified || !marked || file.origin() == ParquetFile.Origin.INPUT, "its checksum does not match");
        FileMetaData metadata = Util.readFileMetaData(new ByteArrayInputStream(bytes, PAIR_BYTES, length), length);
        require(verified || !isOwn(metadata), "its checksum does not match");
        return metadata;
    }

    static QuernException encrypted(String location) {
        return new QuernException(
                ErrorCode.NOT_SUPPORTED, location + " is encrypted, which is not supported; decrypt it first");
    }
}

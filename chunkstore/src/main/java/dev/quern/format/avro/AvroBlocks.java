package dev.quern.format.avro;

import dev.quern.memory.MemoryAccount;
import dev.quern.vector.Batch;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;

/**
 * Cuts an Avro container into small ones of a few blocks each, which are still compressed, so that Avro's own reader
 * can take them side by side. Unlike that reader, it notices a file that is cut short. One thread at a time.
 */
final class AvroBlocks implements Closeable {
    static final int MAX_BLOCK_BYTES = 128 << 20;

    private static final int PIECE_BYTES = 1 << 19;
    private static final int PIECE_ROWS = 4 * Batch.DEFAULT_ROWS;
    private static final Set<String> NEEDED = Set.of(DataFileConstants.SCHEMA, DataFileConstants.CODEC);

    private final InputStream in;
    private final BinaryDecoder decoder;
    private final Map<String, byte[]> metadata = new HashMap<>();
    private final byte[] sync = new byte[DataFileConstants.SYNC_SIZE];

    /** A container, with the rows in it and the bytes that they took in the file. Reused. */
    static final class Piece extends OutputStream {
        private final MemoryAccount memory;
        private byte[] data = {};
        private int length;
        int rows;
        long storedBytes;

        Piece(MemoryAccount memory) {
            this.memory = memory;
        }

        private byte[] room(int more) {
            if (more > data.length - length) {
                data = memory.grow(data, length + more + Math.min(data.length, PIECE_BYTES));
            }
            return data;
        }

        @Override
        public void write(int value) {
            room(1)[length++] = (byte) value;
        }

        @Override
        public void write(byte[] source, int start, int count) {
            System.arraycopy(source, start, room(count), length, count);
            length += count;
        }

        InputStream open() {
            return new ByteArrayInputStream(data, 0, length);
        }
    }

    /** Takes over the stream, and reads the header. */
    AvroBlocks(InputStream source) throws IOException {
        in = new BufferedInputStream(source, 1 << 16);
        decoder = DecoderFactory.get().directBinaryDecoder(in, null);
        try {
            if (!Arrays.equals(in.readNBytes(DataFileConstants.MAGIC.length), DataFileConstants.MAGIC)) {
                throw new AvroFault("it does not start as an Avro container does");
            }
            for (long count = decoder.readMapStart(); count > 0; count = decoder.mapNext()) {
                for (long entry = 0; entry < count; entry++) {
                    metadata.put(new String(readBytes(), StandardCharsets.UTF_8), readBytes());
                }
            }
            metadata.keySet().retainAll(NEEDED);
            decoder.readFixed(sync);
        } catch (IOException | RuntimeException e) {
            in.close();
            throw e;
        }
    }

    private byte[] readBytes() throws IOException {
        int length = readLength();
        byte[] bytes = in.readNBytes(length);
        if (bytes.length < length) {
            throw new EOFException();
        }
        return bytes;
    }

    private int readLength() throws IOException {
        long length = decoder.readLong();
        if (length < 0 || length > MAX_BLOCK_BYTES) {
            throw new AvroFault(
                    "a block has an impossible size, or is larger than %d MB".formatted(MAX_BLOCK_BYTES >> 20));
        }
        return (int) length;
    }

    String metadata(String key, String fallback) {
        byte[] value = metadata.get(key);
        return value == null ? fallback : new String(value, StandardCharsets.UTF_8);
    }

    /** Fills the piece with the next blocks that have rows, or returns false if there is none. */
    boolean next(Piece piece) throws IOException {
        piece.length = 0;
        piece.rows = 0;
        BinaryEncoder encoder = EncoderFactory.get().directBinaryEncoder(piece, null);
        encoder.writeFixed(DataFileConstants.MAGIC);
        encoder.setItemCount(metadata.size());
        for (Map.Entry<String, byte[]> entry : metadata.entrySet()) {
            encoder.writeString(entry.getKey());
            encoder.writeBytes(entry.getValue());
        }
        encoder.writeMapEnd();
        encoder.writeFixed(sync);
        int headerBytes = piece.length;
        byte[] marker = new byte[sync.length];
        while (piece.length - headerBytes < PIECE_BYTES && piece.rows < PIECE_ROWS && !atEnd()) {
            int start = piece.length;
            int rows = readLength();
            int length = readLength();
            encoder.writeLong(rows);
            encoder.writeLong(length);
            decoder.readFixed(piece.room(length), piece.length, length);
            piece.length += length;
            decoder.readFixed(marker);
            if (!Arrays.equals(marker, sync)) {
                throw new AvroFault("a block does not end with the file's marker");
            }
            encoder.writeFixed(sync);
            piece.rows += rows;
            // Avro's reader would take an empty block for the end.
            piece.length = rows == 0 ? start : piece.length;
        }
        piece.storedBytes = (long) piece.length - headerBytes;
        return piece.rows > 0;
    }

    private boolean atEnd() throws IOException {
        in.mark(1);
        boolean end = in.read() < 0;
        in.reset();
        return end;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}

package dev.quern.iceberg;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.inmemory.InMemoryInputFile;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.PositionOutputStream;

/**
 * The checksum of a manifest or manifest list. Avro has none, but ends its header and each block with a sync marker,
 * which may be any 16 bytes. Ours is {@code "QUERNCRC"}, four random bytes, and the CRC-32 of all that lies between the
 * markers. Other readers see an ordinary file.
 */
final class ManifestChecksum {
    private static final int MARKER_BYTES = DataFileConstants.SYNC_SIZE;
    private static final int CHECKSUM_OFFSET = MARKER_BYTES - Integer.BYTES;
    private static final long MARK =
            ByteBuffer.wrap("QUERNCRC".getBytes(StandardCharsets.US_ASCII)).getLong();

    private ManifestChecksum() {}

    static boolean guards(String location) {
        return location.endsWith(".avro");
    }

    /** Holds the file back until it is closed, and then writes it with its checksum. */
    static PositionOutputStream adding(OutputStream target) {
        ByteArrayOutputStream held = new ByteArrayOutputStream();
        return new PositionOutputStream() {
            private boolean closed;

            @Override
            public long getPos() {
                return held.size();
            }

            @Override
            public void write(int value) {
                held.write(value);
            }

            @Override
            public void write(byte[] source, int offset, int length) {
                held.write(source, offset, length);
            }

            @Override
            public void close() throws IOException {
                if (!closed) {
                    closed = true;
                    try (target) {
                        target.write(add(held.toByteArray()));
                    }
                }
            }
        };
    }

    private static byte[] add(byte[] file) throws IOException {
        List<Integer> markers = markers(file);
        int checksum = checksum(file, markers);
        for (int marker : markers) {
            ByteBuffer.wrap(file).putLong(marker, MARK).putInt(marker + CHECKSUM_OFFSET, checksum);
        }
        return file;
    }

    /** Reads the file whole, and fails unless it is sound. One without a checksum need only be complete. */
    static InputFile verified(InputFile stored) {
        byte[] file;
        try (InputStream in = stored.newStream()) {
            file = in.readAllBytes();
        } catch (NotFoundException e) {
            throw Version.damaged(stored.location(), e);
        } catch (IOException e) {
            throw Storage.failure("read " + stored.location(), e);
        }
        List<Integer> markers;
        try {
            markers = markers(file);
        } catch (IOException | RuntimeException e) {
            throw Version.damaged(stored.location(), new IOException("it is cut short, or its blocks are broken", e));
        }
        ByteBuffer bytes = ByteBuffer.wrap(file);
        ByteBuffer first = bytes.slice(markers.get(0), MARKER_BYTES);
        if (!markers.stream().allMatch(marker -> first.equals(bytes.slice(marker, MARKER_BYTES)))
                || (first.getLong(0) == MARK && first.getInt(CHECKSUM_OFFSET) != checksum(file, markers))) {
            throw Version.damaged(stored.location(), new IOException("its checksum does not match"));
        }
        return new InMemoryInputFile(stored.location(), file);
    }

    /** Where the markers start. The last one ends the file. */
    private static List<Integer> markers(byte[] file) throws IOException {
        ByteArrayInputStream rest = new ByteArrayInputStream(file);
        BinaryDecoder decoder = DecoderFactory.get().directBinaryDecoder(rest, null);
        decoder.skipFixed(DataFileConstants.MAGIC.length);
        for (long entries = decoder.skipMap(); entries > 0; entries = decoder.skipMap()) {
            for (long entry = 0; entry < entries; entry++) {
                decoder.skipString();
                decoder.skipBytes();
            }
        }
        List<Integer> markers = new ArrayList<>();
        while (true) {
            markers.add(file.length - rest.available());
            decoder.skipFixed(MARKER_BYTES);
            if (rest.available() == 0) {
                return markers;
            }
            // A block is a count of records, and then their bytes.
            decoder.readLong();
            decoder.skipBytes();
        }
    }

    private static int checksum(byte[] file, List<Integer> markers) {
        CRC32 checksum = new CRC32();
        int start = 0;
        for (int marker : markers) {
            checksum.update(file, start, marker - start);
            start = marker + MARKER_BYTES;
        }
        return (int) checksum.getValue();
    }
}

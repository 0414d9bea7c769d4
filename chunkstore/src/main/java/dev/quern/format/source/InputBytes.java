package dev.quern.format.source;

import dev.quern.file.Folders;
import dev.quern.table.ChunkStore;
import dev.quern.type.ErrorCode;
import dev.quern.type.Names;
import dev.quern.type.QuernException;
import dev.quern.type.Reasons;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.iceberg.io.SeekableInputStream;

/** The bytes of one input file, decompressed. It can be read any number of times, by several threads at once. */
public final class InputBytes {
    private final ChunkStore store;
    private final String location;
    private final String storedAt;
    private final long size;
    private final Compression compression;
    private final AtomicLong storedBytesRead = new AtomicLong();

    public InputBytes(ChunkStore store, String location, String storedAt, long size) {
        this.store = store;
        this.location = location;
        this.storedAt = storedAt;
        this.size = size;
        this.compression = Compression.of(store, storedAt, size);
    }

    /** The file at a location from {@link Folders#locate}, which has that size. */
    public static InputBytes of(ChunkStore store, String location, long size) {
        return new InputBytes(store, location, location, size);
    }

    public ChunkStore store() {
        return store;
    }

    /** What messages call it. */
    public String location() {
        return location;
    }

    /** Where the store finds it, which for standard input is a temporary file. */
    public String storedAt() {
        return storedAt;
    }

    /** As stored, so before any decompression. */
    public long size() {
        return size;
    }

    /** The last part of the location, in lower case and without a suffix such as ".gz". */
    public String name() {
        return Compression.withoutSuffix(Names.fold(location.substring(location.lastIndexOf('/') + 1)));
    }

    /** Whether it can be opened at any offset. If so, {@link #size} is its length. */
    public boolean splittable() {
        return compression == Compression.NONE;
    }

    /** The bytes from an offset on, which is 0 unless they are {@link #splittable}. Read them in large pieces. */
    public InputStream open(long offset) throws IOException {
        if (offset != 0 && !splittable()) {
            throw new IllegalArgumentException("%s is compressed, and has no offset %d".formatted(location, offset));
        }
        SeekableInputStream stored = store.io().newInputFile(storedAt).newStream();
        try {
            stored.seek(offset);
            return splittable() ? stored : compression.decompress(new Counted(stored), location);
        } catch (IOException | RuntimeException e) {
            stored.close();
            throw e;
        }
    }

    /** The first bytes, or all if there are no more. */
    public byte[] head(int count) {
        try (InputStream in = open(0)) {
            return in.readNBytes(count);
        } catch (IOException e) {
            throw new QuernException(ErrorCode.IO_ERROR, "cannot read %s: %s".formatted(location, Reasons.of(e)), e);
        }
    }

    /** How much of a compressed file all of its streams have taken, which alone tells how far a pass has come. */
    public long storedBytesRead() {
        return storedBytesRead.get();
    }

    private final class Counted extends FilterInputStream {
        Counted(InputStream in) {
            super(in);
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            int count = in.read(target, offset, length);
            storedBytesRead.addAndGet(Math.max(0, count));
            return count;
        }
    }
}

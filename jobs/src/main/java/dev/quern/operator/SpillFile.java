package dev.quern.operator;

import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import dev.quern.type.Reasons;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * The disk space of one statement or task, in one file that is made when it is first needed. On Unix the file has no name
 * from then on, so not even a killed process leaves it behind. Thread-safe.
 */
public final class SpillFile implements AutoCloseable {
    private final String folder;
    private final AtomicLong end = new AtomicLong();
    private @Nullable FileChannel channel;

    /** Where some bytes lie. */
    public record Extent(long start, int length, int checksum) {}

    /** An empty name means the JVM's temporary folder. */
    public SpillFile(String folder) {
        this.folder = folder.isEmpty() ? System.getProperty("java.io.tmpdir") : folder;
    }

    public Extent write(byte[] bytes) {
        long start = end.getAndAdd(bytes.length);
        try {
            FileChannel file = channel();
            for (ByteBuffer rest = ByteBuffer.wrap(bytes); rest.hasRemaining(); ) {
                file.write(rest, start + rest.position());
            }
        } catch (IOException e) {
            throw new QuernException(
                    ErrorCode.IO_ERROR,
                    "the statement outgrew memory_limit, and cannot spill to %s after %,d MB: %s; mend that, or set spill_folder"
                            .formatted(folder, start >> 20, Reasons.of(e)),
                    e);
        }
        return new Extent(start, bytes.length, checksum(bytes));
    }

    public byte[] read(Extent extent) {
        ByteBuffer bytes = ByteBuffer.allocate(extent.length());
        try {
            while (bytes.hasRemaining()) {
                if (channel().read(bytes, extent.start() + bytes.position()) < 0) {
                    throw new EOFException("the file is cut short");
                }
            }
            if (checksum(bytes.array()) != extent.checksum()) {
                throw new IOException("they are damaged");
            }
        } catch (IOException e) {
            throw new QuernException(
                    ErrorCode.IO_ERROR, "cannot read the rows spilled to %s: %s".formatted(folder, Reasons.of(e)), e);
        }
        return bytes.array();
    }

    private static int checksum(byte[] bytes) {
        CRC32C checksum = new CRC32C();
        checksum.update(bytes);
        return (int) checksum.getValue();
    }

    private synchronized FileChannel channel() throws IOException {
        if (channel == null) {
            if (!Files.isDirectory(Path.of(folder))) {
                throw new IOException("there is no such folder");
            }
            channel = FileChannel.open(
                    Files.createTempFile(Path.of(folder), "quern-", ".spill"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        }
        return channel;
    }

    @Override
    public synchronized void close() {
        try {
            if (channel != null) {
                channel.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

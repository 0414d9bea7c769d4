package dev.quern.parquet;

import dev.quern.file.ByteRange;
import dev.quern.file.DurableFileIO;
import dev.quern.file.ReadableFile;
import dev.quern.file.Reads;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import dev.quern.type.Reasons;
import dev.quern.vector.NestedText;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.FileSystemException;
import org.jspecify.annotations.Nullable;

/** A file that is opened when it is first read, and whose every failure names it. One thread at a time. */
public final class ParquetFile implements AutoCloseable {
    private final DurableFileIO io;
    private final String location;
    private final Origin origin;
    private @Nullable ReadableFile file;
    private Reads reads = new Reads();

    /** Whose fault a bad file is. */
    public enum Origin {
        /** Part of a table, so anything wrong with it is damage. */
        CHUNK,
        /** Named by the user. */
        INPUT
    }

    public ParquetFile(DurableFileIO io, String location, Origin origin) {
        this.io = io;
        this.location = location;
        this.origin = origin;
    }

    public String location() {
        return location;
    }

    /** Has a scan's thread count what is read, and serve it from what was fetched ahead. Returns this file. */
    public ParquetFile readThrough(Reads scan) {
        reads = scan;
        return this;
    }

    Reads reads() {
        return reads;
    }

    Origin origin() {
        return origin;
    }

    long length() {
        try {
            return opened().length();
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    void read(long position, byte[] target, int offset, int length) {
        try {
            reads.read(location, this::opened, position, target, offset, length);
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    byte[] read(ByteRange range) {
        byte[] bytes = new byte[Math.toIntExact(range.length())];
        read(range.offset(), bytes, 0, bytes.length);
        return bytes;
    }

    /** For the footer and the page indexes, which are kept, and so count for no scan. */
    byte[] readIndex(ByteRange range) {
        byte[] bytes = new byte[Math.toIntExact(range.length())];
        try {
            opened().readFully(range.offset(), bytes, 0, bytes.length);
        } catch (IOException e) {
            throw unreadable(e);
        }
        return bytes;
    }

    private ReadableFile opened() throws IOException {
        if (file == null) {
            file = io.open(location);
        }
        return file;
    }

    private QuernException unreadable(IOException cause) {
        if (cause instanceof EOFException) {
            return failure("its end", new MalformedParquetException("it is cut short"));
        } else if (cause instanceof FileNotFoundException) {
            return origin == Origin.CHUNK
                    ? new QuernException(ErrorCode.DAMAGED_DATA, "chunk " + location + " is missing", cause)
                    : new QuernException(ErrorCode.FILE_NOT_FOUND, location + " does not exist", cause);
        }
        String reason = cause instanceof FileSystemException ? cause.toString() : Reasons.of(cause);
        return new QuernException(ErrorCode.IO_ERROR, "cannot read " + location + ": " + reason, cause);
    }

    /** What to throw when decoding failed. Libraries throw all kinds of exceptions at malformed bytes. */
    QuernException failure(String place, Exception cause) {
        if (cause instanceof QuernException known) {
            return known;
        } else if (cause instanceof NestedText.TooLongException) {
            return new QuernException(
                    ErrorCode.LIMIT_EXCEEDED, "%s, %s: %s".formatted(location, place, cause.getMessage()), cause);
        }
        String reason = cause instanceof MalformedParquetException ? cause.getMessage() : "its bytes cannot be decoded";
        return origin == Origin.CHUNK
                ? new QuernException(
                        ErrorCode.DAMAGED_DATA,
                        "chunk %s is damaged at %s: %s; restore the file from a copy"
                                .formatted(location, place, reason),
                        cause)
                : new QuernException(
                        ErrorCode.BAD_INPUT_FILE,
                        "%s is not valid Parquet at %s: %s; export it again".formatted(location, place, reason),
                        cause);
    }

    QuernException failure(ParquetColumn column, Exception cause) {
        return failure("column \"" + column.name() + "\"", cause);
    }

    @Override
    public void close() {
        try {
            if (file != null) {
                file.close();
                file = null;
            }
        } catch (IOException e) {
            throw unreadable(e);
        }
    }
}

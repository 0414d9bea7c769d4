package dev.quern.file;

import java.io.Closeable;
import java.io.IOException;

/** An open file that is read by position. Several threads may read it at once. */
public interface ReadableFile extends Closeable {
    long length() throws IOException;

    /** Fills the range of the target, or throws {@link java.io.EOFException}. */
    void readFully(long position, byte[] target, int offset, int length) throws IOException;
}

package dev.quern.file;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** How one thread of a scan reads, and how much it has. One thread only. */
public final class Reads {
    private @Nullable ReadAhead ahead;
    private @Nullable FetchedRanges fetched;
    private long bytesRead;
    private long bytesCached;
    private long bytesUncompressed;

    /** A file that need not be opened unless it is read. */
    public interface Opener {
        ReadableFile open() throws IOException;
    }

    /** Tells it how long reads take. */
    public void reportTo(ReadAhead readAhead) {
        ahead = readAhead;
    }

    /** Takes bytes from these ranges, where they have them, until {@link #release}. */
    public void adopt(FetchedRanges ranges) {
        release();
        fetched = ranges;
    }

    /** The ranges of the zone in hand, which are started if there are none yet. */
    public FetchedRanges ranges(String location, ReadAhead readAhead) {
        if (fetched == null) {
            fetched = readAhead.start(location);
        }
        return fetched;
    }

    /** Closes the adopted ranges, and counts all that they fetched. */
    public void release() {
        FetchedRanges done = fetched;
        fetched = null;
        if (done != null) {
            done.close();
            bytesRead += done.bytesFetched();
        }
    }

    public void read(String location, Opener file, long position, byte[] target, int offset, int length)
            throws IOException {
        FetchedRanges ready = fetched != null && fetched.location().equals(location) ? fetched : null;
        for (int done = 0; done < length; ) {
            int count = ready == null ? 0 : ready.copy(position + done, target, offset + done, length - done);
            if (count == 0) {
                count = ready == null ? length : ready.gapAt(position + done, length - done);
                readDirectly(file.open(), position + done, target, offset + done, count);
            }
            done += count;
        }
    }

    private void readDirectly(ReadableFile file, long position, byte[] target, int offset, int length)
            throws IOException {
        long start = System.nanoTime();
        file.readFully(position, target, offset, length);
        bytesRead += length;
        if (ahead != null) {
            ahead.observe(length, System.nanoTime() - start);
        }
    }

    /** For streams that read their files themselves. */
    public void countRead(long stored, long uncompressed) {
        bytesRead += stored;
        bytesUncompressed += uncompressed;
    }

    public void countCached(long stored, long uncompressed) {
        bytesCached += stored;
        bytesUncompressed += uncompressed;
    }

    public void countDecoded(long uncompressed) {
        bytesUncompressed += uncompressed;
    }

    /** Fetched from files so far, apart from footers and page indexes. */
    public long bytesRead() {
        return bytesRead;
    }

    /** The stored size of the columns found resident so far. */
    public long bytesCached() {
        return bytesCached;
    }

    /** What was decoded or resident, with its compression undone. */
    public long bytesUncompressed() {
        return bytesUncompressed;
    }
}

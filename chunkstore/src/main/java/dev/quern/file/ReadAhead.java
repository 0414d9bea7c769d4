package dev.quern.file;

import dev.quern.memory.MemoryAccount;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Fetches parts of one scan's files in the background, before they are decoded. That pays only where reads wait, for a disk
 * or a network: from the operating system's cache, a thread is quicker to copy its own bytes. Thread-safe.
 */
public final class ReadAhead implements AutoCloseable {
    private static final int READERS = 4;
    private static final long MAX_HELD_BYTES = 64L << 20;

    // A read that takes longer than these add up to was not a copy from memory.
    private static final long CALL_NANOS = 60_000;
    private static final double NANOS_PER_BYTE = 0.6;

    /** A busy machine holds up a read now and then. */
    private static final int SLOW_READS_IN_A_ROW = 4;

    private final DurableFileIO io;
    private final MemoryAccount memory;
    private final AtomicInteger slowReads = new AtomicInteger();
    private final Map<String, SharedFile> files = new HashMap<>();
    private volatile boolean waits;
    private @Nullable ExecutorService readers;

    public ReadAhead(DurableFileIO io, MemoryAccount memory) {
        this.io = io;
        this.memory = memory.capped(Math.min(MAX_HELD_BYTES, memory.fairShare() / 16));
    }

    public boolean paysFor(String location) {
        return waits || !Locations.isLocal(location);
    }

    /** Hears of a read that a thread did itself. */
    public void observe(long bytes, long nanos) {
        if ((double) nanos < CALL_NANOS + NANOS_PER_BYTE * (double) bytes) {
            slowReads.set(0);
        } else if (slowReads.incrementAndGet() >= SLOW_READS_IN_A_ROW) {
            waits = true;
        }
    }

    /** The caller closes the result, and does so before it closes this. */
    public synchronized FetchedRanges start(String location) {
        if (readers == null) {
            readers = Executors.newFixedThreadPool(READERS, new DaemonThreads("quern-read-ahead"));
        }
        SharedFile file = files.computeIfAbsent(location, SharedFile::new);
        file.users++;
        return new FetchedRanges(location, file, readers, memory.child());
    }

    private synchronized boolean leave(SharedFile file) {
        return --file.users == 0 && files.remove(file.location, file);
    }

    @Override
    public synchronized void close() {
        if (readers != null) {
            readers.shutdown();
        }
    }

    /** Opened once for all the zones that are under way in it. */
    private final class SharedFile implements ReadableFile {
        private final String location;
        private int users;
        private @Nullable ReadableFile opened;

        SharedFile(String location) {
            this.location = location;
        }

        private synchronized ReadableFile opened() throws IOException {
            if (opened == null) {
                opened = io.open(location);
            }
            return opened;
        }

        @Override
        public long length() throws IOException {
            return opened().length();
        }

        @Override
        public void readFully(long position, byte[] target, int offset, int length) throws IOException {
            opened().readFully(position, target, offset, length);
        }

        @Override
        public void close() throws IOException {
            if (leave(this) && opened != null) {
                opened.close();
            }
        }
    }
}

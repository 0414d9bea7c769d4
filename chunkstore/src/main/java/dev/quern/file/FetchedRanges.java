package dev.quern.file;

import dev.quern.memory.MemoryAccount;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;

/**
 * The parts of a file that are being fetched ahead for one zone. What it could not fetch it does not offer, so that the
 * reader's own attempt reports the failure. One thread at a time.
 */
public final class FetchedRanges implements AutoCloseable {
    /** Reading this much more costs less than asking again. */
    private static final long MAX_GAP = 32 << 10;

    /** Longer ranges are better fetched side by side, and decoded as they arrive. */
    private static final long MAX_JOINED = 1 << 20;

    private static final byte[] NOTHING = {};

    private final String location;
    private final ReadableFile file;
    private final Executor readers;
    private final MemoryAccount memory;
    private final TreeMap<Long, Piece> pieces = new TreeMap<>();
    private final AtomicLong bytesFetched = new AtomicLong();
    private volatile boolean closed;

    private record Piece(ByteRange range, CompletableFuture<byte[]> bytes) {}

    FetchedRanges(String location, ReadableFile file, Executor readers, MemoryAccount memory) {
        this.location = location;
        this.file = file;
        this.readers = readers;
        this.memory = memory;
    }

    public String location() {
        return location;
    }

    /** Starts to fetch those of the ranges that are new, as far as there is memory for them. */
    public void request(List<ByteRange> ranges) {
        // Ranges are joined only within one gap between the pieces, so that no byte is fetched twice.
        ranges.stream()
                .filter(range -> range.length() > 0 && !overlapsPiece(range))
                .collect(Collectors.groupingBy(
                        range -> pieces.headMap(range.offset()).size(), TreeMap::new, Collectors.toList()))
                .values()
                .forEach(this::start);
    }

    private void start(List<ByteRange> missing) {
        for (ByteRange range : ByteRange.coalesce(missing, MAX_GAP, MAX_JOINED)) {
            if (memory.tryReserve(range.length())) {
                pieces.put(
                        range.offset(), new Piece(range, CompletableFuture.supplyAsync(() -> fetch(range), readers)));
            }
        }
    }

    private boolean overlapsPiece(ByteRange range) {
        Map.Entry<Long, Piece> before = pieces.lowerEntry(range.end());
        return before != null && before.getValue().range.end() > range.offset();
    }

    private byte[] fetch(ByteRange range) {
        if (closed) {
            return NOTHING;
        }
        byte[] bytes = new byte[(int) range.length()];
        try {
            file.readFully(range.offset(), bytes, 0, bytes.length);
        } catch (IOException | UncheckedIOException leftToTheReader) {
            return NOTHING;
        }
        bytesFetched.addAndGet(bytes.length);
        return bytes;
    }

    /** Copies as many of the bytes as one piece has from the position on, waiting for it if need be. Returns how many. */
    public int copy(long position, byte[] target, int offset, int length) {
        Map.Entry<Long, Piece> entry = pieces.floorEntry(position);
        if (entry == null || position >= entry.getValue().range.end()) {
            return 0;
        }
        byte[] bytes = entry.getValue().bytes.join();
        int start = (int) (position - entry.getKey());
        int count = Math.min(length, bytes.length - start);
        if (count <= 0) {
            return 0;
        }
        System.arraycopy(bytes, start, target, offset, count);
        return count;
    }

    /** How many of the bytes from the position on lie before the next piece. */
    public int gapAt(long position, int length) {
        Long next = pieces.higherKey(position);
        return next == null ? length : (int) Math.min(length, next - position);
    }

    /** Used or not. It is final once this is closed. */
    public long bytesFetched() {
        return bytesFetched.get();
    }

    @Override
    public void close() {
        closed = true;
        pieces.values()
                .forEach(piece -> piece.bytes.handle((bytes, failure) -> true).join());
        pieces.clear();
        memory.close();
        try {
            file.close();
        } catch (IOException e) {
            throw StoredFile.failure("close", location, e);
        }
    }
}

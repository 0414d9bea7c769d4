package dev.quern.account;

import java.io.IOException;
import java.lang.ref.SoftReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Decodes segments. All but the last stay as they are, so it keeps their records while the heap has room. */
final class SegmentReader {
    private record Decoded(long size, FileTime written, List<QueryRecord> queries) {}

    private final Map<Path, SoftReference<Decoded>> decoded = new HashMap<>();

    List<QueryRecord> read(Path segment) throws IOException {
        BasicFileAttributes now = Files.readAttributes(segment, BasicFileAttributes.class);
        SoftReference<Decoded> reference = decoded.get(segment);
        Decoded known = reference == null ? null : reference.get();
        if (known == null || known.size != now.size() || !known.written.equals(now.lastModifiedTime())) {
            known = new Decoded(
                    now.size(),
                    now.lastModifiedTime(),
                    Frames.decode(Files.readAllBytes(segment), new RecordCodec()::query));
            decoded.put(segment, new SoftReference<>(known));
        }
        return known.queries;
    }

    void forgetAllBut(Collection<Path> segments) {
        decoded.keySet().retainAll(segments);
    }
}

package dev.quern.file;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Some bytes of a file. */
public record ByteRange(long offset, long length) {
    public long end() {
        return offset + length;
    }

    /** In order, with those made one that lie at most {@code gap} apart and together span at most {@code longest}. */
    public static List<ByteRange> coalesce(List<ByteRange> ranges, long gap, long longest) {
        List<ByteRange> joined = new ArrayList<>();
        for (ByteRange range : ranges.stream()
                .sorted(Comparator.comparingLong(ByteRange::offset))
                .toList()) {
            ByteRange last = joined.isEmpty() ? null : joined.get(joined.size() - 1);
            if (last != null && range.offset - last.end() <= gap && range.end() - last.offset <= longest) {
                joined.set(
                        joined.size() - 1, new ByteRange(last.offset, Math.max(last.end(), range.end()) - last.offset));
            } else {
                joined.add(range);
            }
        }
        return joined;
    }
}

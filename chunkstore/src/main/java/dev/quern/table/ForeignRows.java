package dev.quern.table;

import dev.quern.parquet.Footer;
import dev.quern.type.Field;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/** The rows of a part of a foreign file. Its row groups may have any size, so each is cut into zones. */
record ForeignRows(ChunkHandle handle, ForeignPart part, ForeignFiles files, GhostRows ghosts) implements Split {
    /** A zone of wide rows is shorter, so that decoding all of its columns takes about this much at most. */
    private static final long MAX_ZONE_BYTES = 48 << 20;

    private static final int ZONES_PER_ACCOUNT = 16;

    @Override
    public long rowCount() {
        return handle.rowCount();
    }

    @Override
    public long storedBytes() {
        return handle.bytes();
    }

    @Override
    public Optional<String> location() {
        return Optional.of(handle.location());
    }

    /** About how much memory a row of these fields takes in the cache, to judge by the first row group. */
    double bytesPerRow(List<Field> fields) {
        ForeignColumns columns = new ForeignColumns(handle.location(), part, files);
        return columns.footer.rowGroups() == 0 ? 0 : columns.bytesPerRow(0, fields);
    }

    @Override
    public ZoneStream open(List<Field> fields, ReadContext opener) {
        ForeignColumns columns = new ForeignColumns(handle.location(), part, files);
        Footer footer = columns.footer;
        List<Field> stored = footer.fields();
        List<Zone> zones = new ArrayList<>();
        int end = (int) ForeignPart.share(footer.rowGroups(), part.number() + 1, part.count());
        for (int group = (int) ForeignPart.share(footer.rowGroups(), part.number(), part.count());
                group < end;
                group++) {
            long rows = footer.rowCount(group);
            int step = zoneRows(
                    footer,
                    stored,
                    group,
                    Math.min(MAX_ZONE_BYTES, opener.memory().limit() / ZONES_PER_ACCOUNT));
            String cacheKey = columns.cacheKey + '\0' + step;
            for (long first = 0; first < rows; first += step) {
                zones.add(new ForeignSlice(this, columns, cacheKey, group, first, (int) Math.min(step, rows - first)));
            }
        }
        Iterator<Zone> remaining = zones.iterator();
        return context -> remaining.hasNext() ? remaining.next() : null;
    }

    private static int zoneRows(Footer footer, List<Field> columns, int group, long zoneBytes) {
        double rowBytes = 1;
        for (Field column : columns) {
            rowBytes += Long.BYTES + (double) footer.pageBytes(group, column) / (double) footer.rowCount(group);
        }
        return (int) Math.max(1, Math.min(Zone.DEFAULT_ROWS, (double) zoneBytes / rowBytes));
    }
}

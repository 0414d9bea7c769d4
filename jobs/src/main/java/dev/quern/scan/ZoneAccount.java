package dev.quern.scan;

import dev.quern.file.Reads;
import dev.quern.operator.Metric;
import dev.quern.operator.ScanSlice;
import dev.quern.table.IndexedZone;
import dev.quern.table.Zone;
import dev.quern.type.Field;
import java.util.List;

/** Puts each stored byte of one thread's zones down to what became of it. One thread only. */
final class ZoneAccount {
    private final ScanSlice slice;
    private final Reads reads;
    private final List<Field> storedFields;

    // What the reads had come to when they were last counted.
    private long read;
    private long cached;
    private long uncompressed;

    ZoneAccount(ScanSlice slice, Reads reads, List<Field> storedFields) {
        this.slice = slice;
        this.reads = reads;
        this.storedFields = storedFields;
    }

    /** For a zone that was ruled out, perhaps after a look at some of it. */
    void skipped(Zone zone, Metric reason) {
        slice.add(Metric.ZONES_SKIPPED, 1);
        slice.skip(reason, Math.max(0, zone.storedBytes() - countReads()));
    }

    /** For a zone of which so many rows lie in the pages that their bounds did not rule out. */
    void read(Zone zone, int rowsInPages) {
        long unread = Math.max(0, zone.storedBytes() - countReads());
        if (!(zone instanceof IndexedZone indexed)) {
            slice.add(Metric.BYTES_OTHER_COLUMNS, unread);
            return;
        }
        long unneeded = zone.storedBytes();
        for (Field field : storedFields) {
            unneeded -= indexed.storedBytes(field);
        }
        double kept = (double) rowsInPages / zone.rowCount();
        long pages = Math.min(unread, Math.round((double) zone.storedBytes() * (1 - kept)));
        long others = Math.min(unread - pages, Math.round((double) Math.max(0, unneeded) * kept));
        slice.skip(Metric.SKIPPED_PAGES, pages);
        slice.add(Metric.BYTES_OTHER_COLUMNS, others);
        slice.add(Metric.BYTES_NOT_FETCHED, unread - pages - others);
    }

    /** Counts what was read or found resident since the last call, and returns its stored size. */
    long countReads() {
        reads.release();
        long used = reads.bytesRead() - read + reads.bytesCached() - cached;
        slice.add(Metric.BYTES_READ, reads.bytesRead() - read);
        slice.add(Metric.BYTES_CACHED, reads.bytesCached() - cached);
        slice.add(Metric.BYTES_UNCOMPRESSED, reads.bytesUncompressed() - uncompressed);
        read = reads.bytesRead();
        cached = reads.bytesCached();
        uncompressed = reads.bytesUncompressed();
        return used;
    }
}

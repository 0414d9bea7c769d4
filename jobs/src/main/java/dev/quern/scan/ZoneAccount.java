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

    private long surplus;

    ZoneAccount(ScanSlice slice, Reads reads, List<Field> storedFields) {
        this.slice = slice;
        this.reads = reads;
        this.storedFields = storedFields;
    }

    /** For a zone that was ruled out, perhaps after a look at some of it. */
    void skipped(Zone zone, Metric reason) {
        slice.add(Metric.ZONES_SKIPPED, 1);
        slice.skip(reason, zone.storedBytes() - used(zone.storedBytes()));
    }

    /** For a zone of which so many rows lie in the pages that their bounds did not rule out. */
    void read(Zone zone, int rowsInPages) {
        if (!(zone instanceof IndexedZone indexed)) {
            slice.add(Metric.BYTES_OTHER_COLUMNS, zone.storedBytes() - used(zone.storedBytes()));
            return;
        }
        long needed = 0;
        for (Field field : storedFields) {
            needed = Math.min(zone.storedBytes(), needed + indexed.storedBytes(field));
        }
        double ruledOut = 1 - (double) rowsInPages / Math.max(1, zone.rowCount());
        long others = zone.storedBytes() - needed;
        long unread = needed - used(needed);
        if (zone.hasOwnBounds()) {
            // No page of a chunk spans zones, so what was read beyond the columns is this zone's Bloom filters.
            others -= used(others);
        }
        long pagesOfOthers = Math.round((double) others * ruledOut);
        long pagesOfNeeded = Math.min(unread, Math.round((double) needed * ruledOut));
        slice.skip(Metric.SKIPPED_PAGES, pagesOfOthers + pagesOfNeeded);
        slice.add(Metric.BYTES_OTHER_COLUMNS, others - pagesOfOthers);
        slice.add(Metric.BYTES_NOT_FETCHED, unread - pagesOfNeeded);
    }

    /** How many of so many bytes were read. What was read beyond them is of later zones, as when a page spans several. */
    private long used(long most) {
        surplus += countReads();
        long used = Math.min(most, surplus);
        surplus -= used;
        return used;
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

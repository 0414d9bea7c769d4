package dev.quern.explain;

import dev.quern.type.Plural;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;

/** The lines under a scan: what is offloaded to it, what the index keeps, and what a run did. */
final class ScanLines {
    private ScanLines() {}

    static void draw(ScanView scan, boolean verbose, Page page, String margin) {
        List<String> lines = offloaded(scan);
        if (scan.chunks() != null) {
            lines.add(kept(scan, scan.chunks()));
        }
        ScanView.Work work = scan.actual();
        if (work != null && !scan.storage().countsRows()) {
            lines.add(fill("Zones: %,d read, %,d skipped", work.zonesRead(), work.zonesSkipped()));
            lines.add(rows(work));
            if (work.bytes().read() > 0 && work.bytes().cached() > 0) {
                lines.add(fill(
                        "Bytes: %,d read, %,d cached",
                        work.bytes().read(), work.bytes().cached()));
            }
        }
        if (verbose && scan.slices() != null) {
            scan.slices().forEach(slice -> lines.add(slice(slice)));
        }
        lines.forEach(line -> page.wrap(margin, line));
        if (work != null) {
            work.bytes().lines(Page.room(margin)).forEach(line -> page.put(margin + line));
        }
    }

    private static List<String> offloaded(ScanView scan) {
        List<String> lines = new ArrayList<>();
        ScanView.Storage storage = scan.storage();
        if (storage.countsRows()) {
            lines.add("STORAGE count from the master index");
        }
        storage.filters().forEach(filter -> lines.add("STORAGE filter: " + filter));
        storage.joinFilters().forEach(filter -> lines.add("STORAGE join filter: " + filter));
        if (storage.topRowsBy() != null) {
            lines.add("STORAGE top rows by " + storage.topRowsBy());
        }
        if (scan.ghostRows() > 0) {
            lines.add(
                    scan.fastScan()
                            ? "FastScan: may return " + Plural.count(scan.ghostRows(), "ghost row")
                            : "STORAGE deletion vectors: " + Plural.count(scan.ghostRows(), "row"));
        }
        return lines;
    }

    private static String kept(ScanView scan, ScanView.Kept chunks) {
        String text = fill("Chunks: %,d of %,d kept", chunks.kept(), chunks.total());
        ScanView.Kept partitions = scan.partitions();
        if (partitions != null) {
            text += fill(", in %,d of %,d partitions", partitions.kept(), partitions.total());
        }
        ScanView.Work work = scan.actual();
        if (work == null) {
            return scan.storage().joinFilters().isEmpty() ? text : text + ", before join filters";
        }
        long more = work.chunksSkipped() - (chunks.total() - chunks.kept());
        return more <= 0 ? text : text + fill("; the run skipped %,d more", more);
    }

    private static String rows(ScanView.Work work) {
        long ghosts = work.rowsPreFilter() - work.rowsPreUserFilter();
        return fill("Rows: %,d scanned, ", work.rowsPreFilter())
                + (ghosts == 0 ? "" : Plural.count(ghosts, "ghost") + ", ")
                + (work.rowsJoinFiltered() == 0 ? "" : fill("%,d removed by join filters, ", work.rowsJoinFiltered()))
                + fill("%,d returned", work.rows());
    }

    private static String slice(ScanView.Slice slice) {
        return "Slice " + slice.slice() + (slice.host() == null ? "" : " on " + slice.host()) + ": "
                + Plural.count(slice.zonesRead(), "zone") + ", " + Plural.count(slice.rowsPreFilter(), "row")
                + fill(" scanned, %,d returned", slice.rows());
    }

    private static String fill(String format, long... counts) {
        return String.format(Locale.ROOT, format, LongStream.of(counts).boxed().toArray());
    }
}

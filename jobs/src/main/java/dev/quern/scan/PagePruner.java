package dev.quern.scan;

import dev.quern.parquet.PageBounds;
import dev.quern.plan.Input;
import dev.quern.table.Bounded;
import dev.quern.table.IndexedZone;
import dev.quern.table.ReadContext;
import dev.quern.table.Zone;
import dev.quern.type.ColumnBounds;
import dev.quern.type.Field;
import dev.quern.vector.Selection;
import dev.quern.vector.VectorScratch;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Narrows a zone to the pages whose bounds do not rule them out. One thread only. */
final class PagePruner {
    /** Listing the rows that are left costs more than testing a few too many. */
    private static final double MAX_LISTED_SHARE = 0.7;

    private final List<Field> fields;
    private final ScanPruner pruner;
    private final Backoff[] backoffs;

    /** Rows from {@code first} up to, not including, {@code end}, in which no tested column starts another page. */
    private record Stretch(int first, int end, ScanPruner.Verdict verdict) {
        Selection rows() {
            return new Selection(null, first, end - first);
        }
    }

    /** The rows that are left, and the runs of those that a join filter ruled out. */
    record Pruned(Selection left, List<Selection> withoutKeys) {
        static Pruned nothing(Zone zone) {
            return new Pruned(Selection.all(zone.rowCount()), List.of());
        }
    }

    PagePruner(List<Field> fields, ScanPruner pruner) {
        this.fields = fields;
        this.pruner = pruner;
        this.backoffs = Stream.generate(Backoff::new).limit(fields.size()).toArray(Backoff[]::new);
    }

    /** Looks at the pages of the {@code tested} fields. Any list of rows is written to the scratch space's codes. */
    Pruned prune(IndexedZone zone, BitSet tested, ReadContext reads, VectorScratch scratch) {
        Map<Integer, PageBounds> pagesById = new HashMap<>();
        for (int index = tested.nextSetBit(0); index >= 0; index = tested.nextSetBit(index + 1)) {
            Field field = fields.get(index);
            PageBounds pages = Input.Scan.isStored(field) && backoffs[index].isDue() ? zone.pages(field, reads) : null;
            if (pages != null) {
                pagesById.put(field.id(), pages);
            }
        }
        if (pagesById.isEmpty()) {
            return Pruned.nothing(zone);
        }
        Pruned pruned = select(zone, stretches(zone, pagesById), scratch);
        tested.stream().forEach(index -> {
            PageBounds pages = pagesById.get(fields.get(index).id());
            if (pages != null) {
                backoffs[index].note(pruned.left.count() < zone.rowCount() || !pages.areAlike());
            }
        });
        return pruned;
    }

    private List<Stretch> stretches(Zone zone, Map<Integer, PageBounds> pagesById) {
        List<Stretch> stretches = new ArrayList<>();
        for (int first = 0; first < zone.rowCount(); ) {
            int row = first;
            int end = zone.rowCount();
            for (PageBounds pages : pagesById.values()) {
                end = (int) Math.min(end, pages.endOfPageAt(row));
            }
            stretches.add(new Stretch(first, end, pruner.judge(new Bounded() {
                @Override
                public ColumnBounds bounds(Field field) {
                    PageBounds pages = pagesById.get(field.id());
                    return pages == null ? zone.bounds(field) : pages.at(row);
                }
            })));
            first = end;
        }
        return stretches;
    }

    private static Pruned select(Zone zone, List<Stretch> stretches, VectorScratch scratch) {
        List<Stretch> kept = stretches.stream()
                .filter(stretch -> stretch.verdict == ScanPruner.Verdict.MAY_MATCH)
                .toList();
        int first = kept.isEmpty() ? 0 : kept.get(0).first;
        int end = kept.isEmpty() ? 0 : kept.get(kept.size() - 1).end;
        int count =
                kept.stream().mapToInt(stretch -> stretch.end - stretch.first).sum();
        boolean lists = count < MAX_LISTED_SHARE * (end - first);
        return new Pruned(
                lists ? listed(kept, scratch.codes(zone.rowCount())) : new Selection(null, first, end - first),
                stretches.stream()
                        .filter(stretch -> stretch.verdict == ScanPruner.Verdict.LACKS_KEYS
                                && (lists || stretch.first < first || stretch.first >= end))
                        .map(Stretch::rows)
                        .toList());
    }

    private static Selection listed(List<Stretch> kept, int[] rows) {
        int count = 0;
        for (Stretch stretch : kept) {
            count = RowPicker.appendRun(stretch.first, stretch.end, rows, count);
        }
        return Selection.of(rows, count);
    }
}

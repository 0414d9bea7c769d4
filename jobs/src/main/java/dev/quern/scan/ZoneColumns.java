package dev.quern.scan;

import dev.quern.file.ByteRange;
import dev.quern.file.ReadAhead;
import dev.quern.plan.Input;
import dev.quern.table.IndexedZone;
import dev.quern.table.ReadContext;
import dev.quern.table.Zone;
import dev.quern.type.Field;
import dev.quern.type.PhysicalType;
import dev.quern.type.Value;
import dev.quern.vector.Batch;
import dev.quern.vector.Codes;
import dev.quern.vector.ConstantVector;
import dev.quern.vector.LongVector;
import dev.quern.vector.Selection;
import dev.quern.vector.StoredColumn;
import dev.quern.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The columns of the zone in hand, each read when it is first needed, and only for the rows still selected then. */
final class ZoneColumns {
    /** A column that is needed for one row in so many is likely to be needed in every page. */
    private static final int SPARSEST_WHOLE = 512;

    private final List<Field> fields;
    private final SharedScan.Claim claim;
    private final ReadContext reads;
    private final ReadAhead ahead;
    private final @Nullable StoredColumn[] columns;
    private final int[] rowsRead;

    ZoneColumns(List<Field> fields, SharedScan.Claim claim, ReadContext reads, ReadAhead ahead) {
        this.ahead = ahead;
        this.rowsRead = new int[fields.size()];
        this.fields = fields;
        this.claim = claim;
        this.reads = reads;
        this.columns = new StoredColumn[fields.size()];
    }

    /** Later calls for a field may ask only for rows that its first call asked for. */
    StoredColumn read(int index, Selection needed) {
        StoredColumn column = columns[index];
        if (column == null) {
            Field field = fields.get(index);
            column = Input.Scan.isStored(field) ? claim.zone().column(field, needed, reads) : rowAddresses(field);
            columns[index] = column;
            rowsRead[index] = needed.count();
        }
        return column;
    }

    /** Where reads wait, asks at once for all that is still missing of these fields, so that it arrives during the decoding. */
    void fetchAhead(List<Integer> wanted, Selection needed) {
        String location = claim.split().location().orElse(null);
        if (needed.count() > 0
                && location != null
                && ahead.paysFor(location)
                && claim.zone() instanceof IndexedZone zone) {
            List<ByteRange> ranges = wanted.stream()
                    .filter(index -> columns[index] == null && Input.Scan.isStored(fields.get(index)))
                    .flatMap(index -> zone.ranges(fields.get(index), needed, reads).stream())
                    .toList();
            if (!ranges.isEmpty()) {
                reads.reads().ranges(location, ahead).request(ranges);
            }
        }
    }

    /** The stored fields that were read for rows all over the zone. */
    List<Field> wholeFields() {
        List<Field> whole = new ArrayList<>();
        for (int index = 0; index < rowsRead.length; index++) {
            if (rowsRead[index] > claim.zone().rowCount() / SPARSEST_WHOLE && Input.Scan.isStored(fields.get(index))) {
                whole.add(fields.get(index));
            }
        }
        return whole;
    }

    /** Whether some field was read for fewer rows than this, or not at all. */
    boolean anyReadForFewer(int rows) {
        for (int read : rowsRead) {
            if (read < rows) {
                return true;
            }
        }
        return false;
    }

    long firstPosition() {
        return claim.zone().firstPosition();
    }

    /** A row for each of these blocks, which has only the chunk and the block. */
    Batch ofBlocks(long[] blocks) {
        Vector[] vectors = new Vector[fields.size()];
        for (int i = 0; i < vectors.length; i++) {
            if (fields.get(i).equals(Input.Scan.CHUNK)) {
                vectors[i] = chunk(blocks.length);
            } else if (fields.get(i).equals(Input.Scan.BLOCK)) {
                vectors[i] = LongVector.of(blocks);
            }
        }
        return Batch.of(blocks.length, vectors);
    }

    private Vector chunk(int rows) {
        Value location = claim.split().location().map(Value::of).orElse(Value.NULL);
        return ConstantVector.of(PhysicalType.BYTES, location, rows);
    }

    private StoredColumn rowAddresses(Field field) {
        Zone zone = claim.zone();
        if (field.equals(Input.Scan.CHUNK)) {
            return new StoredColumn.Plain(chunk(zone.rowCount()));
        }
        int shift = field.equals(Input.Scan.BLOCK) ? Integer.numberOfTrailingZeros(Input.Scan.BLOCK_ROWS) : 0;
        long base = zone.firstPosition() >> shift;
        int skipped = (int) (zone.firstPosition() - (base << shift));
        int[] offsets = new int[zone.rowCount()];
        for (int row = 0; row < offsets.length; row++) {
            offsets[row] = (skipped + row) >> shift;
        }
        return new StoredColumn.Offsets(new Codes.Of32(offsets), base, (skipped + offsets.length - 1) >> shift, null);
    }
}

package dev.quern.parquet;

import dev.quern.vector.Codes;
import dev.quern.vector.LittleEndian;
import dev.quern.vector.Selection;
import org.jspecify.annotations.Nullable;

/** Reads Parquet's mix of repeated and bit-packed runs, which holds dictionary codes, booleans and NULL marks. */
final class HybridDecoder {
    /** With fewer than one row in this many needed, picking codes out beats unpacking them all. */
    private static final int SPARSE_RATIO = 12;

    private final ByteCursor page;
    private final int width;
    private final Unpacker unpacker;
    private int runLength;
    private int consumed;

    /** Where the run's bits start, or -1 if it repeats one value. */
    private int packed;

    private int repeated;

    HybridDecoder(ByteCursor page, int width) {
        MalformedParquetException.require(width <= Integer.SIZE, "codes are wider than 32 bits");
        this.page = page;
        this.width = width;
        this.unpacker = Unpacker.of(width);
    }

    /** One bit-packed run with no header, as PLAIN booleans are. */
    static HybridDecoder ofBits(ByteCursor page, int width) {
        HybridDecoder decoder = new HybridDecoder(page, width);
        decoder.startPackedRun(page.remaining());
        return decoder;
    }

    /** Decodes the next codes into the rows from {@code at} on. If {@code needed} is given, others may be left out. */
    void read(Codes target, int at, int count, @Nullable Selection needed) {
        Selection sparse = needed != null && needed.count() < count / SPARSE_RATIO ? needed : null;
        int next = 0;
        for (int row = at; row < at + count; ) {
            while (consumed == runLength) {
                startRun();
            }
            int length = Math.min(at + count - row, runLength - consumed);
            if (packed < 0) {
                NarrowCodes.fill(target, row, length, repeated);
            } else if (sparse == null) {
                unpack(target, row, length);
            } else {
                next = pick(target, row, length, sparse, next);
            }
            consumed += length;
            row += length;
        }
    }

    /** Skips the next values if all of them are the given one, as the levels of rows that are not NULL are. */
    boolean skipRepeats(int value, int count) {
        while (consumed == runLength) {
            startRun();
        }
        boolean same = packed < 0 && repeated == value && count <= runLength - consumed;
        consumed += same ? count : 0;
        return same;
    }

    private void startRun() {
        long header = page.readVarint();
        int length = Math.toIntExact(header >>> 1);
        if ((header & 1) != 0) {
            startPackedRun(length);
        } else {
            int start = page.skip((width + 7) / 8);
            repeated = (int) LittleEndian.bitsAt(page.data, start, 0, width);
            packed = -1;
            runLength = length;
            consumed = 0;
        }
    }

    private void startPackedRun(int groups) {
        // Some writers leave out the padding of the last group.
        long bytes = Math.min((long) groups * width, page.remaining());
        packed = page.skip(bytes);
        runLength = (int) Math.min(Integer.MAX_VALUE, width == 0 ? groups * 8L : bytes * 8 / width);
        consumed = 0;
    }

    private void unpack(Codes target, int row, int length) {
        int head = Math.min(length, -consumed & 7);
        int groups = (length - head) / 8;
        int position = packed + (consumed + head) / 8 * width;
        if (target instanceof Codes.Of8 bytes) {
            unpacker.unpack(page.data, position, groups, bytes.values(), row + head);
        } else if (target instanceof Codes.Of16 chars) {
            unpacker.unpack(page.data, position, groups, chars.values(), row + head);
        } else {
            unpacker.unpack(page.data, position, groups, ((Codes.Of32) target).values(), row + head);
        }
        for (int i = 0; i < head; i++) {
            NarrowCodes.set(target, row + i, code(i));
        }
        for (int i = head + groups * 8; i < length; i++) {
            NarrowCodes.set(target, row + i, code(i));
        }
    }

    /** Decodes the needed rows of one run, starting the search at {@code next}, and returns where it ended. */
    private int pick(Codes target, int first, int length, Selection needed, int next) {
        for (; next < needed.count() && needed.row(next) < first + length; next++) {
            int row = needed.row(next);
            if (row >= first) {
                NarrowCodes.set(target, row, code(row - first));
            }
        }
        return next;
    }

    private int code(int ahead) {
        return (int) LittleEndian.bitsAt(page.data, packed, consumed + ahead, width);
    }
}

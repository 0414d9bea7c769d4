package dev.quern.vector;

import dev.quern.type.DataType;
import dev.quern.type.PhysicalType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The one byte form of a batch, for shuffles, broadcasts and spills. Codes stay behind: every column is flat. Of each
 * long only the bytes are written in which the column's values differ.
 */
public final class BatchCodec {
    private static final byte HAS_VALIDITY = 1;
    private static final byte HAS_HIGH_HALF = 2;

    private final byte[] bytes;
    private int position;

    /** The leading bytes that some longs share, and how many bytes follow them. */
    private record Words(long[] values, int count, int width) {
        static Words of(long[] values, int count) {
            long first = count == 0 ? 0 : values[0];
            long differences = 0;
            for (int i = 0; i < count; i++) {
                differences |= values[i] ^ first;
            }
            return new Words(values, count, Long.BYTES - Long.numberOfLeadingZeros(differences) / Byte.SIZE);
        }

        long size() {
            return 1 + Long.BYTES + (long) count * width;
        }
    }

    private BatchCodec(byte[] bytes) {
        this.bytes = bytes;
    }

    public static byte[] encode(Batch batch) {
        FlatVector[] columns = new BatchScratch().flatten(batch);
        int rows = batch.rowCount();
        List<List<Words>> words = new ArrayList<>();
        // Words are stored and loaded whole, so the last may reach past its own bytes.
        long size = 2 * Long.BYTES;
        for (FlatVector column : columns) {
            List<Words> parts = wordsOf(column);
            words.add(parts);
            size += 1 + parts.stream().mapToLong(Words::size).sum();
            size += column instanceof DoubleVector ? column.byteSize() : 0;
            size += column instanceof BytesVector ? column.byteSize() - 2L * Integer.BYTES * rows : 0;
        }
        BatchCodec out = new BatchCodec(new byte[Math.toIntExact(size)]);
        out.put(rows);
        for (int i = 0; i < columns.length; i++) {
            out.put(columns[i], words.get(i));
        }
        return out.bytes;
    }

    private static List<Words> wordsOf(FlatVector column) {
        int rows = column.size();
        List<Words> parts = new ArrayList<>(3);
        long[] validity = column.validity();
        if (validity != null) {
            parts.add(Words.of(validity, Bits.words(rows)));
        }
        if (column instanceof LongVector longs) {
            parts.add(Words.of(longs.values(), rows));
        } else if (column instanceof Int128Vector wide) {
            if (wide.high() != null) {
                parts.add(Words.of(wide.high(), rows));
            }
            parts.add(Words.of(wide.low(), rows));
        } else if (column instanceof BytesVector text) {
            long[] lengths = new long[rows];
            for (int row = 0; row < rows; row++) {
                lengths[row] = validity == null || Bits.get(validity, row) ? text.lengths()[row] : 0;
            }
            parts.add(Words.of(lengths, rows));
        }
        return parts;
    }

    private void put(FlatVector column, List<Words> parts) {
        boolean high = column instanceof Int128Vector wide && wide.high() != null;
        bytes[position++] = (byte) ((column.validity() == null ? 0 : HAS_VALIDITY) | (high ? HAS_HIGH_HALF : 0));
        parts.forEach(this::put);
        if (column instanceof DoubleVector doubles) {
            doubles(column.size()).put(doubles.values(), 0, column.size());
        } else if (column instanceof BytesVector text) {
            position = text.copyTo(bytes, position);
        }
    }

    private void put(Words words) {
        long[] values = words.values;
        int width = words.width;
        bytes[position++] = (byte) width;
        put(words.count == 0 ? 0 : values[0] & ~mask(width));
        byte[] out = bytes;
        int start = position;
        for (int i = 0; width > 0 && i < words.count; i++) {
            LittleEndian.putLong(out, start + i * width, values[i]);
        }
        position += words.count * width;
    }

    private void put(long value) {
        LittleEndian.putLong(bytes, position, value);
        position += Long.BYTES;
    }

    /** Decodes a batch that starts at the beginning of {@code encoded}, into which its text then points. */
    public static Batch decode(byte[] encoded, List<DataType> types) {
        return decode(encoded, types, new BatchScratch());
    }

    /** The same, into arrays that are reused. */
    public static Batch decode(byte[] encoded, List<DataType> types, BatchScratch scratch) {
        BatchCodec in = new BatchCodec(encoded);
        int rows = (int) in.take();
        Vector[] columns = new Vector[types.size()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = in.take(types.get(i).physical(), rows, scratch.column(i));
        }
        return Batch.of(rows, columns);
    }

    private Vector take(PhysicalType physical, int rows, VectorScratch scratch) {
        byte flags = bytes[position++];
        long[] validity = (flags & HAS_VALIDITY) == 0 ? null : take(scratch.validity(rows), Bits.words(rows));
        long[] high = (flags & HAS_HIGH_HALF) == 0 ? null : take(scratch.highs(rows), rows);
        return switch (physical) {
            case LONG -> new LongVector(take(scratch.longs(rows), rows), validity, rows);
            case INT128 -> new Int128Vector(high, take(scratch.longs(rows), rows), validity, rows);
            case DOUBLE -> {
                double[] values = scratch.doubles(rows);
                doubles(rows).get(values, 0, rows);
                yield new DoubleVector(values, validity, rows);
            }
            case BYTES -> takeText(validity, rows, scratch);
        };
    }

    private BytesVector takeText(long @Nullable [] validity, int rows, VectorScratch scratch) {
        long[] sizes = take(scratch.longs(rows), rows);
        int[] starts = scratch.starts(rows);
        int[] lengths = scratch.lengths(rows);
        int at = position;
        for (int row = 0; row < rows; row++) {
            starts[row] = at;
            lengths[row] = (int) sizes[row];
            at += (int) sizes[row];
        }
        position = at;
        return new BytesVector(bytes, starts, lengths, validity, rows);
    }

    private long[] take(long[] values, int count) {
        int width = bytes[position++];
        long shared = take();
        long mask = mask(width);
        byte[] in = bytes;
        int start = position;
        if (width == 0) {
            Arrays.fill(values, 0, count, shared);
        }
        for (int i = 0; width > 0 && i < count; i++) {
            values[i] = shared | (LittleEndian.longAt(in, start + i * width) & mask);
        }
        position += count * width;
        return values;
    }

    private long take() {
        position += Long.BYTES;
        return LittleEndian.longAt(bytes, position - Long.BYTES);
    }

    private DoubleBuffer doubles(int count) {
        position += count * Double.BYTES;
        return ByteBuffer.wrap(bytes, position - count * Double.BYTES, count * Double.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .asDoubleBuffer();
    }

    private static long mask(int width) {
        return width == Long.BYTES ? -1 : (1L << (width * Byte.SIZE)) - 1;
    }
}

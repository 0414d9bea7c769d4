package dev.quern.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Reusable arrays for one vector at a time, and the gathers that fill them. What it returns holds leftovers, and is
 * valid until the next call for an array of that kind. One thread only.
 */
public final class VectorScratch {
    private long[] longs = {};
    private long[] highs = {};
    private double[] doubles = {};
    private int[] codes = {};
    private int[] starts = {};
    private int[] lengths = {};
    private long[] validity = {};

    public long[] longs(int size) {
        if (longs.length < size) {
            longs = new long[roomFor(size)];
        }
        return longs;
    }

    public long[] highs(int size) {
        if (highs.length < size) {
            highs = new long[roomFor(size)];
        }
        return highs;
    }

    public double[] doubles(int size) {
        if (doubles.length < size) {
            doubles = new double[roomFor(size)];
        }
        return doubles;
    }

    public int[] codes(int size) {
        if (codes.length < size) {
            codes = new int[roomFor(size)];
        }
        return codes;
    }

    public int[] starts(int size) {
        if (starts.length < size) {
            starts = new int[roomFor(size)];
        }
        return starts;
    }

    public int[] lengths(int size) {
        if (lengths.length < size) {
            lengths = new int[roomFor(size)];
        }
        return lengths;
    }

    /** A bitmap with room for {@code size} rows. */
    public long[] validity(int size) {
        int words = Bits.words(size);
        if (validity.length < words) {
            validity = new long[roomFor(words)];
        }
        return validity;
    }

    private static int roomFor(int size) {
        return Math.max(size, size + (size >> 2));
    }

    /** The vector itself if it is flat, or else its values in this scratch space. */
    public FlatVector flatten(Vector vector) {
        if (vector instanceof DictionaryVector coded) {
            return takeFlat(coded.dictionary(), Selection.of(coded.codes(), coded.size()));
        } else if (vector instanceof ConstantVector constant) {
            int[] zeros = codes(constant.size());
            Arrays.fill(zeros, 0, constant.size(), 0);
            return takeFlat(constant.single(), Selection.of(zeros, constant.size()));
        }
        return (FlatVector) vector;
    }

    /** The codes themselves as values. */
    public LongVector widen(int[] source, int count) {
        long[] widened = longs(count);
        new Codes.Of32(source).gather(Selection.all(count), 0, widened);
        return new LongVector(widened, null, count);
    }

    /** The selected rows, in the same encoding. Rows may repeat and come in any order. */
    public Vector take(Vector vector, Selection selection) {
        int count = selection.count();
        if (vector instanceof DictionaryVector coded) {
            return new DictionaryVector(gather(coded.codes(), selection, codes(count)), coded.dictionary(), count);
        } else if (vector instanceof ConstantVector constant) {
            return new ConstantVector(constant.single(), count);
        }
        return takeFlat((FlatVector) vector, selection);
    }

    /** The selected rows. Text still points into the source's bytes. */
    public FlatVector takeFlat(FlatVector vector, Selection selection) {
        int count = selection.count();
        long[] valid = takeValidity(vector.validity(), selection);
        if (vector instanceof LongVector source) {
            return new LongVector(gather(source.values(), selection, longs(count), 0), valid, count);
        } else if (vector instanceof DoubleVector source) {
            return new DoubleVector(gather(source.values(), selection, doubles(count), 0), valid, count);
        } else if (vector instanceof Int128Vector source) {
            long[] high = source.high();
            return new Int128Vector(
                    high == null ? null : gather(high, selection, highs(count), 0),
                    gather(source.low(), selection, longs(count), 0),
                    valid,
                    count);
        }
        BytesVector source = (BytesVector) vector;
        return new BytesVector(
                source.data(),
                gather(source.starts(), selection, starts(count)),
                gather(source.lengths(), selection, lengths(count)),
                valid,
                count);
    }

    /** The selected bits of a validity bitmap, or null if all of them are set. */
    public long @Nullable [] takeValidity(long @Nullable [] source, Selection selection) {
        if (source == null) {
            return null;
        }
        int count = selection.count();
        long[] target = validity(count);
        boolean aligned = selection.rows() == null && selection.from() % Long.SIZE == 0;
        int set = 0;
        for (int first = 0; first < count; first += Long.SIZE) {
            int length = Math.min(Long.SIZE, count - first);
            long word = 0;
            if (aligned) {
                word = source[(selection.from() + first) >>> 6] & Bits.lastWordMask(length);
            } else {
                for (int i = 0; i < length; i++) {
                    word |= (long) Bits.bit(source, selection.row(first + i)) << i;
                }
            }
            target[first >>> 6] = word;
            set += Long.bitCount(word);
        }
        return set == count ? null : target;
    }

    static long[] gather(long[] source, Selection selection, long[] target, int at) {
        int[] rows = selection.rows();
        int from = selection.from();
        int count = selection.count();
        if (rows == null) {
            System.arraycopy(source, from, target, at, count);
        } else {
            for (int i = 0; i < count; i++) {
                target[at + i] = source[rows[from + i]];
            }
        }
        return target;
    }

    static double[] gather(double[] source, Selection selection, double[] target, int at) {
        int[] rows = selection.rows();
        int from = selection.from();
        int count = selection.count();
        if (rows == null) {
            System.arraycopy(source, from, target, at, count);
        } else {
            for (int i = 0; i < count; i++) {
                target[at + i] = source[rows[from + i]];
            }
        }
        return target;
    }

    static int[] gather(int[] source, Selection selection, int[] target) {
        int[] rows = selection.rows();
        int from = selection.from();
        int count = selection.count();
        if (rows == null) {
            System.arraycopy(source, from, target, 0, count);
        } else {
            for (int i = 0; i < count; i++) {
                target[i] = source[rows[from + i]];
            }
        }
        return target;
    }
}

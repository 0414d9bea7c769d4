package dev.quern.parquet;

import static dev.quern.parquet.MalformedParquetException.require;

import dev.quern.file.ByteRange;
import dev.quern.type.Value;
import dev.quern.vector.BytesVector;
import dev.quern.vector.FlatVector;
import dev.quern.vector.LongVector;
import dev.quern.vector.VectorBuilder;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.parquet.column.values.bloomfilter.BlockSplitBloomFilter;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.apache.parquet.format.BloomFilterAlgorithm;
import org.apache.parquet.format.BloomFilterCompression;
import org.apache.parquet.format.BloomFilterHash;
import org.apache.parquet.format.BloomFilterHeader;
import org.apache.parquet.format.SplitBlockAlgorithm;
import org.apache.parquet.format.Uncompressed;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.XxHash;
import org.apache.parquet.io.api.Binary;
import org.jspecify.annotations.Nullable;

/**
 * Parquet's Bloom filters. Each value is in one block of a filter, so a probe reads only the segment around that block.
 * Parquet gives a filter no checksum; ours has one for each segment, kept with the {@link PageIndexes}.
 */
final class BloomFilters {
    private static final double FALSE_POSITIVES = 0.01;
    private static final int BLOCK_BYTES = 32;
    private static final int SEGMENT_BYTES = 4096;

    /** More than any header takes, and less than any filter with its header. */
    private static final int HEADER_ROOM = 40;

    private BloomFilters() {}

    /** The header and bits of a filter over values in their {@link StoredForm}. */
    static byte[] write(ParquetColumn column, FlatVector stored) {
        BloomFilter filter = new BlockSplitBloomFilter(
                BlockSplitBloomFilter.optimalNumOfBits(stored.size(), FALSE_POSITIVES) / Byte.SIZE,
                BlockSplitBloomFilter.UPPER_BOUND_BYTES);
        for (int row = 0; row < stored.size(); row++) {
            filter.insertHash(hash(filter, column, stored, row));
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(HEADER_ROOM + filter.getBitsetSize());
        try {
            Util.writeBloomFilterHeader(
                    new BloomFilterHeader(
                            filter.getBitsetSize(),
                            BloomFilterAlgorithm.BLOCK(new SplitBlockAlgorithm()),
                            BloomFilterHash.XXHASH(new XxHash()),
                            BloomFilterCompression.UNCOMPRESSED(new Uncompressed())),
                    bytes);
            filter.writeTo(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static long hash(BloomFilter filter, ParquetColumn column, FlatVector stored, int row) {
        if (stored instanceof BytesVector bytes) {
            return filter.hash(Binary.fromConstantByteArray(bytes.data(), bytes.starts()[row], bytes.lengths()[row]));
        }
        long bits = ((LongVector) stored).values()[row];
        return column.width() == Integer.BYTES ? filter.hash((int) bits) : filter.hash(bits);
    }

    static int checksumBytes(long filterBytes) {
        return (int) ((filterBytes + SEGMENT_BYTES - 1) / SEGMENT_BYTES) * Integer.BYTES;
    }

    static byte[] checksums(byte[] filter) {
        ByteBuffer sums = ByteBuffer.allocate(checksumBytes(filter.length)).order(ByteOrder.LITTLE_ENDIAN);
        for (int start = 0; start < filter.length; start += SEGMENT_BYTES) {
            sums.putInt(FooterCodec.checksum(filter, start, Math.min(SEGMENT_BYTES, filter.length - start)));
        }
        return sums.array();
    }

    /**
     * False only if the filter has none of the values, which are of the column's own type and not NULL.
     *
     * @param checksums null in another program's file
     */
    static boolean mayHold(
            ParquetFile file, ByteRange filter, byte @Nullable [] checksums, ParquetColumn column, List<Value> values)
            throws IOException {
        if (values.stream().anyMatch(BloomFilters::hasSeveralForms)) {
            return true;
        }
        ByteRange bits = checksums == null ? statedBits(file, filter) : ownBits(filter);
        if (bits == null) {
            return true;
        }
        FlatVector stored =
                StoredForm.of(column, VectorBuilder.vectorOf(column.type().physical(), values));
        BloomFilter hasher = new BlockSplitBloomFilter(BLOCK_BYTES);
        TreeMap<Long, List<Long>> hashesByBlock = new TreeMap<>();
        for (int row = 0; row < stored.size(); row++) {
            long hash = hash(hasher, column, stored, row);
            long block = ((hash >>> 32) * (bits.length() / BLOCK_BYTES)) >>> 32;
            hashesByBlock
                    .computeIfAbsent(bits.offset() + block * BLOCK_BYTES, unused -> new ArrayList<>())
                    .add(hash);
        }
        List<ByteRange> wanted = hashesByBlock.keySet().stream()
                .map(block -> checksums == null ? new ByteRange(block, BLOCK_BYTES) : segmentsAround(block, filter))
                .toList();
        for (ByteRange range : ByteRange.coalesce(wanted, 2 * SEGMENT_BYTES, Long.MAX_VALUE)) {
            byte[] bytes = read(file, range, filter, checksums);
            for (Map.Entry<Long, List<Long>> block : hashesByBlock
                    .subMap(range.offset(), range.end() - BLOCK_BYTES + 1)
                    .entrySet()) {
                int start = (int) (block.getKey() - range.offset());
                BloomFilter alone = new BlockSplitBloomFilter(Arrays.copyOfRange(bytes, start, start + BLOCK_BYTES));
                if (block.getValue().stream().anyMatch(alone::findHash)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** The two zeros are equal, and so are all NaNs, but their bits hash apart. */
    private static boolean hasSeveralForms(Value value) {
        return value instanceof Value.OfDouble real && (real.value() == 0 || Double.isNaN(real.value()));
    }

    /** The bits come to a power of two, which is more than the header takes. */
    private static ByteRange ownBits(ByteRange filter) {
        long length = Long.highestOneBit(filter.length());
        return new ByteRange(filter.end() - length, length);
    }

    /** Null for a kind of filter that is not known. */
    private static @Nullable ByteRange statedBits(ParquetFile file, ByteRange filter) throws IOException {
        ByteArrayInputStream start = new ByteArrayInputStream(file.read(new ByteRange(filter.offset(), HEADER_ROOM)));
        BloomFilterHeader header = Util.readBloomFilterHeader(start);
        return header.getAlgorithm().isSetBLOCK()
                        && header.getHash().isSetXXHASH()
                        && header.getCompression().isSetUNCOMPRESSED()
                        && header.getNumBytes() > 0
                        && header.getNumBytes() % BLOCK_BYTES == 0
                ? new ByteRange(filter.offset() + HEADER_ROOM - start.available(), header.getNumBytes())
                : null;
    }

    private static ByteRange segmentsAround(long block, ByteRange filter) {
        long start = (block - filter.offset()) / SEGMENT_BYTES * SEGMENT_BYTES;
        long end = ((block + BLOCK_BYTES - 1 - filter.offset()) / SEGMENT_BYTES + 1) * SEGMENT_BYTES;
        return new ByteRange(filter.offset() + start, Math.min(end, filter.length()) - start);
    }

    /** Reads some of a filter: whole segments, which are verified, if there are checksums. */
    static byte[] read(ParquetFile file, ByteRange part, ByteRange filter, byte @Nullable [] checksums) {
        byte[] bytes = file.read(part);
        file.reads().countDecoded(bytes.length);
        if (checksums != null) {
            byte[] found = checksums(bytes);
            int first = checksumBytes(part.offset() - filter.offset());
            require(
                    Arrays.equals(found, 0, found.length, checksums, first, first + found.length),
                    "a Bloom filter's checksum does not match");
        }
        return bytes;
    }
}

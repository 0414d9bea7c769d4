package dev.quern.parquet;

import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdInputStream;
import dev.quern.vector.LittleEndian;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.lz4.Lz4HadoopStreams;
import io.airlift.compress.lzo.LzoHadoopStreams;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.lz4.BlockLZ4CompressorInputStream;
import org.apache.commons.compress.compressors.snappy.SnappyCompressorInputStream;
import org.apache.parquet.format.CompressionCodec;
import org.brotli.dec.BrotliInputStream;
import org.xerial.snappy.Snappy;

/** Decompresses pages, without the Hadoop configuration that parquet-java's own codec factory needs. */
final class Codecs {
    /** Hadoop's streams use this only to compress. */
    private static final int STREAM_BUFFER_BYTES = 1 << 16;

    /** How far back a copy can reach: compressors work in blocks of at most this size. */
    private static final int SNAPPY_WINDOW_BYTES = 1 << 16;

    /** Making one takes a sixth as long as decompressing a page. There are as many as were ever in use at once. */
    private static final Queue<ZstdDecompressCtx> IDLE_ZSTD = new ConcurrentLinkedQueue<>();

    private Codecs() {}

    /** Consumes the source, which must hold exactly {@code size} bytes once decompressed. */
    static void decompress(CompressionCodec codec, ByteCursor source, byte[] target, int size) throws IOException {
        int length = source.remaining();
        int start = source.skip(length);
        byte[] data = source.data;

        long produced = switch (codec) {
            // The native code trusts the length that the page starts with.
            case SNAPPY ->
                Snappy.uncompressedLength(data, start, length) == size
                        ? Snappy.uncompress(data, start, length, target, 0)
                        : -1;
            case ZSTD -> zstd(data, start, length, target, size);
            case LZ4_RAW -> new Lz4Decompressor().decompress(data, start, length, target, 0, size);
            case LZ4 -> eitherLz4(data, start, length, target, size);
            default -> drain(stream(codec, new ByteArrayInputStream(data, start, length)), target, size);
        };
        MalformedParquetException.require(produced == size, "a page does not decompress to its stated size");
    }

    private static int zstd(byte[] data, int start, int length, byte[] target, int size) {
        ZstdDecompressCtx context = Objects.requireNonNullElseGet(IDLE_ZSTD.poll(), ZstdDecompressCtx::new);
        try {
            return context.decompressByteArray(target, 0, size, data, start, length);
        } finally {
            IDLE_ZSTD.add(context);
        }
    }

    /** Decompresses bit by bit. LZ4 is taken to have Hadoop's frames. */
    static InputStream stream(CompressionCodec codec, InputStream source) throws IOException {
        return switch (codec) {
            case UNCOMPRESSED -> source;
            case SNAPPY -> new SnappyCompressorInputStream(source, SNAPPY_WINDOW_BYTES);
            case ZSTD -> new ZstdInputStream(source);
            case LZ4_RAW -> new BlockLZ4CompressorInputStream(source);
            case LZ4 -> new Lz4HadoopStreams(STREAM_BUFFER_BYTES).createInputStream(source);
            case GZIP -> new GZIPInputStream(source, 1 << 13);
            case BROTLI -> new BrotliInputStream(source);
            case LZO -> new LzoHadoopStreams(STREAM_BUFFER_BYTES).createInputStream(source);
        };
    }

    /** Under this one name, Hadoop's writers frame their blocks with two sizes, and older Arrow's do not. */
    private static int eitherLz4(byte[] data, int start, int length, byte[] target, int size) throws IOException {
        long rawSize = Integer.toUnsignedLong(Integer.reverseBytes(LittleEndian.intAt(data, start)));
        long blockSize = Integer.toUnsignedLong(Integer.reverseBytes(LittleEndian.intAt(data, start + Integer.BYTES)));
        if (rawSize > size || blockSize > length) {
            return new Lz4Decompressor().decompress(data, start, length, target, 0, size);
        }
        InputStream framed = new ByteArrayInputStream(data, start, length);
        return drain(stream(CompressionCodec.LZ4, framed), target, size);
    }

    /** Reading on to the end makes the stream verify its own checksum. */
    private static int drain(InputStream stream, byte[] target, int size) throws IOException {
        try (stream) {
            return stream.readNBytes(target, 0, size) + (stream.read() < 0 ? 0 : 1);
        }
    }
}

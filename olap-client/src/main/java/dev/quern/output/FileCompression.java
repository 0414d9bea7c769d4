package dev.quern.output;

import com.github.luben.zstd.ZstdOutputStream;
import dev.quern.type.Names;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;

/** How a text file is compressed as a whole, or an Avro file block by block. */
public enum FileCompression {
    NONE(""),
    GZIP(".gz"),
    ZSTD(".zst"),
    BZIP2(".bz2"),
    /** For Avro only. */
    SNAPPY("");

    private static final int BUFFER_BYTES = 1 << 16;

    private final String suffix;

    FileCompression(String suffix) {
        this.suffix = suffix;
    }

    /** What the end of a file's name says. */
    public static FileCompression of(String path) {
        return Arrays.stream(values())
                .filter(choice -> !choice.suffix.isEmpty() && Names.fold(path).endsWith(choice.suffix))
                .findFirst()
                .orElse(NONE);
    }

    public String suffix() {
        return suffix;
    }

    /** Closing the result ends the compressed data, and closes the stream. */
    OutputStream around(OutputStream stream) throws IOException {
        return switch (this) {
            case NONE -> stream;
            case GZIP -> new GZIPOutputStream(stream, BUFFER_BYTES);
            case ZSTD -> new ZstdOutputStream(stream).setChecksum(true);
            case BZIP2 -> new BZip2CompressorOutputStream(stream);
            case SNAPPY -> throw new IllegalArgumentException("snappy compresses no stream");
        };
    }

    @Override
    public String toString() {
        return Names.fold(name());
    }
}

package dev.quern.format.source;

import dev.quern.file.ReadableFile;
import dev.quern.table.ChunkStore;
import dev.quern.type.ErrorCode;
import dev.quern.type.Names;
import dev.quern.type.QuernException;
import dev.quern.type.Reasons;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdUtils;

/** How a whole file is compressed. The libraries know their own first bytes, so a name need not say it. */
enum Compression {
    NONE,
    GZIP,
    ZSTD,
    BZIP2;

    private static final int SIGNATURE_BYTES = 4;
    private static final int BUFFER_BYTES = 1 << 16;
    private static final List<String> SUFFIXES = List.of(".gz", ".gzip", ".zst", ".zstd", ".bz2", ".bzip2");

    static Compression of(ChunkStore store, String location, long size) {
        if (size < SIGNATURE_BYTES) {
            return NONE;
        }
        byte[] start = new byte[SIGNATURE_BYTES];
        try (ReadableFile file = store.io().open(location)) {
            file.readFully(0, start, 0, start.length);
        } catch (IOException e) {
            throw new QuernException(ErrorCode.IO_ERROR, "cannot read %s: %s".formatted(location, Reasons.of(e)), e);
        }
        if (GzipCompressorInputStream.matches(start, start.length)) {
            return GZIP;
        } else if (ZstdUtils.matches(start, start.length)) {
            return ZSTD;
        }
        return BZip2CompressorInputStream.matches(start, start.length) ? BZIP2 : NONE;
    }

    static String withoutSuffix(String name) {
        return SUFFIXES.stream().anyMatch(name::endsWith) ? name.substring(0, name.lastIndexOf('.')) : name;
    }

    /** Reads all members of a file that was joined from several. Damage fails as bad input, naming the location. */
    InputStream decompress(InputStream stored, String location) {
        InputStream buffered = new BufferedInputStream(stored, BUFFER_BYTES);
        try {
            return new Checked(
                    switch (this) {
                        case NONE -> buffered;
                        case GZIP ->
                            GzipCompressorInputStream.builder()
                                    .setInputStream(buffered)
                                    .setDecompressConcatenated(true)
                                    .get();
                        case ZSTD -> new ZstdFrames(stored);
                        case BZIP2 -> new BZip2CompressorInputStream(buffered, true);
                    },
                    location);
        } catch (IOException e) {
            throw damage(location, e);
        }
    }

    private QuernException damage(String location, IOException cause) {
        return new QuernException(
                ErrorCode.BAD_INPUT_FILE,
                "%s cannot be unpacked as %s, so it may be damaged or cut short: %s"
                        .formatted(
                                location,
                                Names.fold(name()),
                                cause instanceof EOFException ? "it ends too soon" : Reasons.of(cause)),
                cause);
    }

    private final class Checked extends FilterInputStream {
        private final String location;

        Checked(InputStream in, String location) {
            super(in);
            this.location = location;
        }

        @Override
        public int read() {
            try {
                return in.read();
            } catch (IOException e) {
                throw damage(location, e);
            }
        }

        @Override
        public int read(byte[] target, int offset, int length) {
            try {
                return in.read(target, offset, length);
            } catch (IOException e) {
                throw damage(location, e);
            }
        }
    }
}

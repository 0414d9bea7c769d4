package dev.quern.format.source;

import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;

/**
 * Decompresses zstd frames to the end of a stream. The library's own stream ends without a word if a frame is cut short
 * in the buffer in which the frame before it ended.
 */
final class ZstdFrames extends InputStream {
    private static final int BUFFER_BYTES = 1 << 16;

    private final InputStream in;
    private final ZstdDecompressCtx context = new ZstdDecompressCtx();
    private final byte[] fetched = new byte[BUFFER_BYTES];
    private final ByteBuffer packed = ByteBuffer.allocateDirect(BUFFER_BYTES).limit(0);
    private final ByteBuffer plain = ByteBuffer.allocateDirect(BUFFER_BYTES).limit(0);
    private boolean betweenFrames = true;

    ZstdFrames(InputStream in) {
        this.in = in;
    }

    @Override
    public int read() throws IOException {
        return fill() ? plain.get() & 0xff : -1;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        if (length > 0 && !fill()) {
            return -1;
        }
        int count = Math.min(length, plain.remaining());
        plain.get(target, offset, count);
        return count;
    }

    private boolean fill() throws IOException {
        while (!plain.hasRemaining()) {
            boolean ended = !packed.hasRemaining() && !fetch();
            if (ended && betweenFrames) {
                return false;
            }
            try {
                betweenFrames = context.decompressDirectByteBufferStream(plain.clear(), packed);
            } catch (ZstdException e) {
                throw new IOException(e.getMessage(), e);
            }
            if (!plain.flip().hasRemaining() && ended && !betweenFrames) {
                throw new EOFException("it ends within a frame");
            }
        }
        return true;
    }

    private boolean fetch() throws IOException {
        int count = in.readNBytes(fetched, 0, fetched.length);
        packed.clear().put(fetched, 0, count).flip();
        return count > 0;
    }

    @Override
    public void close() throws IOException {
        context.close();
        in.close();
    }
}

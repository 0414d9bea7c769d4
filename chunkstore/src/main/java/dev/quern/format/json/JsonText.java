package dev.quern.format.json;

import dev.quern.format.source.InputBytes;
import dev.quern.format.source.Utf8Input;
import dev.quern.memory.MemoryAccount;
import dev.quern.type.QuernException;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** The UTF-8 of a JSON file, and the way to cut it into blocks. */
final class JsonText {
    private static final int HEAD_BYTES = 1 << 20;

    final InputBytes bytes;

    private final Utf8Input text;
    private final boolean array;
    private final boolean byLines;

    JsonText(InputBytes bytes, @Nullable String encoding) {
        this.bytes = bytes;
        this.text = Utf8Input.of(bytes, encoding);
        JsonBlock head = new JsonBlock(MemoryAccount.UNTRACKED);
        try (InputStream in = text.open(0)) {
            head.data = in.readNBytes(HEAD_BYTES);
            head.length = head.data.length;
        } catch (IOException e) {
            throw text.unreadable(e);
        }
        int first = head.skipSpace(0);
        array = first < head.length && head.data[first] == '[';
        byLines = !array && (head.length < HEAD_BYTES || head.lastBoundary() > 0);
    }

    boolean isArray() {
        return array;
    }

    /** Whether {@link #cutFrom} works. */
    boolean canSeek() {
        return byLines && text.splittable();
    }

    boolean isTranscoded() {
        return text.isTranscoded();
    }

    QuernException unreadable(IOException cause) {
        return text.unreadable(cause);
    }

    JsonCutter cut(int blockBytes, boolean countsLines, MemoryAccount memory) throws IOException {
        InputStream in = text.open(0);
        return byLines
                ? new JsonLineCutter(in, bytes.location(), blockBytes, countsLines, memory)
                : new JsonArrayCutter(in, bytes.location(), blockBytes, memory);
    }

    /** The first block may start within a record, and no block knows its line. */
    JsonCutter cutFrom(long offset, int blockBytes, MemoryAccount memory) throws IOException {
        return new JsonLineCutter(text.open(offset), bytes.location(), blockBytes, false, memory);
    }
}

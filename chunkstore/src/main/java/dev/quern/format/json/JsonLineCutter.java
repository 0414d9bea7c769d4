package dev.quern.format.json;

import dev.quern.format.text.Lines;
import dev.quern.memory.MemoryAccount;
import java.io.IOException;
import java.io.InputStream;

/** Cuts objects that start on lines of their own, looking at no more than the last few of each block. */
final class JsonLineCutter implements JsonCutter {
    private final InputStream in;
    private final String location;
    private final int blockBytes;
    private final boolean countsLines;
    private final JsonBlock rest;
    private long line = 1;

    /** Lines need no counting in a pass that will report no place. */
    JsonLineCutter(InputStream in, String location, int blockBytes, boolean countsLines, MemoryAccount memory) {
        this.in = in;
        this.location = location;
        this.blockBytes = blockBytes;
        this.countsLines = countsLines;
        this.rest = new JsonBlock(memory);
    }

    @Override
    public boolean next(JsonBlock block) throws IOException {
        block.copy(rest.data, 0, rest.length);
        int end = 0;
        for (int wanted = blockBytes; end == 0; wanted = Math.min(2 * wanted, 4 << 20)) {
            if (block.length > JsonBlock.MAX_RECORD_BYTES) {
                throw JsonCutter.tooLong(location, line);
            }
            int read = in.readNBytes(block.room(block.length + wanted), block.length, wanted);
            block.length += read;
            if (read < wanted) {
                end = block.length;
                break;
            }
            end = block.lastBoundary();
        }
        rest.copy(block.data, end, block.length - end);
        block.length = end;
        block.firstLine = line;
        block.recordsBefore = -1;
        line += countsLines ? Lines.count(block.data, end) : 0;
        return end > 0;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}

package dev.quern.format.json;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.quern.memory.MemoryAccount;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/**
 * Cuts the elements of an array, or objects with no lines between them, by having a parser skip over each. The
 * array's own brackets and commas become spaces. Nothing can be found after a fault in the syntax, so that is fatal.
 */
final class JsonArrayCutter implements JsonCutter {
    private final String location;
    private final int blockBytes;
    private final JsonParser parser;

    /** What the parser has read and no block has taken yet, which starts at {@link #offset} in the stream. */
    private final JsonBlock pending;

    private long offset;
    private long line = 1;
    private long records;

    JsonArrayCutter(InputStream in, String location, int blockBytes, MemoryAccount memory) throws IOException {
        this.location = location;
        this.blockBytes = blockBytes;
        this.pending = new JsonBlock(memory);
        this.parser = JsonRecords.FACTORY.createParser(new Recorded(in));
    }

    @Override
    public boolean next(JsonBlock block) throws IOException {
        block.firstLine = line;
        block.recordsBefore = records - (offset == 0 ? 0 : 1);
        int end;
        try {
            end = findEnd();
        } catch (JsonProcessingException e) {
            JsonLocation at = parser.currentLocation();
            throw new QuernException(
                    ErrorCode.BAD_INPUT_FILE,
                    "%s, line %d, character %d: %s"
                            .formatted(location, at.getLineNr(), at.getColumnNr(), JsonRecords.reason(e)),
                    e);
        }
        block.copy(pending.data, 0, end);
        pending.copy(pending.data, end, pending.length - end);
        offset += end;
        return end > 0;
    }

    /** Stops on the first token of the record that starts the next block. */
    private int findEnd() throws IOException {
        parser.skipChildren();
        for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
            JsonLocation at = parser.currentTokenLocation();
            int start = (int) (at.getByteOffset() - offset);
            if (token == JsonToken.END_ARRAY
                    || (token == JsonToken.START_ARRAY
                            && parser.getParsingContext().getParent().inRoot())) {
                pending.data[start] = ' ';
                continue;
            }
            int before = start - 1;
            while (before > 0 && JsonBlock.isSpace(pending.data[before])) {
                before--;
            }
            if (before >= 0 && pending.data[before] == ',') {
                pending.data[before] = ' ';
            }
            records++;
            line = at.getLineNr();
            if (start >= blockBytes) {
                return start;
            }
            parser.skipChildren();
        }
        return pending.length;
    }

    @Override
    public void close() throws IOException {
        parser.close();
    }

    private final class Recorded extends FilterInputStream {
        Recorded(InputStream in) {
            super(in);
        }

        @Override
        public int read(byte[] target, int start, int wanted) throws IOException {
            if (pending.length > blockBytes + JsonBlock.MAX_RECORD_BYTES) {
                throw JsonCutter.tooLong(location, line);
            }
            int count = in.read(target, start, wanted);
            if (count > 0) {
                System.arraycopy(target, start, pending.room(pending.length + count), pending.length, count);
                pending.length += count;
            }
            return count;
        }
    }
}

package dev.quern.format.json;

import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.io.Closeable;
import java.io.IOException;

/** Cuts a stream of UTF-8 into blocks that can be parsed side by side. One thread at a time. */
sealed interface JsonCutter extends Closeable permits JsonLineCutter, JsonArrayCutter {
    /** Fills the block with the next records, or returns false after the last. */
    boolean next(JsonBlock block) throws IOException;

    static QuernException tooLong(String location, long line) {
        return new QuernException(
                ErrorCode.LIMIT_EXCEEDED,
                "%s, line %d: a record is longer than %d MB, or is never closed; each row must be an object of its own, on a line or in one array"
                        .formatted(location, line, JsonBlock.MAX_RECORD_BYTES >> 20));
    }
}

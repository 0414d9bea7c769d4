package dev.quern.format.source;

import dev.quern.table.ReadContext;
import dev.quern.table.Split;
import dev.quern.table.ZoneStream;
import dev.quern.type.Field;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** A split that can only be read from its start, whose row count is an estimate. */
public record StreamSplit(long rowCount, long storedBytes, Opener opener) implements Split {
    public interface Opener {
        /** The zones will be asked only for these fields. */
        ZoneStream open(List<Field> fields) throws IOException;
    }

    @Override
    public ZoneStream open(List<Field> fields, ReadContext context) {
        try {
            return opener.open(fields);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

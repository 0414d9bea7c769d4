package dev.quern.format;

import dev.quern.format.source.InputBytes;
import dev.quern.format.source.InputFile;
import dev.quern.parquet.Footer;
import dev.quern.table.ChunkHandle;
import dev.quern.table.ChunkStore;
import dev.quern.table.ForeignFiles;
import dev.quern.table.ForeignPart;
import dev.quern.table.Split;
import dev.quern.table.TableSource;
import dev.quern.type.Field;
import java.util.ArrayList;
import java.util.List;

/** One Parquet file that any program wrote, as a source of rows. It is read as an attached one is, with a split for each row group. */
final class ParquetInput implements TableSource {
    private final Footer footer;
    private final List<Field> fields;
    private final List<Split> splits = new ArrayList<>();

    private ParquetInput(ChunkStore store, String location) {
        ForeignFiles.Version version = store.foreign().version(location);
        footer = store.foreign().footer(version);
        fields = List.copyOf(footer.fields());
        for (int group = 0; group < footer.rowGroups(); group++) {
            ForeignPart part = new ForeignPart(
                    version.bytes(), version.modified(), group, footer.rowGroups(), false, List.of(), List.of());
            splits.add(store.split(
                    new ChunkHandle(location, footer.storedBytes(group), footer.rowCount(group), part, null)));
        }
    }

    /** Reads the footer. The fields have the ids 1 to n, and are nullable. */
    static ParquetInput open(ChunkStore store, String location) {
        return new ParquetInput(store, location);
    }

    InputFile asInput(InputBytes bytes) {
        return new InputFile.Typed(bytes.location(), bytes.size(), this, "Parquet", footer::isNested);
    }

    @Override
    public List<Field> fields() {
        return fields;
    }

    @Override
    public long rowCount() {
        return footer.rowCount();
    }

    @Override
    public List<Split> splits() {
        return splits;
    }
}

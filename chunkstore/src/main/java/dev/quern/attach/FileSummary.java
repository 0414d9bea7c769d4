package dev.quern.attach;

import dev.quern.format.PartitionFolders;
import dev.quern.parquet.Footer;
import dev.quern.table.ForeignFiles;
import dev.quern.table.ForeignPart;
import dev.quern.type.ColumnBounds;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.Names;
import dev.quern.type.QuernException;
import dev.quern.type.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What a folder's table needs from the footer and the path of one file.
 *
 * @param places the index of each column, by its folded name
 */
record FileSummary(
        ForeignFiles.Version version,
        List<Field> columns,
        Map<String, Integer> places,
        List<PartitionFolders.Entry> partition,
        List<Run> runs) {

    /** The row groups of one {@link ForeignPart}. The bounds parallel the file's columns. */
    record Run(long rows, long bytes, List<ColumnBounds> bounds) {}

    static FileSummary read(String root, ForeignFiles.Version version, ForeignFiles files) {
        Footer footer = footer(version, files);
        List<Field> columns = footer.fields();
        Map<String, Integer> places = new HashMap<>();
        for (Field column : columns) {
            if (places.put(Names.fold(column.name()), places.size()) != null) {
                throw new QuernException(
                        ErrorCode.DUPLICATE_COLUMN,
                        "%s has two columns named \"%s\"".formatted(version.location(), column.name()));
            }
        }
        List<Run> runs = new ArrayList<>();
        int count = ForeignPart.countFor(version.bytes(), footer.rowGroups());
        for (int number = 0; number < count; number++) {
            runs.add(run(footer, columns, (int) ForeignPart.share(footer.rowGroups(), number, count), (int)
                    ForeignPart.share(footer.rowGroups(), number + 1, count)));
        }
        return new FileSummary(version, columns, places, PartitionFolders.of(root, version.location()), runs);
    }

    private static Footer footer(ForeignFiles.Version version, ForeignFiles files) {
        try {
            return files.footer(version);
        } catch (QuernException failure) {
            if (failure.code() != ErrorCode.BAD_INPUT_FILE) {
                throw failure;
            }
            throw new QuernException(
                    failure.code(),
                    failure.getMessage()
                            + ". Only Parquet, or one Iceberg table, can be attached, and names that start with _ or . are ignored; quern load takes other formats",
                    failure);
        }
    }

    private static Run run(Footer footer, List<Field> columns, int from, int to) {
        List<ColumnBounds> bounds = new ArrayList<>(
                Collections.nCopies(columns.size(), new ColumnBounds(Value.NULL, Value.NULL, false, false)));
        long rows = 0;
        long bytes = 0;
        for (int group = from; group < to; group++) {
            rows += footer.rowCount(group);
            bytes += footer.storedBytes(group);
            for (int column = 0; column < columns.size() && footer.rowCount(group) > 0; column++) {
                bounds.set(column, bounds.get(column).union(footer.statedBounds(group, columns.get(column))));
            }
        }
        return new Run(rows, bytes, bounds);
    }

    boolean mayHaveValues(int column) {
        return runs.stream().anyMatch(run -> run.bounds.get(column).mayHaveValues());
    }
}

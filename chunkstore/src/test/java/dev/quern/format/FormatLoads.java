package dev.quern.format;

import static java.util.Objects.requireNonNull;

import dev.quern.format.source.InputOptions;
import dev.quern.format.source.ReadOptions;
import dev.quern.format.source.Rejects;
import dev.quern.memory.MemoryAccount;
import dev.quern.memory.MemoryBudget;
import dev.quern.table.ChunkStore;
import dev.quern.table.ReadContext;
import dev.quern.table.Split;
import dev.quern.table.Zone;
import dev.quern.table.ZoneStream;
import dev.quern.type.DataType;
import dev.quern.type.Field;
import dev.quern.type.TextFormatter;
import dev.quern.vector.Bits;
import dev.quern.vector.Selection;
import dev.quern.vector.Vector;
import dev.quern.vector.VectorScratch;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Reads input with some options, and gives its columns and then its rows as text. */
public final class FormatLoads {
    final List<String> notices = new ArrayList<>();
    public final Map<String, DataType> types = new HashMap<>();
    final Path rejected;
    public long maxErrors;

    @Nullable
    String encoding;

    ReadOptions.@Nullable DateOrder dateOrder;

    final ChunkStore store = new ChunkStore(new MemoryBudget(1 << 28), Configuration::new);
    private final MemoryAccount memory = store.budget().openAccount(1 << 28);
    private @Nullable Rejects rejects;

    public FormatLoads(Path folder) {
        rejected = folder.resolve("rejects.csv");
    }

    public InputOptions options() {
        ReadOptions read = new ReadOptions.Builder()
                .encoding(encoding)
                .dateOrder(dateOrder)
                .types(types)
                .maxErrors(maxErrors)
                .rejectsPath(rejected.toString())
                .build();
        rejects = new Rejects(read.maxErrors(), read.rejectsPath(), row -> {});
        return new InputOptions(ZoneOffset.UTC, memory, notices::add, read, rejects, 2);
    }

    InputFiles open(Path... files) {
        return InputFiles.open(Arrays.stream(files).map(Path::toString).toList(), store, options());
    }

    public List<String> table(Path... files) {
        return table(open(files));
    }

    public List<String> table(InputFiles input) {
        return table(input, input.inferFields(bytes -> {}));
    }

    public List<String> table(InputFiles input, List<Field> fields) {
        List<String> lines = new ArrayList<>();
        lines.add(
                fields.stream().map(field -> field.name() + " " + field.type()).collect(Collectors.joining("|")));
        try (input;
                ReadContext context = new ReadContext(store, memory, ReadContext.CacheUse.OFF)) {
            for (Split split : input.source(fields, rows -> {}).splits()) {
                try (ZoneStream zones = split.open(fields, context)) {
                    for (Zone zone = zones.next(context); zone != null; zone = zones.next(context)) {
                        addRows(zone, fields, context, lines);
                    }
                }
            }
            requireNonNull(rejects).publish();
        } finally {
            requireNonNull(rejects).close();
        }
        return lines;
    }

    private static void addRows(Zone zone, List<Field> fields, ReadContext context, List<String> lines) {
        Selection all = Selection.all(zone.rowCount());
        long[] deleted = zone.deleted();
        String[] rows = new String[zone.rowCount()];
        for (Field field : fields) {
            Vector column = zone.column(field, all, context).take(all, new VectorScratch());
            TextFormatter formatter = new TextFormatter(field.type(), ZoneOffset.UTC);
            Arrays.setAll(
                    rows, row -> (rows[row] == null ? "" : rows[row] + "|") + formatter.format(column.value(row)));
        }
        IntStream.range(0, rows.length)
                .filter(row -> deleted == null || !Bits.get(deleted, row))
                .forEach(row -> lines.add(rows[row]));
    }
}

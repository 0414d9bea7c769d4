package dev.quern.format;

import dev.quern.format.source.InputOptions;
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
import dev.quern.vector.Selection;
import dev.quern.vector.Vector;
import dev.quern.vector.VectorScratch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;

/** Writes files to a folder, and reads them back through {@link InputFiles} as text. */
public final class Inputs {
    final List<String> notices = new ArrayList<>();
    public final MemoryAccount memory;
    private final Path folder;
    private final ChunkStore store = new ChunkStore(new MemoryBudget(1 << 28), Configuration::new);

    Inputs(Path folder) {
        this.folder = folder;
        this.memory = store.budget().openAccount(1 << 28);
    }

    public Path write(String name, byte[] content) {
        try {
            Files.createDirectories(folder.resolve(name).getParent());
            return Files.write(folder.resolve(name), content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Path write(String name, String text) {
        return write(name, text.getBytes(StandardCharsets.UTF_8));
    }

    InputFiles open(Path... paths) {
        return InputFiles.open(
                Arrays.stream(paths).map(Path::toString).toList(),
                store,
                new InputOptions(ZoneOffset.UTC, memory, notices::add));
    }

    InputFiles csv(String text) {
        return open(write("in.csv", text));
    }

    /** The inferred columns, and then the rows. */
    List<String> table(InputFiles input) {
        List<Field> fields = input.inferFields(bytes -> {});
        List<String> lines = rows(input, fields);
        lines.add(
                0,
                fields.stream().map(field -> field.name() + " " + field.type()).collect(Collectors.joining("|")));
        return lines;
    }

    public List<String> rows(InputFiles input, List<Field> fields) {
        List<String> lines = new ArrayList<>();
        try (ReadContext context = new ReadContext(store, memory, ReadContext.CacheUse.OFF)) {
            for (Split split : input.source(fields, rows -> {}).splits()) {
                try (ZoneStream zones = split.open(fields, context)) {
                    for (Zone zone = zones.next(context); zone != null; zone = zones.next(context)) {
                        lines.addAll(rows(zone, fields, context));
                    }
                }
            }
        }
        return lines;
    }

    private static List<String> rows(Zone zone, List<Field> fields, ReadContext context) {
        Selection all = Selection.all(zone.rowCount());
        String[] lines = new String[zone.rowCount()];
        for (Field field : fields) {
            Vector column = zone.column(field, all, context).take(all, new VectorScratch());
            TextFormatter formatter = new TextFormatter(field.type(), ZoneOffset.UTC);
            Arrays.setAll(
                    lines, row -> (lines[row] == null ? "" : lines[row] + "|") + formatter.format(column.value(row)));
        }
        return List.of(lines);
    }

    public static Field field(String name, DataType type) {
        return new Field(name.hashCode(), name, type, true);
    }
}

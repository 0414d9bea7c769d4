package dev.quern.format;

import dev.quern.format.source.InputOptions;
import dev.quern.format.source.ReadOptions;
import dev.quern.format.source.Rejects;
import dev.quern.memory.MemoryBudget;
import dev.quern.table.ChunkStore;
import dev.quern.type.DataType;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Reads CSV with options that are written as "separator=; footer=1". */
public final class CsvLoads {
    public final Inputs inputs;
    public final ChunkStore store =
            new ChunkStore(new MemoryBudget(1 << 28), org.apache.hadoop.conf.Configuration::new);

    public CsvLoads(Path folder) {
        inputs = new Inputs(folder);
    }

    public InputOptions options(String words) {
        Map<String, String> given = new HashMap<>();
        for (String word : words.split(" ", -1)) {
            String[] parts = word.split("=", 2);
            given.put(parts[0], parts[parts.length - 1]);
        }
        Function<String, Optional<String>> option = name -> Optional.ofNullable(given.get(name));
        ReadOptions read = new ReadOptions.Builder()
                .encoding(given.get("encoding"))
                .separator(given.get("separator"))
                .quote(given.get("quote"))
                .nullText(given.get("null"))
                .skipRows(option.apply("skip").map(Integer::valueOf).orElse(null))
                .header(option.apply("header").map(Boolean::valueOf).orElse(null))
                .unitsRow(option.apply("units").map(Boolean::valueOf).orElse(null))
                .decimalMark(given.get("decimal"))
                .dateOrder(option.apply("order")
                        .map(ReadOptions.DateOrder::valueOf)
                        .orElse(null))
                .footerRows(option.apply("footer").map(Integer::valueOf).orElse(null))
                .types(option.apply("text")
                        .map(name -> Map.of(name, DataType.VARCHAR))
                        .orElse(Map.of()))
                .maxErrors(option.apply("errors").map(Long::valueOf).orElse(0L))
                .build();
        return new InputOptions(
                ZoneOffset.UTC,
                inputs.memory,
                inputs.notices::add,
                read,
                new Rejects(read.maxErrors(), read.rejectsPath(), row -> {}),
                3);
    }

    public InputFiles open(byte[] content, InputOptions options) {
        return InputFiles.open(List.of(inputs.write("in.csv", content).toString()), store, options);
    }

    public InputFiles open(String text, String words) {
        return open(text.getBytes(StandardCharsets.UTF_8), options(words));
    }

    /** The inferred columns, and then the rows. */
    List<String> table(String text, String words) {
        return inputs.table(open(text, words));
    }
}

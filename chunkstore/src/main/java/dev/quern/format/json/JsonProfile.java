package dev.quern.format.json;

import static java.util.Objects.requireNonNull;

import dev.quern.format.source.InputFile;
import dev.quern.format.source.InputOptions;
import dev.quern.memory.MemoryAccount;
import dev.quern.type.QuernException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The columns of a JSON file and what their values look like, from all of it or from samples. */
final class JsonProfile {
    private static final int BLOCK_BYTES = 1 << 18;

    private static final int SAMPLES = 16;
    private static final int SAMPLE_BYTES = 1 << 16;

    /** By {@link JsonKey#identity}, in the order in which they first came. */
    private final Map<List<String>, JsonColumn> columns = new LinkedHashMap<>();

    private final JsonText text;
    private final InputOptions options;
    private long rows;
    private long bytes;

    private record Parsed(JsonRecords records, List<JsonColumn> columns) {}

    private JsonProfile(JsonText text, InputOptions options) {
        this.text = text;
        this.options = options;
    }

    /** This thread reads blocks and merges their profiles in order, while others parse them. */
    static JsonProfile ofAll(JsonText text, InputOptions options, LongConsumer bytesRead) throws IOException {
        JsonProfile profile = new JsonProfile(text, options);
        Deque<CompletableFuture<Parsed>> running = new ArrayDeque<>();
        try (MemoryAccount memory = options.memory().child();
                JsonCutter cutter = text.cut(BLOCK_BYTES, true, memory)) {
            ExecutorService threads = Executors.newFixedThreadPool(options.threads());
            try {
                JsonRecords free = new JsonRecords(memory);
                while (cutter.next(free.block)) {
                    JsonRecords records = free;
                    running.add(CompletableFuture.supplyAsync(() -> profile.parse(records), threads));
                    free = running.size() > options.threads() + 1
                            ? profile.merge(running.remove().join(), bytesRead)
                            : new JsonRecords(memory);
                }
                while (!running.isEmpty()) {
                    profile.merge(running.remove().join(), bytesRead);
                }
            } finally {
                // They reserve from the account that is about to close.
                running.forEach(
                        parsing -> parsing.exceptionally(failure -> null).join());
                threads.shutdown();
            }
        } catch (CompletionException e) {
            throw QuernException.from(requireNonNull(e.getCause()));
        }
        return profile;
    }

    /** Null if the samples hold anything to tell the user, whose place only a whole pass finds. */
    static @Nullable JsonProfile ofSamples(JsonText text, InputOptions options) throws IOException {
        JsonProfile profile = new JsonProfile(text, options);
        try (MemoryAccount memory = options.memory().child()) {
            JsonRecords records = new JsonRecords(memory);
            try (JsonCutter cutter = text.cut(BLOCK_BYTES, false, memory)) {
                if (!cutter.next(records.block) || !profile.sample(records)) {
                    return null;
                }
            }
            for (int sample = 1; text.canSeek() && sample <= SAMPLES; sample++) {
                long offset = Math.max(0, text.bytes.size() - 2 * SAMPLE_BYTES) * sample / SAMPLES;
                try (JsonCutter cutter = text.cutFrom(offset, SAMPLE_BYTES, memory)) {
                    // The first block may start within a record.
                    boolean started = cutter.next(records.block);
                    if (started && cutter.next(records.block) && !profile.sample(records)) {
                        return null;
                    }
                }
            }
        }
        List<String> notices = new ArrayList<>();
        profile.columns.values().forEach(column -> column.type(notices::add));
        return notices.isEmpty() ? profile : null;
    }

    private boolean sample(JsonRecords records) {
        Parsed parsed = parse(records);
        if (!records.hasFaults()) {
            merge(parsed, read -> {});
        }
        return !records.hasFaults();
    }

    private Parsed parse(JsonRecords records) {
        records.parse(text, options.read());
        return new Parsed(
                records,
                records.keys().stream()
                        .filter(key -> key.cells.count() > 0)
                        .map(key -> JsonColumn.of(key, records))
                        .toList());
    }

    /** Returns the records, which are free to be used again. */
    private JsonRecords merge(Parsed parsed, LongConsumer bytesRead) {
        parsed.records.rejectFaults(options.rejects());
        for (JsonColumn column : parsed.columns) {
            JsonColumn known = columns.putIfAbsent(JsonKey.identity(column.path), column);
            if (known != null) {
                known.merge(column);
            } else if (columns.size() > InputFile.MAX_COLUMNS) {
                throw JsonKeys.tooManyColumns(text.bytes.location(), column.path.subList(0, column.path.size() - 1));
            }
        }
        rows += parsed.records.count();
        bytes += parsed.records.block.length;
        bytesRead.accept(parsed.records.block.length);
        return parsed.records;
    }

    /** Those that become columns of a table. The keys of one object stay together, whenever each first came. */
    List<JsonColumn> columns() {
        Map<List<String>, List<JsonColumn>> byParent = columns.values().stream()
                .collect(Collectors.groupingBy(
                        column -> JsonKey.identity(column.path.subList(0, column.path.size() - 1))));
        List<JsonColumn> flat = new ArrayList<>();
        addInside(List.of(), byParent, flat);
        return flat;
    }

    private static void addInside(
            List<String> parent, Map<List<String>, List<JsonColumn>> byParent, List<JsonColumn> flat) {
        for (JsonColumn column : byParent.getOrDefault(parent, List.of())) {
            List<String> identity = JsonKey.identity(column.path);
            if (column.hasValue() || !byParent.containsKey(identity)) {
                flat.add(column);
            }
            addInside(identity, byParent, flat);
        }
    }

    /** Takes in further records, and says whether the columns and their types have stayed as they were. */
    boolean confirm(JsonRecords records) {
        for (JsonKey key : records.keys()) {
            JsonColumn known = columns.get(JsonKey.identity(key.path));
            if (known == null || !known.confirm(key, records)) {
                return false;
            }
        }
        return !records.hasFaults();
    }

    boolean has(List<String> identity) {
        return columns.containsKey(identity);
    }

    long rows() {
        return rows;
    }

    double bytesPerRow() {
        return (double) bytes / (double) Math.max(1, rows);
    }
}

package dev.quern.reliability;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** The rows that a table with the columns {@code id} and {@code v} should have. Immutable. */
record Rows(SortedMap<Long, Long> byId) {
    static final Rows NONE = new Rows(new TreeMap<>());

    static String definition(String table) {
        return "CREATE TABLE " + table + " (id BIGINT PRIMARY KEY, v BIGINT NOT NULL)";
    }

    static String query(String table) {
        return "SELECT id, v FROM " + table + " ORDER BY id";
    }

    static Rows random(LongStream ids, Random random) {
        return NONE.changed(rows -> ids.forEach(id -> rows.put(id, (long) random.nextInt(1_000_000))));
    }

    Rows changed(Consumer<SortedMap<Long, Long>> change) {
        SortedMap<Long, Long> copy = new TreeMap<>(byId);
        change.accept(copy);
        return new Rows(copy);
    }

    /** The others' values win. */
    Rows with(Rows others) {
        return changed(rows -> rows.putAll(others.byId));
    }

    /** As the {@link #query} gives them. */
    List<String> lines() {
        return byId.entrySet().stream()
                .map(row -> row.getKey() + "," + row.getValue())
                .toList();
    }

    String values() {
        return lines().stream().collect(Collectors.joining("), (", "VALUES (", ")"));
    }

    Path writeTo(Path file) throws IOException {
        return Files.writeString(file, "id,v\n" + String.join("\n", lines()) + "\n");
    }
}

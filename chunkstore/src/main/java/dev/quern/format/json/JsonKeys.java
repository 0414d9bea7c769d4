package dev.quern.format.json;

import dev.quern.format.source.Cells;
import dev.quern.format.source.InputFile;
import dev.quern.format.source.ReadOptions;
import dev.quern.memory.MemoryAccount;
import dev.quern.type.ErrorCode;
import dev.quern.type.Names;
import dev.quern.type.QuernException;
import dev.quern.vector.NestedNames;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The keys that the records of one block have had. Reused. */
final class JsonKeys {
    private final MemoryAccount memory;
    private final List<Cells> pool = new ArrayList<>();
    private final List<JsonKey> keys = new ArrayList<>();
    private ReadOptions options = ReadOptions.DEFAULT;
    private String location = "";

    JsonKeys(MemoryAccount memory) {
        this.memory = memory;
    }

    /** Forgets them all, and returns what stands for a whole record. */
    JsonKey start(String newLocation, ReadOptions newOptions) {
        location = newLocation;
        options = newOptions;
        keys.clear();
        return new JsonKey(List.of(), "", new Cells(memory), false);
    }

    /** In the order in which they first came. */
    List<JsonKey> all() {
        return keys;
    }

    /** Takes back the values of a row that was only begun. */
    void drop(int row) {
        keys.forEach(key -> key.cells.drop(row));
    }

    /** It is expected after the same key next time. */
    JsonKey find(JsonKey parent, @Nullable JsonKey previous, String name) {
        JsonKey key = parent.children.computeIfAbsent(Names.fold(name.strip()), unused -> newKey(parent, name));
        if (previous == null) {
            parent.first = key;
        } else {
            previous.next = key;
        }
        return key;
    }

    private JsonKey newKey(JsonKey parent, String name) {
        if (keys.size() == InputFile.MAX_COLUMNS) {
            throw tooManyColumns(location, parent.path);
        } else if (keys.size() == pool.size()) {
            pool.add(new Cells(memory));
        }
        Cells cells = pool.get(keys.size());
        cells.clear();
        List<String> path = NestedNames.child(parent.path, name.strip());
        keys.add(new JsonKey(path, name, cells, options.typeOf(NestedNames.of(path)) != null));
        return keys.get(keys.size() - 1);
    }

    static QuernException tooManyColumns(String location, List<String> parent) {
        String remedy = parent.isEmpty()
                ? "each row must be an object of its own"
                : "keep such an object as JSON text with --type %s=VARCHAR".formatted(NestedNames.of(parent));
        return new QuernException(
                ErrorCode.LIMIT_EXCEEDED,
                "%s has more than %d different keys, so some object has data for its keys; %s"
                        .formatted(location, InputFile.MAX_COLUMNS, remedy));
    }
}

package dev.quern.format.json;

import com.fasterxml.jackson.core.io.SerializedString;
import dev.quern.format.source.Cells;
import dev.quern.type.Names;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A key at one place in the records of a block, with its values there and the keys of the objects among them. */
final class JsonKey {
    final List<String> path;
    final SerializedString name;

    /** As JSON usually spells it, quotes included. */
    final byte[] quoted;

    final Cells cells;

    /** Whether an object here is one value, of JSON text, and not several columns. */
    final boolean keptWhole;

    final Map<String, JsonKey> children = new HashMap<>();

    /** The keys that last came first inside this one, and next after it, which is nearly always what comes again. */
    @Nullable
    JsonKey first;

    @Nullable
    JsonKey next;

    JsonKey(List<String> path, String name, Cells cells, boolean keptWhole) {
        this.path = path;
        this.name = new SerializedString(name);
        this.quoted = ('"' + new String(this.name.asQuotedChars()) + '"').getBytes(StandardCharsets.UTF_8);
        this.cells = cells;
        this.keptWhole = keptWhole;
    }

    /** What is the same for all spellings of one path. */
    static List<String> identity(List<String> path) {
        return path.stream().map(Names::fold).toList();
    }
}

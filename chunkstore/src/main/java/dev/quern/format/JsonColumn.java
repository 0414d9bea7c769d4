package dev.quern.format;

import dev.quern.type.DataType;
import dev.quern.type.TextBuffer;
import java.util.ArrayList;
import java.util.Objects;
import dev.quern.vector.NestedNames;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the values at one path of keys look like, in some of a file or in all of it. */
final class JsonColumn {
    final List<String> path;

    private final TextProfile texts;
    private boolean anyValue;
    private boolean anyLiteral;
    private boolean settledAsText;
    

    JsonColumn(List<String> path) {
        this.path = path;
        this.texts = new TextProfile(NestedNames.of(path));
    }

    /** The values of one block. */
    static JsonColumn of(JsonKey key, JsonRecords records) {
        JsonColumn column = new JsonColumn(key.path);
        Cells cells = key.cells;
        TextBuffer text = new TextBuffer();
        int[] current = {0};
        Supplier<String> place = () -> records.place(cells.row(current[0]));
        for (int cell = 0; cell < cells.count(); cell++) {
            
            if (!cells.hasValue(cell)) {
                continue;
            }
            current[0] = cell;
            column.anyValue = true;
            column.anyLiteral |= cells.kind(cell) != Cells.TEXT;
            if (cells.isWhole()) {
                // The widest stands for them all.
                column.texts.add(text.appendLong(cells.widest()).bytes(), 0, text.length(), place);
                break;
            }
            column.texts.add(cells.text(cell, text).bytes(), 0, text.length(), place);
        }
        return column;
    }

    void merge(JsonColumn later) {
        texts.merge(later.texts);
        anyValue |= later.anyValue;
        anyLiteral |= later.anyLiteral;
        
    }

    boolean hasValue() {
        return anyValue;
    }

    /** Takes in the values of a further block, and says whether the type has stayed as it was. Thread-safe. */
    boolean confirm(JsonKey key, JsonRecords records) {
        synchronized (this) {
            if (settledAsText && !key.cells.mayHave(Cells.WHOLE) && !key.cells.mayHave(Cells.LITERAL)) {
                return true;
            }
        }
        JsonColumn later = of(key, records);
        synchronized (this) {
            List<String> notices = new ArrayList<>();
            DataType before = type(notices::add);
            boolean hadValue = anyValue;
            merge(later);
            settledAsText = DataType.VARCHAR.equals(before);
            return Objects.equals(before, type(notices::add)) && hadValue == anyValue && notices.isEmpty();
        }
    }

    /** A string is text even if it holds digits alone, unless it is a date or a time, for which JSON has nothing else. */
    private boolean isText() {
        DataType most = anyLiteral ? null : texts.typeOfMost();
        return most != null && (most.isNumeric() || most.equals(DataType.BOOLEAN) );
    }

    /** Null if no value says. */
    @Nullable
    DataType type(Consumer<String> notices) {
        return isText() ? DataType.VARCHAR : texts.type(notices);
    }

    void showTo(ColumnType type, String location) {
        if (isText() && type.current() == null) {
            type.add(DataType.VARCHAR, location);
        } else {
            type.texts().merge(texts);
        }
    }
}

package dev.quern.parquet;

import static dev.quern.parquet.MalformedParquetException.require;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.quern.memory.MemoryAccount;
import dev.quern.type.TextBuffer;
import dev.quern.vector.BytesBuilder;
import dev.quern.vector.FlatVector;
import dev.quern.vector.NestedText;
import dev.quern.vector.Selection;
import java.io.IOException;
import java.util.List;

/** Puts the rows of a list or map column together from its leaves, as JSON text. */
final class NestedReader {
    private static final int BUFFER_BYTES = 1 << 19;

    private final Shape root;
    private final List<LeafCursor> leaves;
    private final NestedText text = new NestedText();
    private final BytesBuilder rows;
    private int taken;

    NestedReader(Shape root, List<LeafCursor> leaves, MemoryAccount memory) {
        this.root = root;
        this.leaves = leaves;
        this.rows = new BytesBuilder(memory);
    }

    /** How many rows are ready, after reading up to so many more if there were none. */
    int available(int wanted) throws IOException {
        if (taken == rows.size()) {
            rows.clear();
            taken = 0;
            while (rows.size() < wanted && rows.usedBytes() < BUFFER_BYTES) {
                readRow();
            }
        }
        return rows.size() - taken;
    }

    /** Some of the available rows, in arrays of their own. */
    FlatVector take(int count) {
        BytesBuilder copy = new BytesBuilder(MemoryAccount.UNTRACKED);
        copy.append(rows.build(), Selection.all(rows.size()).slice(taken, count));
        taken += count;
        return copy.build();
    }

    private void readRow() throws IOException {
        for (LeafCursor leaf : leaves) {
            require(leaf.repetition() == 0, "the fields of a list disagree");
        }
        if (first(root).definition() < root.defined()) {
            skip(root);
            rows.appendNull();
        } else {
            write(root, text.start());
            TextBuffer row = text.finish();
            rows.appendBytes(row.bytes(), 0, row.length());
        }
    }

    private void write(Shape shape, JsonGenerator json) throws IOException {
        LeafCursor first = first(shape);
        if (first.definition() < shape.defined()) {
            skip(shape);
            json.writeNull();
            return;
        }
        switch (shape.kind()) {
            case LEAF -> {
                int row = first.take();
                text.writeValue(first.type(), first.values(), row);
            }
            case STRUCT -> {
                json.writeStartObject();
                for (Shape field : shape.parts()) {
                    json.writeFieldName(field.name());
                    write(field, json);
                }
                json.writeEndObject();
            }
            case LIST -> {
                json.writeStartArray();
                writeEntries(shape, json);
                json.writeEndArray();
            }
            case MAP -> {
                json.writeStartObject();
                writeEntries(shape, json);
                json.writeEndObject();
            }
        }
    }

    private void writeEntries(Shape shape, JsonGenerator json) throws IOException {
        LeafCursor first = first(shape);
        if (first.definition() == shape.defined()) {
            skip(shape);
            return;
        }
        do {
            if (shape.kind() == Shape.Kind.MAP) {
                require(first.definition() >= shape.parts().get(0).defined(), "a map has a NULL key");
                int row = first.take();
                json.writeFieldName(
                        text.format(first.type(), first.values(), row).toString());
            }
            write(shape.parts().get(shape.parts().size() - 1), json);
        } while (first.repetition() == shape.repetition());
    }

    /** What is NULL or empty has one entry in each of its leaves. */
    private void skip(Shape shape) throws IOException {
        for (int leaf = shape.firstLeaf(); leaf < shape.endLeaf(); leaf++) {
            leaves.get(leaf - root.firstLeaf()).skip();
        }
    }

    private LeafCursor first(Shape shape) {
        return leaves.get(shape.firstLeaf() - root.firstLeaf());
    }
}

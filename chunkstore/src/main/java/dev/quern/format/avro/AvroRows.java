package dev.quern.format.avro;

import dev.quern.format.source.InputFile;
import dev.quern.memory.MemoryAccount;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.QuernException;
import dev.quern.type.TextBuffer;
import dev.quern.vector.BytesBuilder;
import dev.quern.vector.FlatVector;
import dev.quern.vector.NestedNames;
import dev.quern.vector.VectorBuilder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryDecoder;
import org.jspecify.annotations.Nullable;

/** Decodes the records of one schema straight into a vector for each flat column. One thread only. */
final class AvroRows {

    private final MemoryAccount memory;
    private final List<List<String>> paths = new ArrayList<>();
    private final List<DataType> types = new ArrayList<>();
    private final List<VectorBuilder> builders = new ArrayList<>();
    private final AvroText text = new AvroText();
    private final Step root;

    /** Reads one value, and appends a row to each of its columns. */
    private interface Step {
        void read(BinaryDecoder in) throws IOException;
    }

    AvroRows(Schema schema, MemoryAccount memory) {
        this.memory = memory;
        this.root = step(schema, List.of(), List.of());
    }

    /** With the ids 1 to n. */
    List<Field> fields() {
        List<Field> fields = new ArrayList<>();
        for (String name : NestedNames.ofAll(paths)) {
            fields.add(new Field(fields.size() + 1, name, types.get(fields.size()), true));
        }
        return fields;
    }

    /** Of the field with that id: whether it is inside a record. */
    boolean isNested(Field field) {
        return paths.get(field.id() - 1).size() > 1;
    }

    void clear() {
        builders.forEach(VectorBuilder::clear);
    }

    void read(BinaryDecoder in) throws IOException {
        root.read(in);
    }

    FlatVector column(Field field) {
        return builders.get(field.id() - 1).build();
    }

    /** A record that is among those around it would have no end of columns, so it is text there. */
    private Step step(Schema schema, List<String> path, List<String> around) {
        if (AvroScalar.isScalar(schema)) {
            AvroScalar scalar = AvroScalar.of(schema);
            return new Value(scalar, column(path, scalar.type));
        } else if (schema.isUnion()) {
            return union(schema.getTypes(), path, around);
        } else if (schema.getType() == Schema.Type.RECORD && !around.contains(schema.getFullName())) {
            List<String> inside = NestedNames.child(around, schema.getFullName());
            return new Fields(schema.getFields().stream()
                    .map(field -> step(field.schema(), NestedNames.child(path, field.name()), inside))
                    .toArray(Step[]::new));
        }
        VectorBuilder column = column(path, DataType.VARCHAR);
        return schema.getType() == Schema.Type.NULL ? in -> column.appendNull() : asText(schema, column);
    }

    private Step union(List<Schema> branches, List<String> path, List<String> around) {
        List<Schema> present = branches.stream()
                .filter(branch -> branch.getType() != Schema.Type.NULL)
                .toList();
        int firstColumn = builders.size();
        Function<Schema, Step> stepOf;
        if (present.size() == 1) {
            Step only = step(present.get(0), path, around);
            stepOf = branch -> only;
        } else {
            DataType number = commonNumber(present);
            VectorBuilder column = column(path, number == null ? DataType.VARCHAR : number);
            stepOf = branch -> number == null ? asText(branch, column) : new Value(AvroScalar.of(branch), column);
        }
        List<VectorBuilder> columns = List.copyOf(builders.subList(firstColumn, builders.size()));
        Step absent = in -> columns.forEach(VectorBuilder::appendNull);
        return new Choice(branches.stream()
                .map(branch -> branch.getType() == Schema.Type.NULL ? absent : stepOf.apply(branch))
                .toArray(Step[]::new));
    }

    /** The type that holds the numbers of two branches as they are, if there is one. */
    private static @Nullable DataType commonNumber(List<Schema> branches) {
        Set<DataType> found = branches.stream()
                .map(branch -> AvroScalar.isScalar(branch) ? AvroScalar.of(branch).type : DataType.VARCHAR)
                .collect(Collectors.toSet());
        if (found.equals(Set.of(DataType.INTEGER, DataType.BIGINT))) {
            return DataType.BIGINT;
        }
        return found.equals(Set.of(DataType.REAL, DataType.DOUBLE)) ? DataType.DOUBLE : null;
    }

    private Step asText(Schema schema, VectorBuilder column) {
        return in -> {
            TextBuffer value = text.read(schema, in);
            ((BytesBuilder) column).appendBytes(value.bytes(), 0, value.length());
        };
    }

    private VectorBuilder column(List<String> path, DataType type) {
        if (paths.size() == InputFile.MAX_COLUMNS) {
            throw new QuernException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "an Avro schema makes more than %d columns".formatted(InputFile.MAX_COLUMNS));
        }
        paths.add(path.isEmpty() ? List.of("value") : path);
        types.add(type);
        builders.add(VectorBuilder.of(type.physical(), memory));
        return builders.get(builders.size() - 1);
    }

    private record Value(AvroScalar scalar, VectorBuilder column) implements Step {
        @Override
        public void read(BinaryDecoder in) throws IOException {
            scalar.read(in, column);
        }
    }

    private static final class Fields implements Step {
        private final Step[] fields;

        Fields(Step[] fields) {
            this.fields = fields;
        }

        @Override
        public void read(BinaryDecoder in) throws IOException {
            for (Step field : fields) {
                field.read(in);
            }
        }
    }

    private static final class Choice implements Step {
        private final Step[] branches;

        Choice(Step[] branches) {
            this.branches = branches;
        }

        @Override
        public void read(BinaryDecoder in) throws IOException {
            branches[in.readIndex()].read(in);
        }
    }
}

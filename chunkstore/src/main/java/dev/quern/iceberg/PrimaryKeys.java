package dev.quern.iceberg;

import dev.quern.table.ChunkSplit;
import dev.quern.type.Field;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;

/** A primary key as Iceberg's identifier fields. Those are a set, so table properties keep their order and name. */
final class PrimaryKeys {
    static final String ORDER = "quern.primary-key";
    static final String NAME = "quern.key-name";

    private PrimaryKeys() {}

    /** The ids of the key's columns. */
    static List<Integer> of(TableMetadata metadata) {
        String order = "," + metadata.property(ORDER, "") + ",";
        return metadata.schema().identifierFieldIds().stream()
                .sorted(Comparator.<Integer>comparingInt(id -> order.indexOf("," + id + ","))
                        .thenComparing(id -> id))
                .toList();
    }

    static Schema schema(List<Field> fields, List<Field> key) {
        return new Schema(
                Schemas.toIceberg(fields).columns(), key.stream().map(Field::id).collect(Collectors.toSet()));
    }

    static String name(TableMetadata metadata) {
        return metadata.schema().identifierFieldIds().isEmpty() ? "" : metadata.property(NAME, "");
    }

    /** The same metadata, with the order and the name of the key in its schema. */
    static TableMetadata describe(TableMetadata metadata, List<Field> key, String name) {
        String order = key.stream().map(field -> Integer.toString(field.id())).collect(Collectors.joining(","));
        return key.isEmpty() || (order.equals(metadata.property(ORDER, "")) && name.equals(name(metadata)))
                ? metadata
                : TableMetadata.buildFrom(metadata)
                        .setProperties(Map.of(ORDER, order, NAME, name))
                        .build();
    }

    /** Whether the bounds of two chunks allow them a key in common. */
    static boolean mayShare(ChunkSplit one, ChunkSplit other, List<Field> key) {
        return key.stream().allMatch(field -> one.bounds(field).mayOverlap(other.bounds(field)));
    }
}

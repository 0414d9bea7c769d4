package dev.quern.iceberg;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.quern.table.TableLayout;
import dev.quern.table.TableLayout.PartitionColumn;
import dev.quern.table.TableLayout.SortColumn;
import dev.quern.table.TableLayout.Transform;
import dev.quern.table.WrittenChunk;
import dev.quern.type.DataType;
import dev.quern.type.Field;
import dev.quern.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.iceberg.NullOrder;
import org.apache.iceberg.PartitionData;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.PartitionSpecParser;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SortDirection;
import org.apache.iceberg.SortField;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.util.JsonUtil;
import org.jspecify.annotations.Nullable;

/** A {@link TableLayout} as Iceberg's partition spec, sort order and Bloom filter properties, and back. */
final class Layouts {
    /** Iceberg numbers partition fields from the next one. */
    private static final int NO_PARTITION_ID = 999;

    private static final String BLOOM_PREFIX = TableProperties.PARQUET_BLOOM_FILTER_COLUMN_ENABLED_PREFIX;

    private Layouts() {}

    /** Of a sort order that another engine set, only the leading plain columns count. */
    static TableLayout of(TableMetadata metadata) {
        Schema schema = metadata.schema();
        List<SortColumn> sortBy = new ArrayList<>();
        for (SortField key : metadata.sortOrder().fields()) {
            if (!key.transform().isIdentity()) {
                break;
            }
            sortBy.add(new SortColumn(
                    schema.findColumnName(key.sourceId()),
                    key.direction() == SortDirection.DESC,
                    key.nullOrder() == NullOrder.NULLS_FIRST));
        }
        List<PartitionColumn> partitionBy = new ArrayList<>();
        for (PartitionField key : metadata.spec().fields()) {
            partitionBy.add(new PartitionColumn(
                    schema.findColumnName(key.sourceId()),
                    key.transform().isIdentity()
                            ? Transform.IDENTITY
                            : Transform.named(key.transform().toString())));
        }
        List<String> bloomFilters = metadata.properties().entrySet().stream()
                .filter(property -> isBloomProperty(property.getKey()) && Boolean.parseBoolean(property.getValue()))
                .map(property -> property.getKey().substring(BLOOM_PREFIX.length()))
                .toList();
        TableLayout layout = new TableLayout(sortBy, partitionBy, bloomFilters);
        return bloomFilters.isEmpty() ? layout : layout.keepingBloomFiltersOf(Schemas.fromIceberg(schema));
    }

    static boolean isBloomProperty(String name) {
        return name.startsWith(BLOOM_PREFIX);
    }

    /** The same metadata, with the layout's Bloom filters and no others. */
    static TableMetadata withBloomFilters(TableMetadata metadata, TableLayout layout) {
        Map<String, String> wanted =
                layout.bloomFilters().stream().collect(Collectors.toMap(name -> BLOOM_PREFIX + name, name -> "true"));
        return TableMetadata.buildFrom(metadata)
                .removeProperties(metadata.properties().keySet().stream()
                        .filter(Layouts::isBloomProperty)
                        .collect(Collectors.toSet()))
                .setProperties(wanted)
                .build();
    }

    /** Whether two layouts put rows in the same partitions, each with the fields that it names. */
    static boolean samePartitions(TableLayout one, List<Field> fields, TableLayout other, List<Field> otherFields) {
        return partitionKeys(one, fields).equals(partitionKeys(other, otherFields));
    }

    private static List<Map.Entry<Integer, Transform>> partitionKeys(TableLayout layout, List<Field> fields) {
        return layout.partitionBy().stream()
                .map(key -> Map.entry(
                        fields.get(TableLayout.position(key.column(), fields)).id(), key.transform()))
                .toList();
    }

    static SortOrder sortOrder(TableLayout layout, Schema schema) {
        SortOrder.Builder order = SortOrder.builderFor(schema);
        for (SortColumn key : layout.sortBy()) {
            order.sortBy(
                    key.column(),
                    key.descending() ? SortDirection.DESC : SortDirection.ASC,
                    key.nullsFirst() ? NullOrder.NULLS_FIRST : NullOrder.NULLS_LAST);
        }
        return order.build();
    }

    /**
     * A field that an earlier spec has keeps its id and name. A new one has its id in its name, since Iceberg cannot open
     * a table where a field of any spec, however old, has the name of another column.
     */
    static PartitionSpec spec(TableLayout layout, Schema schema, @Nullable TableMetadata earlier) {
        List<PartitionSpec> specs = earlier == null ? List.of() : earlier.specs();
        int lastId = earlier == null ? NO_PARTITION_ID : earlier.lastAssignedPartitionId();
        ObjectNode spec = JsonUtil.mapper().createObjectNode().put("spec-id", 0);
        ArrayNode keys = spec.putArray("fields");
        for (PartitionColumn key : layout.partitionBy()) {
            int source = schema.findField(key.column()).fieldId();
            String transform = key.transform().word();
            Optional<PartitionField> known = specs.stream()
                    .flatMap(old -> old.fields().stream())
                    .filter(old -> old.sourceId() == source
                            && old.transform().toString().equals(transform))
                    .findFirst();
            int id = known.isPresent() ? known.get().fieldId() : ++lastId;
            keys.addObject()
                    .put("name", known.map(PartitionField::name).orElse(key.column() + "_" + transform + "_" + id))
                    .put("transform", transform)
                    .put("source-id", source)
                    .put("field-id", id);
        }
        return PartitionSpecParser.fromJson(schema, spec);
    }

    static PartitionData partition(WrittenChunk chunk, PartitionSpec spec, List<Field> fields) {
        if (chunk.partition().size() != spec.fields().size()) {
            throw new IllegalStateException(chunk.location() + " was written for other partitions than " + spec);
        }
        PartitionData partition = new PartitionData(spec.partitionType());
        for (int i = 0; i < spec.fields().size(); i++) {
            PartitionField key = spec.fields().get(i);
            Value value = chunk.partition().get(i);
            if (value instanceof Value.OfBytes text) {
                partition.set(i, text.text());
            } else if (!value.isNull()) {
                DataType type = key.transform().isIdentity()
                        ? fields.get(Schemas.position(key.sourceId(), fields)).type()
                        : DataType.INTEGER;
                partition.set(i, ChunkMetrics.exact(type, value));
            }
        }
        return partition;
    }
}

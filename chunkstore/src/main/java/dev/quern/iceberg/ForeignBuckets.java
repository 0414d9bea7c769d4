package dev.quern.iceberg;

import dev.quern.table.ValueSieve;
import dev.quern.type.DataType;
import dev.quern.type.Field;
import dev.quern.type.Value;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.transforms.Transforms;

/** The hash partitions that a file of another engine's table lies in. */
public record ForeignBuckets(List<Bucket> buckets) implements ValueSieve {
    public static final ForeignBuckets NONE = new ForeignBuckets(List.of());

    /** One of {@code count}, by the column with that id. */
    public record Bucket(int fieldId, int count, int number) {}

    public static ForeignBuckets of(DataFile file, List<PartitionField> partition, List<ForeignColumn> columns) {
        List<Bucket> buckets = new ArrayList<>();
        for (int place = 0; place < partition.size(); place++) {
            int source = partition.get(place).sourceId();
            String transform = partition.get(place).transform().toString();
            if (transform.startsWith("bucket[")
                    && file.partition().get(place, Object.class) instanceof Integer number
                    && columns.stream().anyMatch(column -> column.field().id() == source && column.isPlain())) {
                buckets.add(new Bucket(source, ForeignPartition.width(transform), number));
            }
        }
        return new ForeignBuckets(List.copyOf(buckets));
    }

    @Override
    public boolean mayHold(Field field, List<Value> values) {
        for (Bucket bucket : buckets) {
            if (bucket.fieldId() == field.id()) {
                Function<Object, Integer> hash =
                        Transforms.bucket(bucket.count()).bind(Schemas.typeOf(field));
                if (values.stream()
                        .filter(value -> fits(field.type(), value))
                        .noneMatch(value -> hash.apply(boxed(field.type(), value)) == bucket.number())) {
                    return false;
                }
            }
        }
        return true;
    }

    /** The keys of a join may be of a wider type. */
    private static boolean fits(DataType type, Value value) {
        return !(type.equals(DataType.INTEGER) && value instanceof Value.OfLong number)
                || number.value() == (int) number.value();
    }

    private static Object boxed(DataType type, Value value) {
        if (value instanceof Value.OfBytes bytes) {
            return type.equals(DataType.VARCHAR) ? bytes.text() : ByteBuffer.wrap(bytes.value());
        }
        return ChunkMetrics.exact(type, value);
    }
}

package dev.quern.iceberg;

import java.util.Arrays;
import org.apache.iceberg.StructLike;
import org.jspecify.annotations.Nullable;

/** The partition of a chunk. It stays equal when its column is widened from INTEGER to BIGINT. */
final class ChunkPartition implements StructLike {
    final int specId;
    private final @Nullable Object[] values;

    ChunkPartition(int specId, StructLike partition) {
        this.specId = specId;
        this.values = new Object[partition.size()];
        Arrays.setAll(values, i -> partition.get(i, Object.class));
    }

    @Override
    public int size() {
        return values.length;
    }

    @Override
    public <T> @Nullable T get(int position, Class<T> type) {
        return type.cast(values[position]);
    }

    @Override
    public <T> void set(int position, T value) {
        throw new UnsupportedOperationException("a chunk stays in its partition");
    }

    private Object[] widened() {
        return Arrays.stream(values)
                .map(value -> value instanceof Integer number ? (Object) number.longValue() : value)
                .toArray();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ChunkPartition that
                && specId == that.specId
                && Arrays.equals(widened(), that.widened());
    }

    @Override
    public int hashCode() {
        return 31 * specId + Arrays.hashCode(widened());
    }

    @Override
    public String toString() {
        return Arrays.toString(values);
    }
}

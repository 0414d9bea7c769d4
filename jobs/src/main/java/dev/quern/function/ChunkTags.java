package dev.quern.function;

import dev.quern.type.PhysicalType;
import dev.quern.type.Value;
import dev.quern.vector.FlatVector;
import dev.quern.vector.KeyHasher;
import dev.quern.vector.LongVector;
import dev.quern.vector.VectorBuilder;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A number that stands for a chunk's location in rows that are joined, sorted and shuffled, where text would weigh more than the data. */
public final class ChunkTags {
    private ChunkTags() {}

    static LongVector of(FlatVector locations, int rows) {
        return new LongVector(new KeyHasher().hash(new FlatVector[] {locations}, rows), locations.validity(), rows);
    }

    /** The locations by their tags. Fails if two share one, so that no row of the wrong chunk is ever deleted. */
    public static Map<Long, String> index(List<String> locations) {
        FlatVector texts = VectorBuilder.vectorOf(
                PhysicalType.BYTES, locations.stream().map(Value::of).toList());
        long[] tags = of(texts, locations.size()).values();
        return IntStream.range(0, locations.size()).boxed().collect(Collectors.toMap(i -> tags[i], locations::get));
    }
}

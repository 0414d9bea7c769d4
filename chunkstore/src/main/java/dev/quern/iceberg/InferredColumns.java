package dev.quern.iceberg;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.iceberg.TableMetadata;

/** The table property that lists the ids of the columns whose types a load chose. */
final class InferredColumns {
    static final String PROPERTY = "quern.inferred-columns";

    private InferredColumns() {}

    static boolean has(TableMetadata metadata, int id) {
        return ("," + metadata.property(PROPERTY, "") + ",").contains("," + id + ",");
    }

    /** The same metadata, with these and no others. */
    static TableMetadata set(TableMetadata metadata, List<Integer> ids) {
        String listed = ids.stream().map(String::valueOf).collect(Collectors.joining(","));
        return listed.equals(metadata.property(PROPERTY, ""))
                ? metadata
                : TableMetadata.buildFrom(metadata)
                        .setProperties(Map.of(PROPERTY, listed))
                        .build();
    }
}

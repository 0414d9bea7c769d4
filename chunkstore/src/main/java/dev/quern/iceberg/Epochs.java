package dev.quern.iceberg;

import java.util.Map;
import java.util.UUID;
import org.apache.iceberg.TableMetadata;

/** Table properties that take a new value whenever something happens that a write in flight must hear of. */
final class Epochs {
    static final String ROLLBACK = "quern.epoch.rollback";

    /** All rows were replaced, or truncated. */
    static final String REPLACEMENT = "quern.epoch.replacement";

    /** Rows were added whose primary keys the table did not have. */
    static final String NEW_KEYS = "quern.epoch.new-keys";

    private Epochs() {}

    static TableMetadata renew(TableMetadata metadata, String epoch) {
        return TableMetadata.buildFrom(metadata)
                .setProperties(Map.of(epoch, UUID.randomUUID().toString()))
                .build();
    }

    static boolean differ(TableMetadata one, TableMetadata other, String epoch) {
        return !one.property(epoch, "").equals(other.property(epoch, ""));
    }
}

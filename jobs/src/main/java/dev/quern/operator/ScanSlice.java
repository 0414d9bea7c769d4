package dev.quern.operator;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What one thread or task did of a scan. All that is added here is added to its stage too. */
public final class ScanSlice extends Counts {
    private final StageMetrics stage;
    private volatile @Nullable String host;

    ScanSlice(StageMetrics stage) {
        this.stage = stage;
    }

    void ranOn(@Nullable String blade) {
        host = blade;
    }

    /** The blade of a task on YARN. Empty for work in the client's process. */
    public Optional<String> host() {
        return Optional.ofNullable(host);
    }

    @Override
    public void add(Metric metric, long amount) {
        if (amount != 0) {
            super.add(metric, amount);
            stage.add(metric, amount);
        }
    }

    /** Counts bytes that the storage index ruled out, for one of the reasons that make up BYTES_SKIPPED. */
    public void skip(Metric reason, long bytes) {
        add(reason, bytes);
        add(Metric.BYTES_SKIPPED, bytes);
    }
}

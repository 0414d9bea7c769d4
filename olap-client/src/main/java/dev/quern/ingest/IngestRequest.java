package dev.quern.ingest;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One run over a drop folder.
 *
 * @param config the configuration file, or null for the folder's own if it has one
 * @param quietPeriod null for that of the configuration
 * @param accepted files or folders to record as loaded, without loading them
 * @param reloaded files or folders to load again if they have changed
 * @param dryRun whether only to say what would be done
 */
public record IngestRequest(
        String folder,
        @Nullable String config,
        @Nullable Duration quietPeriod,
        List<String> accepted,
        List<String> reloaded,
        boolean dryRun) {}

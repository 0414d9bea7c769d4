package dev.quern.iceberg;

/**
 * The version that this process has committed after another. Whoever looks for the table next takes it, if it is still
 * current, in place of reading it back.
 *
 * @param preview has read the new manifests, or is still at it, unless nobody had needed the old ones
 */
record Successor(Version version, IcebergSnapshot preview) {}

package dev.quern.account;

/**
 * What one thread or task did of one scan.
 *
 * @param stage as EXPLAIN numbers it; the stages of a statement's later jobs follow those of its first
 */
public record ScanRecord(int stage, int slice, String host, String table, ScanCounts counts) {}

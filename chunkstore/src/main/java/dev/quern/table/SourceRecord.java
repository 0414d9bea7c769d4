package dev.quern.table;

/**
 * A file whose rows a table has taken.
 *
 * @param name tells it from the table's other sources
 * @param revision 1 when the name is first recorded, and one more each time that it is recorded again
 * @param modified the file's time of modification, in nanoseconds since 1970
 * @param statusChanged when the file system last saw it change in any way, likewise; 0 where it does not say
 * @param digest of its contents
 */
public record SourceRecord(String name, int revision, long bytes, long modified, long statusChanged, String digest) {}

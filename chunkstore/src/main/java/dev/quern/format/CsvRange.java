package dev.quern.format;

/**
 * Whole records of a CSV file, which a task can read without the rest.
 *
 * @param offset in the text as UTF-8, after any byte-order mark
 * @param length negative for all that follows
 * @param forms which columns have declared types, and how the whole file spells its numbers, dates and NULLs
 */
public record CsvRange(long offset, long length, long firstLine, String forms) {}

package dev.quern.format.csv;

import java.util.List;

/**
 * Whole records of a CSV file, which a task can read without the rest.
 *
 * @param offset in the text as UTF-8, after any byte-order mark
 * @param length negative for all that follows
 * @param forms how the whole file spells the numbers, dates and NULLs of each column
 */
public record CsvRange(long offset, long length, long firstLine, List<CsvForm> forms) {}

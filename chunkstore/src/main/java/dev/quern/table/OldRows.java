package dev.quern.table;

import java.util.List;

/**
 * Rows of a table as a write sees them.
 *
 * @param sources for each field of the write, the position of the field of {@code rows} to cast, or -1 for NULL
 */
public record OldRows(TableSnapshot rows, List<Integer> sources) {}

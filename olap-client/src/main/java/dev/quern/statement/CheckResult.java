package dev.quern.statement;

import dev.quern.type.QuernException;
import java.util.List;

/**
 * What a check found in one table.
 *
 * @param rows the live ones. The counts are of the current snapshot, and are 0 if the index cannot be read
 * @param faults the first of each file
 */
public record CheckResult(long rows, int chunks, long storedBytes, List<QuernException> faults) {}

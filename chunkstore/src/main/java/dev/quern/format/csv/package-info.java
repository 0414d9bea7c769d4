/** Delimited text as people save it. Start at {@link dev.quern.format.csv.CsvFile}. */
@NullMarked
package dev.quern.format.csv;

import org.jspecify.annotations.NullMarked;

/**
 * Window functions, over rows that arrive sorted. The entry point is {@link dev.quern.window.WindowOperator}.
 *
 * <p>Rows are numbered across the whole stream, and computed in slices that may hold many partitions or a part of one.
 * Whatever grows with the size of a partition lies in a {@code HeldRows}; all other scratch space is bounded by a slice.
 */
@NullMarked
package dev.quern.window;

import org.jspecify.annotations.NullMarked;

/** Window functions, over rows that arrive sorted. The entry point is {@link dev.quern.window.WindowOperator}. */
@NullMarked
package dev.quern.window;

import org.jspecify.annotations.NullMarked;

/** What texts mean as values, and the types that hold them all. Start at {@link dev.quern.format.text.ColumnType}. */
@NullMarked
package dev.quern.format.text;

import org.jspecify.annotations.NullMarked;

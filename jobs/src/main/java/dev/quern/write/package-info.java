/** Writing a stage's output to new chunks, and collecting the old rows that it deletes: {@link dev.quern.write.WriteOperator}. */
@NullMarked
package dev.quern.write;

import org.jspecify.annotations.NullMarked;

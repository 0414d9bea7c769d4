/** Results, written as they stream. Start at {@link dev.quern.output.Format}, or for files at {@link dev.quern.output.ResultFile}. */
@NullMarked
package dev.quern.output;

import org.jspecify.annotations.NullMarked;

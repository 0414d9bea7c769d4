/** Files that users bring, as rows to load. Start at {@link dev.quern.format.InputFiles}. */
@NullMarked
package dev.quern.format;

import org.jspecify.annotations.NullMarked;

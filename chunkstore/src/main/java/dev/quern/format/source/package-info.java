/** What the reader of a format is given and gives: an {@link dev.quern.format.source.InputFile}, its bytes, options and bad rows. */
@NullMarked
package dev.quern.format.source;

import org.jspecify.annotations.NullMarked;

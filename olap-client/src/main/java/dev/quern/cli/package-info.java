/** The {@code quern} command and its shell, from {@link dev.quern.cli.Start}. */
@NullMarked
package dev.quern.cli;

import org.jspecify.annotations.NullMarked;

/** Loads of one file, as whole processes: {@link dev.quern.bench.load.LoadSuite}. */
@NullMarked
package dev.quern.bench.load;

import org.jspecify.annotations.NullMarked;

/**
 * Loads a drop folder, each file exactly once. {@link dev.quern.ingest.Ingest} is the entry point. It keeps no state and
 * holds no lock: what has been loaded is recorded by the commits that load it.
 */
@NullMarked
package dev.quern.ingest;

import org.jspecify.annotations.NullMarked;

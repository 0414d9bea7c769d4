/** Updates, upserts and small inserts: {@link dev.quern.bench.changes.ChangesSuite}. */
@NullMarked
package dev.quern.bench.changes;

import org.jspecify.annotations.NullMarked;

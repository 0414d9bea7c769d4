/** Smart Scan, and the choice of threads and runner: {@link dev.quern.bench.offload.OffloadSuite}. */
@NullMarked
package dev.quern.bench.offload;

import org.jspecify.annotations.NullMarked;

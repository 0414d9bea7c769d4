/**
 * Tables that are built once for both engines, and the suites that only query them: each is a {@link
 * dev.quern.bench.workload.Workload}.
 */
@NullMarked
package dev.quern.bench.workload;

import org.jspecify.annotations.NullMarked;

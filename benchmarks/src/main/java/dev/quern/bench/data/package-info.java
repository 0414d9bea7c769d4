/** The tables and queries of the benchmarks: {@link dev.quern.bench.data.Shop} and {@link dev.quern.bench.data.Tpch}. */
@NullMarked
package dev.quern.bench.data;

import org.jspecify.annotations.NullMarked;

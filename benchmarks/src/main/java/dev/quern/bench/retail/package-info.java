/** Every kind of work through every interface, on one schema: {@link dev.quern.bench.retail.RetailSuite}. */
@NullMarked
package dev.quern.bench.retail;

import org.jspecify.annotations.NullMarked;

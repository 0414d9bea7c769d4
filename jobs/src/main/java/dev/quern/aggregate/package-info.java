/** Grouping: {@link dev.quern.aggregate.AggregateOperator}, and an accumulator for each kind of state. Other operators run an aggregate through {@link dev.quern.aggregate.Aggregator}. */
@NullMarked
package dev.quern.aggregate;

import org.jspecify.annotations.NullMarked;

/**
 * How long a plan will take, and so on how many threads and which runner it should run. {@link dev.quern.cost.CostModel}
 * estimates, {@link dev.quern.cost.Chooser} decides, and {@link dev.quern.cost.WorkerQueue} makes parallel statements
 * take turns. Nothing here changes an answer.
 */
@NullMarked
package dev.quern.cost;

import org.jspecify.annotations.NullMarked;

/**
 * Turns a bound query into stages of map and reduce functions, starting at {@link dev.quern.planner.Planner}.
 *
 * <p>There are three passes. {@code Translator} simplifies expressions and removes renamings. {@code Pushdown} moves
 * conditions towards the scans, and has {@code JoinOrder} arrange the joins by what {@code Estimator} expects. {@code
 * StageBuilder} prunes columns, numbers them, and cuts the tree into stages.
 */
@NullMarked
package dev.quern.planner;

import org.jspecify.annotations.NullMarked;

/**
 * Joins against a broadcast: the {@link dev.quern.join.JoinTable} that is built from it once, the operator that probes
 * that table, and the {@link dev.quern.join.KeyFilter} with which a scan drops rows that cannot match. A {@link
 * dev.quern.join.KeySummary} gathers its keys from tasks that each see a part of them.
 */
@NullMarked
package dev.quern.join;

import org.jspecify.annotations.NullMarked;

/**
 * The account of what statements did, which outlives the process. {@link dev.quern.account.QueryLog} is the entry
 * point, for writing and for reading.
 */
@NullMarked
package dev.quern.account;

import org.jspecify.annotations.NullMarked;

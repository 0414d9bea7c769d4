/**
 * Hands a command to the same user's server over a Unix socket. {@link dev.quern.thin.ThinClient} lends its streams,
 * and {@link dev.quern.thin.Listener} runs the command on them.
 *
 * <p>The client's side is all that a short-lived JVM loads, so it uses no library, lambda or regular expression.
 */
@NullMarked
package dev.quern.thin;

import org.jspecify.annotations.NullMarked;

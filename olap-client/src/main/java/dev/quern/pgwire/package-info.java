/**
 * The server's side of the PostgreSQL protocol, version 3.0. Hand {@link dev.quern.pgwire.Protocol} an accepted socket
 * and a thread, and it holds that client's whole conversation.
 */
@NullMarked
package dev.quern.pgwire;

import org.jspecify.annotations.NullMarked;

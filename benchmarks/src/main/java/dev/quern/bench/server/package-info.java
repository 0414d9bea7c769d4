/** A server in a process of its own, and its clients: {@link dev.quern.bench.server.ServerSuite}. */
@NullMarked
package dev.quern.bench.server;

import org.jspecify.annotations.NullMarked;

/**
 * The long-lived process: ports, TLS, start-up and shutdown, the work in the background, health and metrics. {@link
 * dev.quern.server.Server} is the entry point, and {@code pgwire} holds each client's conversation.
 */
@NullMarked
package dev.quern.server;

import org.jspecify.annotations.NullMarked;

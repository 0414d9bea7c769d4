package dev.quern.pgwire;

import dev.quern.session.Connection;

/** A client that has logged in: its connection to the engine, and the messages from and to it. */
record Peer(Connection connection, MessageReader in, MessageWriter out, Activity activity) {}

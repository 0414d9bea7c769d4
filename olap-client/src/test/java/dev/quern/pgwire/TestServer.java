package dev.quern.pgwire;

import dev.quern.access.FirstUser;
import dev.quern.session.Engine;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import javax.net.ssl.SSLContext;

/** A server in this process, on a free loopback port, with an engine of its own and the admin {@link #USER}. */
public final class TestServer implements AutoCloseable {
    public static final String USER = "quern";
    public static final String PASSWORD = "test-password";

    private final Engine engine;
    private final Protocol protocol;
    private final ServerSocket listener;

    public TestServer(Path warehouse) {
        this(warehouse, Map.of(), Limits.DEFAULT, null);
    }

    /** With a TLS context, clients must use it. */
    public TestServer(Path warehouse, Map<String, String> settings, Limits limits, SSLContext tls) {
        engine = Engine.open(warehouse.toString(), settings);
        FirstUser.ensure(engine.users(), PASSWORD);
        protocol = new Protocol(engine, limits, tls, tls != null);
        try {
            listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        start(this::accept);
    }

    /** Serves the warehouse until the process is stopped, for trying other clients. Prints the port. */
    public static void main(String[] arguments) throws InterruptedException {
        System.out.println(new TestServer(Path.of(arguments[0])).port());
        Thread.currentThread().join();
    }

    public int port() {
        return listener.getLocalPort();
    }

    public String url() {
        return "jdbc:postgresql://127.0.0.1:" + port() + "/quern";
    }

    public Engine engine() {
        return engine;
    }

    public Protocol protocol() {
        return protocol;
    }

    /** As the admin, with driver properties such as {@code prepareThreshold=1}. */
    public java.sql.Connection connect(String... properties) throws SQLException {
        return connectAs(USER, PASSWORD, properties);
    }

    public java.sql.Connection connectAs(String user, String password, String... properties) throws SQLException {
        return DriverManager.getConnection(url() + "?" + String.join("&", properties), user, password);
    }

    private void accept() {
        try {
            while (true) {
                Socket socket = listener.accept();
                start(() -> protocol.serve(socket));
            }
        } catch (IOException closed) {
            // The test is over.
        }
    }

    private static void start(Runnable work) {
        Thread thread = new Thread(null, work, "test-server", 64 << 20);
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() {
        try {
            listener.close();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        } finally {
            protocol.close();
            engine.close();
        }
    }
}

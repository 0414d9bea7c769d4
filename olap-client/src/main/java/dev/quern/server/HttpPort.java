package dev.quern.server;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** The HTTP port, with pages that anyone may read. */
final class HttpPort implements AutoCloseable {
    /** The JDK's server has no limits but these, which it reads once. The times are in seconds. */
    private static final Map<String, String> LIMITS = Map.of(
            "jdk.httpserver.maxConnections", "200",
            "sun.net.httpserver.maxReqTime", "10",
            "sun.net.httpserver.maxRspTime", "60",
            "sun.net.httpserver.nodelay", "true");

    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool(Threads.named("quern-http-%d"));
    private boolean started;

    record Reply(int status, String contentType, String body) {
        static Reply text(int status, String line) {
            return new Reply(status, "text/plain; charset=utf-8", line + "\n");
        }
    }

    /** Takes the port. Clients wait until {@link #start}. */
    HttpPort(InetAddress address, int port, @Nullable SSLContext tls) {
        LIMITS.forEach(System.getProperties()::putIfAbsent);
        InetSocketAddress place = new InetSocketAddress(address, port);
        try {
            if (tls == null) {
                server = HttpServer.create(place, 0);
            } else {
                HttpsServer secure = HttpsServer.create(place, 0);
                secure.setHttpsConfigurator(new HttpsConfigurator(tls));
                server = secure;
            }
        } catch (IOException e) {
            throw Addresses.cannotListen(address, port, "--http-port", e);
        }
        server.setExecutor(threads);
    }

    int port() {
        return server.getAddress().getPort();
    }

    String scheme() {
        return server instanceof HttpsServer ? "https" : "http";
    }

    /** The pages are by path. */
    void start(Map<String, Supplier<Reply>> pages) {
        server.createContext("/", exchange -> {
            try (exchange) {
                send(reply(pages.get(exchange.getRequestURI().getPath()), exchange), exchange);
            }
        });
        server.start();
        started = true;
    }

    private static Reply reply(@Nullable Supplier<Reply> page, HttpExchange exchange) {
        if (page == null) {
            return Reply.text(HttpURLConnection.HTTP_NOT_FOUND, "There is no such page. Try /health or /metrics.");
        } else if (!exchange.getRequestMethod().matches("GET|HEAD")) {
            exchange.getResponseHeaders().set("Allow", "GET, HEAD");
            return Reply.text(HttpURLConnection.HTTP_BAD_METHOD, "This page can only be read.");
        }
        return page.get();
    }

    private static void send(Reply reply, HttpExchange exchange) throws IOException {
        exchange.getResponseHeaders().set("Content-Type", reply.contentType());
        exchange.getResponseHeaders().set("Cache-Control", "no-store");
        exchange.getResponseHeaders().set("X-Content-Type-Options", "nosniff");
        if (exchange.getRequestMethod().equals("HEAD")) {
            exchange.sendResponseHeaders(reply.status(), -1);
        } else {
            byte[] body = reply.body().getBytes(StandardCharsets.UTF_8);
            exchange.sendResponseHeaders(reply.status(), body.length);
            exchange.getResponseBody().write(body);
        }
    }

    @Override
    public void close() {
        if (!started) {
            // Only its running thread lets go of the port.
            start(Map.of());
        }
        server.stop(0);
        threads.shutdownNow();
    }
}

package dev.quern.web;

import static java.net.HttpURLConnection.HTTP_BAD_METHOD;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.quern.file.DaemonThreads;
import dev.quern.session.BugLog;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** All that an HTTP port serves: pages that anyone may read, and the console if there is one. Thread-safe. */
public final class Site implements HttpHandler, AutoCloseable {
    private static final long WATCH_MILLIS = 250;

    public record Page(int status, String contentType, String body) {
        public static Page text(int status, String line) {
            return new Page(status, "text/plain; charset=utf-8", line + "\n");
        }
    }

    private final Map<String, Supplier<Page>> pages;
    private final @Nullable WebConsole console;
    private final Stalls stalls;
    private final ScheduledExecutorService watch =
            Executors.newSingleThreadScheduledExecutor(new DaemonThreads("quern-http-watch"));

    /**
     * @param pages by path, under any host name
     * @param stallTime how long a client may leave an answer unread; zero for no limit
     */
    @SuppressWarnings("FutureReturnValueIgnored") // Each round catches its own failures.
    public Site(Map<String, Supplier<Page>> pages, @Nullable WebConsole console, Duration stallTime) {
        this.pages = pages;
        this.console = console;
        this.stalls = new Stalls(stallTime);
        watch.scheduleWithFixedDelay(
                () -> BugLog.survive(stalls::endOverdue), WATCH_MILLIS, WATCH_MILLIS, TimeUnit.MILLISECONDS);
    }

    @Override
    public void handle(HttpExchange exchange) throws IOException {
        Request request = new Request(exchange);
        Response response = new Response(exchange, stalls);
        if (console == null || pages.containsKey(request.path())) {
            Page page = page(request, response);
            response.send(page.status(), page.contentType(), page.body().getBytes(StandardCharsets.UTF_8));
        } else {
            console.serve(request, response);
        }
        response.finish();
    }

    private Page page(Request request, Response response) {
        Supplier<Page> page = pages.get(request.path());
        if (page == null) {
            return Page.text(HTTP_NOT_FOUND, "There is no such page. Try /health or /metrics.");
        } else if (!request.method().matches("GET|HEAD")) {
            response.header("Allow", "GET, HEAD");
            return Page.text(HTTP_BAD_METHOD, "This page can only be read.");
        }
        return page.get();
    }

    /** The console is its maker's to close. */
    @Override
    public void close() {
        watch.shutdown();
    }
}

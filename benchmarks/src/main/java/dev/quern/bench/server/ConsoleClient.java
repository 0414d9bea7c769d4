package dev.quern.bench.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import dev.quern.web.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLConnection;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.io.IOUtils;

/** Calls the console's API as a browser does: logged in once, on a connection that stays open. */
public final class ConsoleClient {
    private final URI server;
    private String cookie = "";

    /** The bytes are those of the body. */
    public record Reply(JsonNode json, int bytes) {}

    ConsoleClient(URI server, String user, String password) throws IOException {
        this.server = server;
        post("/api/login", Json.MAPPER.writeValueAsString(Map.of("user", user, "password", password)));
    }

    public void download(String path, Path file) throws IOException {
        URLConnection http = server.resolve(path).toURL().openConnection();
        http.setRequestProperty("Cookie", cookie);
        try (InputStream in = http.getInputStream();
                OutputStream out = Files.newOutputStream(file)) {
            IOUtils.copyLarge(in, out, new byte[1 << 16]);
        }
    }

    public Reply post(String path, String body) {
        try {
            HttpURLConnection http =
                    (HttpURLConnection) server.resolve(path).toURL().openConnection();
            http.setRequestProperty("Content-Type", Json.TYPE);
            http.setRequestProperty("Cookie", cookie);
            http.setDoOutput(true);
            try (OutputStream out = http.getOutputStream()) {
                out.write(body.getBytes(StandardCharsets.UTF_8));
            }
            boolean ok = http.getResponseCode() == HttpURLConnection.HTTP_OK;
            try (InputStream in = ok ? http.getInputStream() : http.getErrorStream()) {
                byte[] bytes = in.readAllBytes();
                if (!ok) {
                    throw new IOException(path + " failed: " + new String(bytes, StandardCharsets.UTF_8));
                }
                cookie = Splitter.on(';')
                        .splitToList(Objects.requireNonNullElse(http.getHeaderField("Set-Cookie"), cookie))
                        .get(0);
                return new Reply(Json.MAPPER.readTree(bytes), bytes.length);
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}

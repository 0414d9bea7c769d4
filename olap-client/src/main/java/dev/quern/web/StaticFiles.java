package dev.quern.web;

import static java.net.HttpURLConnection.HTTP_NOT_MODIFIED;
import static java.net.HttpURLConnection.HTTP_OK;

import com.google.common.base.Splitter;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.hash.Hashing;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;

/** The pages, and the libraries that the build puts among them. Anyone may read them: they hold nothing of the warehouse. Thread-safe. */
final class StaticFiles {
    private static final String PAGES = "/dev/quern/web";

    /** No segment starts with a dot or holds an escape, so a path cannot leave its folder. */
    private static final Pattern FILE = Pattern.compile("(?:/\\w[\\w.-]{0,99}){1,8}(?<=\\w)\\.(\\w+)");

    private static final Map<String, String> TYPES = Map.of(
            "html", "text/html; charset=utf-8",
            "js", "text/javascript; charset=utf-8",
            "css", "text/css; charset=utf-8",
            "json", Json.TYPE,
            "map", Json.TYPE,
            "svg", "image/svg+xml",
            "png", "image/png",
            "ico", "image/x-icon");

    private final Cache<String, byte[]> zippedByTag = CacheBuilder.newBuilder()
            .maximumWeight(16 << 20)
            .<String, byte[]>weigher((tag, bytes) -> bytes.length)
            .build();

    void serve(Request request, Response response) throws IOException {
        String path = request.path().equals("/") ? "/index.html" : request.path();
        Matcher file = FILE.matcher(path);
        String type = file.matches() ? TYPES.get(file.group(1)) : null;
        if (type == null) {
            throw Refusal.notFound();
        }
        byte[] content = read(PAGES + path);
        if (!request.method().matches("GET|HEAD")) {
            throw Refusal.wrongMethod("GET, HEAD");
        }
        // Paths have no version, so browsers ask each time, and never mix the modules of two releases.
        String tag = "\"" + Hashing.murmur3_128().hashBytes(content) + "\"";
        response.header("Cache-Control", "no-cache");
        response.header("ETag", "W/" + tag);
        response.header("Vary", "Accept-Encoding");
        if (request.header("If-None-Match").orElse("").contains(tag)) {
            response.sendEmpty(HTTP_NOT_MODIFIED);
        } else if (takesGzip(request)) {
            response.header("Content-Encoding", "gzip");
            response.send(HTTP_OK, type, zippedByTag.asMap().computeIfAbsent(tag, absent -> zip(content)));
        } else {
            response.send(HTTP_OK, type, content);
        }
    }

    private static boolean takesGzip(Request request) {
        return Splitter.on(',')
                .trimResults()
                .splitToStream(request.header("Accept-Encoding").orElse(""))
                .anyMatch(coding -> coding.matches("(?i)gzip(?!\\s*;\\s*q=0(\\.0*)?$)(\\s*;.*)?"));
    }

    private static byte[] read(String resource) throws IOException {
        try (InputStream in = StaticFiles.class.getResourceAsStream(resource)) {
            if (in == null) {
                throw Refusal.notFound();
            }
            return in.readAllBytes();
        }
    }

    private static byte[] zip(byte[] content) {
        ByteArrayOutputStream zipped = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(zipped)) {
            out.write(content);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return zipped.toByteArray();
    }
}

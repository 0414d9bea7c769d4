package dev.quern.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.web.TestConsole.Answer;
import dev.quern.web.TestConsole.Client;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;

class StaticFilesTest extends GateTest {
    @Test
    void pagesAndLibrariesNeedNoLogin() {
        Map.of(
                        "/", "text/html",
                        "/lib/api.js", "text/javascript",
                        "/lib/lit-html/directives/repeat.js", "text/javascript",
                        "/lib/chartjs/dist/chart.umd.min.js", "text/javascript",
                        "/lib/ace-builds/css/ace.css", "text/css")
                .forEach((path, type) -> {
                    Answer file = web.stranger().get(path);
                    assertThat(file.status()).as(path).isEqualTo(200);
                    assertThat(file.header("Content-Type")).startsWith(type);
                    assertThat(file.bytes()).isNotEmpty();
                });
        assertThat(web.stranger().send("HEAD", "/", "").status()).isEqualTo(200);
        assertThat(web.stranger().post("/", "{}").header("Allow")).isEqualTo("GET, HEAD");
    }

    @Test
    void nothingElseOnTheClassPathIsServed() {
        for (String path : List.of(
                "/WebConsole.class",
                "/lib",
                "/lib/",
                "/lib/chartjs",
                "/lib/../app.js",
                "/lib/%2e%2e/app.js",
                "/lib//api.js",
                "/lib/lit-html/../3.3.2/lit-html.js",
                "/lib/ace-builds/kitchen-sink.html",
                "/lib/ace-builds/src-min-noconflict/worker-javascript.js",
                "/app.js%00.js")) {
            assertThat(web.stranger().get(path).refusal()).as(path).isEqualTo("404 UNKNOWN_OBJECT");
        }
    }

    @Test
    void aFileIsZippedAndSentOnlyIfItHasChanged() throws IOException {
        Client client = web.stranger();
        Answer plain = client.get("/app.js");
        Answer zipped = client.get("/app.js", "Accept-Encoding", "br, gzip;q=0.5");
        assertThat(zipped.header("Content-Encoding")).isEqualTo("gzip");
        assertThat(new GZIPInputStream(new ByteArrayInputStream(zipped.bytes())))
                .hasBinaryContent(plain.bytes());
        assertThat(client.get("/app.js", "Accept-Encoding", "gzip;q=0").bytes()).isEqualTo(plain.bytes());

        assertThat(plain.header("Cache-Control")).isEqualTo("no-cache");
        assertThat(client.get("/app.js", "If-None-Match", plain.header("ETag")).status())
                .isEqualTo(304);
        assertThat(client.get("/lib/api.js", "If-None-Match", plain.header("ETag"))
                        .status())
                .isEqualTo(200);
    }
}

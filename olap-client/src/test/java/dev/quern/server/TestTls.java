package dev.quern.server;

import java.nio.file.Path;
import java.time.Instant;
import javax.net.ssl.SSLContext;

/** A self-signed certificate, for the tests of other packages. */
public final class TestTls {
    private TestTls() {}

    public static SSLContext selfSigned(Path folder) {
        return new SelfSigned(folder).identity(Instant.now()).context();
    }
}

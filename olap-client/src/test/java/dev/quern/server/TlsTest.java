package dev.quern.server;

import static dev.quern.server.RunningServer.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.sql.Connection;
import java.time.Duration;
import java.time.Instant;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TlsTest {
    /** Shared, so that the certificate is made once. */
    @TempDir
    static Path folder;

    private final RunningServer.Choices choices = new RunningServer.Choices();
    private final SelfSigned own = new SelfSigned(folder.resolve("state"));
    private final Path key = own.certificateFile().resolveSibling("server.key");

    @Test
    void anyAddressButLoopbackTakesOnlyTls() throws Exception {
        assertThat(choices.in(folder).tlsOnly()).isFalse();
        choices.address = InetAddress.getByAddress(new byte[4]);
        assertThat(choices.in(folder).tlsOnly()).isTrue();
    }

    @Test
    void clientsVerifyTheSelfSignedCertificateAndPlainOnesAreRefused() throws Exception {
        choices.tlsOnly = true;
        try (RunningServer running = new RunningServer(folder, choices);
                Connection client = running.connect("sslmode=verify-full", "sslrootcert=" + own.certificateFile())) {
            assertThat(run(client, "SELECT 1")).isEqualTo("1");
            assertThatThrownBy(() -> running.connect("sslmode=disable")).hasMessageContaining("TLS");

            HttpsURLConnection page = (HttpsURLConnection) running.open("https", "/health");
            page.setSSLSocketFactory(
                    trusting(own.identity(Instant.now()).certificate()).getSocketFactory());
            assertThat(RunningServer.read(page)).isEqualTo("200 ok");

            // The console answers to the certificate's names, and its cookie never travels in the clear.
            try (Socket browser = page.getSSLSocketFactory()
                    .createSocket(
                            InetAddress.getLoopbackAddress(),
                            running.server.httpPort().orElseThrow())) {
                String body = "{\"user\":\"quern\",\"password\":\"" + RunningServer.PASSWORD + "\"}";
                String request =
                        "POST /api/login HTTP/1.0\r\nHost: host.docker.internal:9\r\nContent-Type: application/json\r\n"
                                + "Content-Length: " + body.length() + "\r\n\r\n" + body;
                browser.getOutputStream().write(request.getBytes(StandardCharsets.UTF_8));
                assertThat(new BufferedReader(new InputStreamReader(browser.getInputStream(), StandardCharsets.UTF_8))
                                .lines()
                                .takeWhile(line -> !line.isEmpty()))
                        .anyMatch(line -> line.matches("(?i)Set-Cookie: quern_session_9=.*; Secure"));
            }
        }
        assertThat(Files.getPosixFilePermissions(key)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
        assertThat(own.certificateFile()).content().doesNotContain("PRIVATE");
    }

    @Test
    void theCertificateIsKeptUntilItIsAboutToExpire() {
        Identity first = own.identity(Instant.now());
        assertThat(own.identity(Instant.now()).certificate()).isEqualTo(first.certificate());
        assertThat(own.identity(first.expiry().minus(Duration.ofDays(1))).certificate())
                .isNotEqualTo(first.certificate());
    }

    @Test
    void aGivenCertificateIsOfferedOnLoopback() throws Exception {
        own.identity(Instant.now());
        choices.certificate = new ServerOptions.Certificate(own.certificateFile(), key);
        try (RunningServer running = new RunningServer(folder, choices);
                Connection secure = running.connect("sslmode=verify-ca", "sslrootcert=" + own.certificateFile());
                Connection plain = running.connect("sslmode=disable")) {
            assertThat(run(secure, "SELECT 1") + run(plain, "SELECT 2")).isEqualTo("12");
        }
    }

    @Test
    void wrongFilesAreNamed() throws Exception {
        own.identity(Instant.now());
        Path certificate = own.certificateFile();
        KeyPairGenerator keys = KeyPairGenerator.getInstance("EC");
        keys.initialize(256);
        Path other = Files.writeString(
                folder.resolve("other.key"),
                Identity.pem(Identity.KEY, keys.generateKeyPair().getPrivate().getEncoded()));

        assertThatThrownBy(() -> read(certificate, other)).hasMessageContaining("is not that of the first certificate");
        assertThatThrownBy(() -> read(certificate, certificate)).hasMessageContaining("openssl pkcs8");
        assertThatThrownBy(() -> read(other, other)).hasMessageContaining("other.key holds no certificate");
        assertThatThrownBy(() -> read(folder.resolve("none"), key))
                .hasMessageContaining("cannot read")
                .hasMessageEndingWith("none is missing");
    }

    private static void read(Path chain, Path key) {
        Identity.read(new ServerOptions.Certificate(chain, key));
    }

    private static SSLContext trusting(X509Certificate certificate) throws Exception {
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        store.setCertificateEntry("server", certificate);
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        return context;
    }
}

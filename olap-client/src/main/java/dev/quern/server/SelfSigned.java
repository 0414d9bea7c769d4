package dev.quern.server;

import com.google.common.net.InetAddresses;
import dev.quern.account.UserFolder;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import dev.quern.type.Reasons;
import java.io.IOException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** The certificate that a server makes for itself and keeps, so that clients can come to trust it. */
final class SelfSigned {
    /** The longest that macOS accepts. */
    private static final int DAYS = 825;

    private static final Duration RENEWAL = Duration.ofDays(30);
    private static final String ALIAS = "quern";

    private final Path folder;

    /** The key and the certificate are one file, so that servers which start together cannot mix theirs. */
    private final Path both;

    SelfSigned(Path stateFolder) {
        folder = stateFolder.resolve("tls");
        both = folder.resolve("server.key");
    }

    /** The certificate alone, to give to clients. */
    Path certificateFile() {
        return folder.resolve("server.crt");
    }

    /** Makes one if there is none, or if it is about to expire. */
    Identity identity(Instant now) {
        ServerOptions.Certificate files = new ServerOptions.Certificate(both, both);
        try {
            if (!Files.exists(both) || Identity.read(files).expiry().isBefore(now.plus(RENEWAL))) {
                UserFolder.create(folder);
                UserFolder.writeSecret(both, generate(), () -> true);
            }
            Identity identity = Identity.read(files);
            String pem =
                    Identity.pem(Identity.CERTIFICATE, identity.certificate().getEncoded());
            if (!Files.exists(certificateFile())
                    || !Files.readString(certificateFile()).equals(pem)) {
                Files.writeString(certificateFile(), pem);
            }
            return identity;
        } catch (IOException | GeneralSecurityException e) {
            throw new QuernException(
                    ErrorCode.IO_ERROR,
                    "cannot make a certificate in %s (%s); give one with --tls-cert and --tls-key"
                            .formatted(folder, e instanceof IOException io ? Reasons.of(io) : e.getMessage()),
                    e);
        }
    }

    /** Java has no API that signs a certificate, but every runtime has keytool. */
    private String generate() throws IOException, GeneralSecurityException {
        Path store = folder.resolve("." + UUID.randomUUID() + ".p12");
        String password = UUID.randomUUID().toString();
        ProcessBuilder keytool = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "keytool")
                                .toString(),
                        "-genkeypair",
                        "-alias",
                        ALIAS,
                        "-keyalg",
                        "EC",
                        "-groupname",
                        "secp256r1",
                        "-dname",
                        "CN=Quern",
                        "-startdate",
                        "-1d",
                        "-validity",
                        String.valueOf(DAYS),
                        "-ext",
                        "EKU=serverAuth",
                        "-ext",
                        "SAN=" + String.join(",", names()),
                        "-storetype",
                        "PKCS12",
                        "-keystore",
                        store.toString(),
                        "-storepass:env",
                        "STORE_PASSWORD")
                .redirectErrorStream(true);
        keytool.environment().put("STORE_PASSWORD", password);
        try {
            Process process = keytool.start();
            process.getOutputStream().close();
            String said = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            if (process.onExit().join().exitValue() != 0) {
                throw new GeneralSecurityException(said.strip());
            }
            KeyStore made = KeyStore.getInstance(store.toFile(), password.toCharArray());
            return Identity.pem(
                            Identity.KEY,
                            made.getKey(ALIAS, password.toCharArray()).getEncoded())
                    + Identity.pem(
                            Identity.CERTIFICATE, made.getCertificate(ALIAS).getEncoded());
        } finally {
            Files.deleteIfExists(store);
        }
    }

    /** What clients may call this machine, from a container too. */
    private static Set<String> names() throws IOException {
        Set<String> names = new LinkedHashSet<>(
                List.of("dns:localhost", "dns:host.docker.internal", "dns:host.containers.internal"));
        try {
            String host = InetAddress.getLocalHost().getHostName();
            if (host.matches("\\p{Alnum}[\\p{Alnum}-]*(\\.\\p{Alnum}[\\p{Alnum}-]*)*")) {
                names.add("dns:" + host);
            }
        } catch (UnknownHostException nameless) {
            // Clients cannot know it by a name that it cannot resolve itself.
        }
        NetworkInterface.networkInterfaces()
                .flatMap(NetworkInterface::inetAddresses)
                .filter(address -> !address.isLinkLocalAddress())
                .forEach(address ->
                        names.add("ip:" + InetAddresses.toAddrString(address).split("%", -1)[0]));
        return names;
    }
}
